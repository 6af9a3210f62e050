import { expect, test } from "bun:test";
import { SecretFilter } from "../../core/secrets.ts";
import { byteLength } from "../../core/text.ts";
import { buildContext } from "./advise-context.ts";
import { readGoal } from "./goal.ts";

const filter = new SecretFilter("");
const say = (role, text, toolUses = []) => ({ role, text, toolUses });
const sources = (changes = {}) => ({
  question: "Why?",
  goal: { failing: "- run: make", steps: "1. Build (current)" },
  rows: [say("user", "Fix it")],
  callId: "now",
  memory: async (limit) => (limit >= 600 ? "m".repeat(limit) : ""),
  redact: (text) => filter.redact(text),
  ...changes,
});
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
  const all = sources({ question: text, goal: { failing: text, steps: text }, rows: Array(9).fill(say("user", text)) });
  for (let limit = 0; limit < 4000; limit += 7) {
    const context = await buildContext(all, limit, 3000);
    expect(byteLength(context)).toBeLessThanOrEqual(limit);
    expect(context.isWellFormed() && !context.includes("\uFFFD")).toBe(true);
  }
});

test("the conversation has tool calls and results, without secrets or the call being answered", async () => {
  const uses = [
    {
      tool_use_id: "1",
      tool: "Write",
      input: { content: 'x\n"password": "k8Zr41mQx"' },
      text: "denied",
      isError: true,
    },
    { tool_use_id: "now", tool: "advise", input: { question: "Why?" } },
  ];
  const context = await buildContext(sources({ rows: [say("user", "Fix it"), say("assistant", "", uses)] }), 24_000, 0);
  expect(context).toMatch(/\[user\] Fix it\n\[call\] Write .*\n\[error\] denied\n\n$/);
  expect(context).not.toContain("k8Zr41mQx");
});

test("a secret at the cut is removed whole", async () => {
  for (let limit = 30; limit < 80; limit++) {
    expect(
      await buildContext(sources({ question: "use postgres://app:w3Hn72pLq@db.test/shop" }), limit, 0),
    ).not.toContain("w3H");
  }
});

const goalIn = (text) => readGoal({ readFile: async () => text }, "/srv/app");

test("a missing or damaged goal file is no goal", async () => {
  const none = { failing: "", steps: "" };
  for (const text of [undefined, "", "null", "{", '{"steps": 3}', '{"step": 0, "results": [{"pass": false}]}']) {
    expect(await goalIn(text)).toEqual(none);
  }
  expect(await readGoal({ readFile: () => Promise.reject(new Error("EISDIR")) }, "/srv/app")).toEqual(none);
});

test("a goal gives its steps and the current step's failing checks, however the file was saved", async () => {
  const checks = [
    { kind: "file", path: "a.txt", text: "ok" },
    { kind: "run", command: "make" },
    { kind: "judge", claim: "It is tidy" },
  ];
  const results = [{ pass: false, output: "absent" }, { pass: true, output: "built" }, { pass: false }];
  const text = JSON.stringify({ step: 1, steps: [{ title: "Plan" }, { title: "Build", checks }], results }, null, 1);
  expect(await goalIn(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual({
    failing: '- file: a.txt must hold "ok"\nabsent\n- judge: It is tidy',
    steps: "1. Plan\n2. Build (current)",
  });
});
