import { afterEach, beforeEach, expect, test } from "bun:test";
import { advisor as policy } from "../../testing/advisor.ts";
import { hang, timed, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { loadAdviseTool } from "./advise.ts";
import { claudeModel } from "./model.ts";

const say = (role, text, toolUses = []) => ({ role, text, toolUses });
const usage = { input_tokens: 5, output_tokens: 2, cache_read_input_tokens: 10, cache_creation_input_tokens: 0 };
const answered = { isAnswered: true, text: "Advice.", model: "claude-opus-9", usage };
const host = {};

beforeEach(() => {
  useFakeTime();
  Object.assign(host, { rows: [say("user", "Fix it")], sent: [], file: "", warnings: [], isDiskFull: false });
});
afterEach(useRealTime);

async function load() {
  const port = {
    env: async () => undefined,
    home: async () => "/home/ann",
    readFile: async (path) => (path.endsWith("claude-code-s.jsonl") ? host.file : undefined),
    log: (_, message) => host.warnings.push(message),
  };
  const project = { root: "/srv/app", port, memory: await new World().load() };
  const session = {
    id: async () => "s",
    model: async () => "opus",
    rows: async () => host.rows,
    async writeFile(_, text) {
      if (host.isDiskFull) throw new Error("ENOSPC");
      host.file = text;
    },
  };
  return loadAdviseTool(policy["claude-code"], { project: async () => project, session }, { advisor: "pcgen" });
}

const ask = (tool, args = {}, reply = async () => answered) =>
  tool.consult(
    { tool_use_id: "now", question: "Why?", ...args },
    claudeModel({ model: { complete: (request) => host.sent.push(request) && reply() } }),
  );
const records = () => host.file.split("\n").filter(Boolean).map(JSON.parse);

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
  host.rows.push(say("assistant", "", uses));
  await ask(await load());
  const context = host.sent[0].prompt;
  expect(context).toMatch(
    /"user">\nFix it\n<\/entry>\n<entry from="tool">\nCall of Write\n[^<]*\nError:\ndenied\n<\/entry>\n\n$/,
  );
  expect(context).not.toContain("k8Zr41mQx");
});

test("advise takes a question alone, of any length, even from the advisor's own model in an empty conversation", async () => {
  host.rows = [];
  const tool = await load();
  expect(Object.keys(tool.spec().inputSchema.properties)).toEqual(["question"]);
  expect(await ask(tool, { question: "Why? ".repeat(9000), mode: "chat", effort: "low" })).toEqual({
    result: "Advice.\n\n(Advice from claude-opus-9#high; 15 tokens in, 2 out.)",
  });
  expect(records()).toMatchObject([{ callerModel: "opus", mode: "general", effort: "high", transcriptChars: 24_000 }]);
});

test.each([
  [
    "rate_limit",
    "claude-opus-9",
    async () => ({ ...answered, isAnswered: false, reason: "api-error", error: "rate_limit" }),
  ],
  ["empty_reply", "claude-opus-9", async () => ({ ...answered, isAnswered: false, reason: "empty-reply" })],
  ["aborted", "opus", async () => ({ isAnswered: false, reason: "aborted", usage })],
  ["model_unavailable", "opus", () => Promise.reject(new Error("blocked"))],
  ["timeout", "opus", hang],
])("%s is told and recorded", async (errorType, model, reply) => {
  const { value } = await timed(ask(await load(), {}, reply));
  expect(value.deny).toMatch(new RegExp(`^The advisor failed \\(${errorType}\\): .* or ask the user\\.$`));
  expect(records()).toMatchObject([{ outcome: "error", errorType, model, host: "claude-code", directory: "/srv/app" }]);
});

test("a record that cannot be written loses neither the advice nor the later records", async () => {
  const tool = await load();
  host.isDiskFull = true;
  expect((await ask(tool)).result).toStartWith("Advice.");
  host.isDiskFull = false;
  await Promise.all([ask(tool), ask(tool)]);
  expect([host.warnings, records().length]).toEqual([[expect.stringContaining("ENOSPC")], 2]);
});

test("a session is recorded once, at ten calls of other tools", async () => {
  const tool = await load();
  host.rows.push(say("assistant", "", [...Array(9).fill({ tool: "Read" }), { tool: "mcp__pcgen__advise" }]));
  await tool.noteWork();
  expect(records()).toEqual([]);
  host.rows.push(say("assistant", "", [{ tool: "Read" }]));
  for (const _ of [1, 2]) await tool.noteWork();
  expect(records()).toMatchObject([{ record: "session", sessionId: "s" }]);
});
