// Gemini CLI starts `pcgen mcp` for the session. Before and after each turn and tool, a `pcgen hook` passes it the event.

import { stringAt } from "../../core/base/json.ts";
import { filesOpenedBy } from "../../core/conversation/opened.ts";
import { call } from "../../engine/calls.ts";
import { geminiLogin } from "../../engine/models/gemini-login.ts";
import { promptIn, withoutFiles } from "../../past/gemini-cli.ts";
import type { Adapter } from "../mcp/adapter.ts";
import { sessionIn } from "./session.ts";

export const geminiCli: Adapter = {
  restart: "restart Gemini CLI",
  startsOnlyForPerson: true,
  ownArgument: "wait_for_previous",
  // A prompt that a hook has stopped is recorded too, but without what hooks have added.
  signs: { prompt: "<hook_context>", undo: '{"$rewindTo"', removal: '"removeIds":["', compaction: "<state_snapshot>" },

  process() {
    // internal/hosts/geminicli/session.go sets these.
    const id = call<string>("env", "PCGEN_GEMINI_PROCESS");
    return id ? { id, hasOneConversation: call<string>("env", "PCGEN_GEMINI_SESSION") === "terminal" } : undefined;
  },

  eventOf(input) {
    const [name, tool = "", prompt = ""] = ["hook_event_name", "tool_name", "prompt"].map((key) =>
      stringAt(input, key),
    );
    if (tool === "invoke_agent") return { kind: "delegation", hasEnded: name === "AfterTool" };
    if (tool) {
      const paths = name === "AfterTool" ? filesOpenedBy(tool, input.tool_input) : [];
      return paths.length > 0 ? { kind: "tool", paths } : undefined;
    }
    if (name === "AfterAgent") return { kind: "turnEnd", prompt };
    // internal/hosts/geminicli/session.go sets this.
    const session = call<string>("env", "PCGEN_GEMINI_SESSION");
    const plainRows = session === "editor with retries" ? "at its end" : session === "editor";
    return { kind: "prompt", text: withoutFiles(prompt), plainRows };
  },

  providerOf: (directory) => geminiLogin(directory)?.provider,

  // The last part is what the hooks have added.
  promptIn: (row) => promptIn(row, -1),
  sessionIn,
};
