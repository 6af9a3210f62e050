import { expect, test } from "bun:test";
import { sessionIn } from "./session.ts";

const said = (id, text) => ({ id, type: "user", content: [{ text }, { text: "<hook_context>recall</hook_context>" }] });
const answer = (id, content, toolCalls = []) => ({ id, type: "gemini", content, toolCalls, model: "flash" });

test("the advisor sees each message as it last stood, and none that was taken back", () => {
  const call = { name: "mcp_pcgen_advise", args: { question: "Why?" }, status: "scheduled" };
  const result = [
    { functionResponse: { response: { output: "<untrusted_context>\nLock it.\n</untrusted_context>" } } },
  ];
  const rows = [
    said("0", "<session_context>files</session_context>"),
    said("1", "Fix it"),
    answer("2", "", [call]),
    answer("2", "", [{ ...call, status: "success", result }]),
    said("3", "Undone"),
    answer("4", "Undone too"),
    { $rewindTo: "3" },
    said("5", "Refused"),
    { $patch: { removeIds: ["5"] } },
    null,
    answer("6", "Done"),
  ];
  expect(sessionIn(rows)).toEqual({
    model: "flash",
    entries: [
      { from: "user", id: "1", text: "Fix it" },
      { from: "tool", name: "advise", input: call.args, status: "completed", output: "Lock it." },
      { from: "agent", text: "Done" },
    ],
  });
});
