import { expect, test } from "bun:test";
import { codex } from "./adapter.ts";

const stored = (text) =>
  codex.promptIn({ payload: { item: { type: "UserMessage", id: "m", content: [{ type: "text", text }] } } }).toStore;

test.each([
  ["\n# Files mentioned by the user:\n\n## a: /srv/a\n\n## My request:\nFix it\n", "Fix it"],
  ["# Context from my IDE setup:\n\nsee <private> below\n## My request for Codex:\nFix it", "Fix it"],
  ["Fix it\n\n<stdin>\nlog\n## My request for Codex:\nmore\n</stdin>", "Fix it"],
  ["We never deploy on Fridays.\n\n## My request:\nFix it", "We never deploy on Fridays.\n\n## My request:\nFix it"],
  ["<private>90000\n## My request:\nraise it to 95000</private> thanks", "thanks"],
  ["# Pay\n<private>90000\n## My request:\nraise it to 95000</private> thanks", "thanks"],
  ["$pc-save the gateway", ""],
])("of %j, Codex stores %j", (prompt, words) => {
  expect(stored(prompt)).toBe(words);
});
