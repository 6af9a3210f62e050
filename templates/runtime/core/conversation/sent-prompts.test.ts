import { expect, test } from "bun:test";
import { World } from "../../testing/world.ts";
import { goalOf, SentPrompts } from "./sent-prompts.ts";

test.each([
  ["Summary:\n## Objective\nindent\n## Details\nmany words", "indent"],
  ["## Goal\n\nindent\nmore", "indent"],
  ["Summary:\n1. Primary Request and Intent:\n   indent\n\n2. Key Technical Concepts:\n   code", "indent"],
  ["1. **Primary Request and Intent:** indent\n2. code", "indent"],
  ["No heading, and some code", ""],
])("the goal of %j is %j", (summary, goal) => {
  expect(goalOf(summary)).toBe(goal);
});

test("that something was withheld is kept, though another process notes a prompt at that moment", async () => {
  const { port } = new World();
  const [one, other] = [new SentPrompts(port, "/srv/app"), new SentPrompts(port, "/srv/app")];
  one.withhold();
  other.add("hello");
  await Promise.all([one.settle(), other.settle()]);
  expect(await other.subjects([{ text: "# Goal\nthe merger", isSummary: true }, { text: "hello" }])).toEqual(["hello"]);
});
