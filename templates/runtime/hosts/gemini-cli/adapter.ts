// Gemini CLI starts `pcgen hook` before and after each turn, and `pcgen mcp` for the session.

import { isArray, member, stringAt } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";
import { typedWords } from "../../core/privacy/typed-words.ts";
import { call } from "../../engine/calls.ts";
import type { Adapter } from "../mcp/adapter.ts";

/** The host joins the files that a prompt names with @ to its end. */
const filesStart = /\n?--- Content from referenced (?:files|context) ---|\nContent from @/;
/** What the host puts before a hint that was typed during a turn. */
const steering = "User steering update:";

const textsIn = (parts: Json | undefined) => (isArray(parts) ? parts : []).map((part) => stringAt(part, "text") ?? "");
const withoutFiles = (text: string) => (text.includes("Content from ") ? (text.split(filesStart, 1)[0] ?? "") : text);

export const geminiCli: Adapter = {
  restart: "restart Gemini CLI",
  hasBriefHooks: true,
  ownArgument: "wait_for_previous",
  // A prompt that a hook has stopped is recorded too, but without what hooks have added.
  signs: { prompt: "<hook_context>", undo: '{"$rewindTo"', removal: '"removeIds":["', compaction: "<state_snapshot>" },

  eventOf(input) {
    const prompt = stringAt(input, "prompt") ?? "";
    const hasEnded = stringAt(input, "hook_event_name") === "AfterAgent";
    if (hasEnded) return { kind: "turnEnd", prompt };
    // internal/hosts/geminicli/session.go sets this.
    const session = call<string>("env", "PCGEN_GEMINI_SESSION");
    const plainRows = session === "editor with retries" ? "at its end" : session === "editor";
    return { kind: "prompt", text: withoutFiles(prompt), plainRows };
  },

  promptIn(row) {
    const [message, shown] = [stringAt(row, "id"), member(row, "displayContent")];
    if (stringAt(row, "type") !== "user" || !message) return undefined;
    const text = textsIn(member(row, "content")).slice(0, -1).join("");
    if (!shown) return { message, text, toStore: typedWords(withoutFiles(text)), isPlain: true };
    // It is what was typed, or in a retry what began the turn. The host rewrites a prompt from its first @ on.
    const [typed = "", ...more] = textsIn(shown);
    const start = typed.trim().replace(/@[\s\S]*/, "@");
    const isPrompt = start.startsWith("/")
      ? text.startsWith(start)
      : text.includes(start) && !typed.startsWith(steering);
    return { message, text, toStore: isPrompt && more.length === 0 ? typedWords(typed) : "" };
  },
};
