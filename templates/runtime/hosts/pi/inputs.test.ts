import { expect, test } from "bun:test";
import { wordsIn } from "../../core/privacy/typed-words.ts";
import { Inputs } from "./inputs.ts";

const queued = (...inputs) => {
  const queue = new Inputs();
  for (const [text, source = "interactive"] of inputs) queue.add({ text, source, streamingBehavior: "followUp" }, []);
  return queue;
};

test("an extension's message is not the person's, and does not take the place of one", () => {
  const queue = queued(["my follow up"], ["build log 42", "extension"]);
  expect(queue.take("build log 42")).toBeUndefined();
  expect(queue.take("my follow up").text).toBe("my follow up");
});

test("a withdrawn prompt does not stand in for its correction", () => {
  const correction = "do not use postgres, use sqlite";
  expect(queued(["use postgres"], [correction]).take(correction).text).toBe(correction);
});

test("added text is left out, masked text stays masked, and a command is known", () => {
  expect(wordsIn(queued(["fix it"]).take("Be quick. fix it")).toStore).toBe("fix it");
  expect(wordsIn(queued(["call Ann"]).take("call ***"))).toMatchObject({ query: "call ***", toStore: "" });
  expect(wordsIn(queued(["/check this"]).take("From the template. this"))).toMatchObject({
    query: "/check this",
    toStore: "",
  });
});

test.each([
  ['<file name="/a/n.txt">\nbody </file>\nmore\n</file>\nsum it up', []],
  ["piped log linesum it up", ["-p", "up", "sum it up"]],
])("attachments are left out of %j", (text, args) => {
  const queue = new Inputs();
  queue.add({ text, source: "interactive" }, args);
  expect(wordsIn(queue.take(text)).toStore).toBe("sum it up");
});
