import { expect, test } from "bun:test";
import { byteLength } from "../core/base/text.ts";
import { redact } from "../core/privacy/secrets.ts";
import { cleanerOf } from "./material.ts";
import { shortPrompt } from "./short-prompt.ts";

const say = (from, text) => ({ from, text });
const sources = (changes = {}) => ({
  question: "Why?",
  goal: { failing: "- run: make", steps: "1. Build (current)" },
  entries: [say("user", "Fix it")],
  memory: async (limit) => (limit >= 600 ? "m".repeat(limit) : ""),
  clean: cleanerOf(redact),
  ...changes,
});
const buildContext = async ({ goal, entries, ...material }, maxContextBytes, memoryBytes) =>
  (await shortPrompt({ ...material, chain: [{ entries }] }, { maxContextBytes, memoryBytes }, goal)).prompt;
const headings = (context) => context.match(/^# .*/gm).map((line) => line.split(" ")[1]);

test("each part takes what the ones before it left", async () => {
  const long = "🔥é".repeat(9000);
  const build = async (changes) => headings(await buildContext(sources(changes), 24_000, 3000));
  expect(await build({})).toEqual(["Question", "Failing", "Steps", "Project", "End"]);
  expect(await build({ question: long })).toEqual(["Question"]);
  expect(await build({ goal: { failing: long, steps: "1. Build" } })).toEqual(["Question", "Failing"]);
  expect(await build({ goal: { failing: "", steps: long } })).toEqual(["Question", "Steps"]);
});

test("no limit is passed, and no character is split", async () => {
  const text = "a🔥é語\n".repeat(40);
  const all = sources({
    question: text,
    goal: { failing: text, steps: text },
    entries: Array(9).fill(say("user", text)),
  });
  for (let limit = 0; limit < 4000; limit += 7) {
    const context = await buildContext(all, limit, 3000);
    expect(byteLength(context)).toBeLessThanOrEqual(limit);
    expect(context.isWellFormed() && !context.includes("\uFFFD")).toBe(true);
  }
});

test("a secret at the cut is removed whole", async () => {
  for (let limit = 30; limit < 80; limit++) {
    expect(
      await buildContext(sources({ question: "use postgres://app:w3Hn72pLq@db.test/shop" }), limit, 0),
    ).not.toContain("w3H");
  }
});
