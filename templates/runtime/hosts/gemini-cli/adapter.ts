// Gemini CLI starts `pcgen hook` before and after each turn, and `pcgen mcp` for the session.

import { isArray, member, stringAt } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";
import { typedWords } from "../../core/privacy/typed-words.ts";
import type { Adapter } from "../mcp/adapter.ts";

/** The host joins the files that a prompt names with @ to its end. */
const filesStart = /\n?--- Content from referenced files ---|\nContent from @/;

const textsIn = (parts: Json | undefined) => (isArray(parts) ? parts : []).map((part) => stringAt(part, "text") ?? "");
const withoutFiles = (text: string) => (text.includes("Content from ") ? (text.split(filesStart, 1)[0] ?? "") : text);

export const geminiCli: Adapter = {
  restart: "restart Gemini CLI",
  hasBriefHooks: true,
  ownArgument: "wait_for_previous",
  // A prompt that a hook has stopped is recorded too, but without what hooks have added.
  signs: { prompt: "<hook_context>", undo: '{"$rewindTo"', compaction: "<state_snapshot>" },

  eventOf(input) {
    const prompt = stringAt(input, "prompt") ?? "";
    const hasEnded = stringAt(input, "hook_event_name") === "AfterAgent";
    return hasEnded ? { kind: "turnEnd", prompt } : { kind: "prompt", text: withoutFiles(prompt) };
  },

  promptIn(row) {
    const [message, shown] = [stringAt(row, "id"), member(row, "displayContent")];
    if (stringAt(row, "type") !== "user" || !message) return undefined;
    const text = textsIn(member(row, "content")).slice(0, -1).join("");
    // An editor's session has no `displayContent`, and no commands either.
    if (!shown) return { message, text, toStore: typedWords(withoutFiles(text)), mayBeRetry: true };
    // It is what was typed, or in a retry what began the turn. The host rewrites a prompt that names a file.
    const typed = textsIn(shown).join("");
    const isPrompt = typed.trimStart().startsWith("/")
      ? text.startsWith(typed.trim())
      : text.includes(typed.trim()) || typed.includes("@");
    return { message, text, toStore: isPrompt ? typedWords(typed) : "" };
  },
};
