// Codex calls its hooks as an unlisted tool of `pcgen mcp`, so no process starts for a prompt.

import { member, stringAt } from "../../core/base/json.ts";
import { filesOpenedBy } from "../../core/conversation/opened.ts";
import { codexProvider } from "../../engine/models/codex-provider.ts";
import { promptIn, requestIn } from "../../past/codex.ts";
import type { Adapter } from "../mcp/adapter.ts";
import { firstRowOf } from "../mcp/transcript.ts";
import { sessionIn } from "./session.ts";

const kinds = { SessionStart: "compaction", Stop: "turnEnd" } as const;

export const codex: Adapter = {
  restart: "restart Codex and run `codex app-server daemon stop`",
  rows: { aboveApproval: 10, inQuestion: 14 },
  // It shows three arguments, and 60 characters of each.
  showsWhole: (args) =>
    Object.values(args).length <= 3 && Object.values(args).every((value) => JSON.stringify(value).length <= 60),
  // Codex cuts added text from 10,000 bytes on.
  maxBytes: 9900,
  signs: { prompt: '"type":"UserMessage"', undo: '"type":"thread_rolled_back"' },

  eventOf(input) {
    const [name, thread, session] = ["event", "threadId", "session_id"].map((key) => stringAt(input, key));
    const agent = thread === session ? undefined : thread;
    if (name === "PostToolUse") {
      const [tool = "", folder] = ["tool_name", "cwd"].map((key) => stringAt(input, key));
      return { kind: "tool", paths: filesOpenedBy(tool, input.tool_input, folder), agent };
    }
    // A subagent's task was written by the model.
    if (agent) return undefined;
    if (name === "SessionStart" || name === "Stop") return { kind: kinds[name] };
    const [prompt = "", mark, model] = ["prompt", "turn_id", "model"].map((key) => stringAt(input, key));
    return { kind: "prompt", text: requestIn(prompt), mark, model };
  },

  providerOf(_, transcript) {
    // A thread keeps its provider, even when it is resumed.
    const id = stringAt(member(firstRowOf(transcript), "payload"), "model_provider");
    return id && codexProvider(id)?.name;
  },

  promptIn,
  sessionIn,
};
