// Gemini CLI starts `pcgen hook` for each prompt, and `pcgen mcp` for the session.

import { stringAt } from "../../core/base/json.ts";
import { call } from "../../engine/calls.ts";
import { type Adapter, answer, takePrompt } from "../mcp/adapter.ts";
import { projectVariables } from "./project-variables.ts";

/** The host joins the files that a prompt names with @ to its end. */
const filesStart = /\n?--- Content from referenced files ---|\nContent from @/;
/** What one of ours, or its own /init, expands to. */
const command = /^\s*(?:<pcgen-command>|You are an AI agent that brings the power of Gemini)/;
/** No hook tells of a compaction or a rewind, but the transcript shows both. */
const signsOfCut = ["<state_snapshot>", '{"$rewindTo"'];

export const geminiCli: Adapter = {
  restart: "restart Gemini CLI",
  hasBriefHooks: true,
  ownArgument: "wait_for_previous",
  projectVariables,

  async hook(event, conversation) {
    const { notes } = conversation.noted;
    const [prompt = "", path = ""] = ["prompt", "transcript_path"].map((key) => stringAt(event, key));
    const seen = call<{ size: number; found: boolean }>("search", {
      path,
      from: notes.bytesSeen ?? 0,
      texts: signsOfCut,
    });
    if (seen.found) conversation.noted.forget();
    notes.bytesSeen = seen.size;
    const text = prompt.includes("Content from ") ? (prompt.split(filesStart, 1)[0] ?? "") : prompt;
    const isCommand = command.test(text);
    return answer(conversation, "BeforeAgent", await takePrompt(conversation, { text, isCommand }));
  },
};
