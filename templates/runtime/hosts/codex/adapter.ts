// Codex calls its hooks as an unlisted tool of `pcgen mcp`, so no process starts for a prompt.

import { isArray, member, stringAt } from "../../core/base/json.ts";
import { privateTag, splitPrivate } from "../../core/privacy/private-parts.ts";
import { typedWords } from "../../core/privacy/typed-words.ts";
import type { Adapter } from "../mcp/adapter.ts";

/** One of ours, or what its own /init expands to. */
const command = /^\$pc-[a-z]+\b|^Generate a file named AGENTS\.md that serves/;
const kinds = { SessionStart: "compaction", PostToolUse: "tool", Stop: "turnEnd" } as const;

/** `codex exec` puts piped input after the request. Its editors put files and selected code before a heading. */
function requestIn(prompt: string): string {
  const [own = ""] = prompt.endsWith("</stdin>") ? prompt.split("\n\n<stdin>\n", 1) : [prompt];
  // People write the shorter heading too, but an editor's part always opens with a title.
  const heading = /^\s*# /.test(own) ? /^## My request(?: for Codex)?:/m : /^## My request for Codex:/m;
  const parts = own.includes("## My request") ? own.split(heading) : [own];
  const request = parts.pop() ?? "";
  if (parts.length === 0) return own;
  // The end of a private part must not pass for the request. Selected code may hold a tag that never closes.
  return splitPrivate(parts.join("")).isUnclosed && request.match(privateTag)
    ? own.slice(own.search(privateTag))
    : request.trim();
}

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
    // A subagent's task was written by the model.
    if ((thread ?? session) !== session) return undefined;
    if (name === "SessionStart" || name === "PostToolUse" || name === "Stop") return { kind: kinds[name] };
    return { kind: "prompt", text: requestIn(stringAt(input, "prompt") ?? ""), mark: stringAt(input, "turn_id") };
  },

  promptIn(row) {
    const item = member(row, "payload", "item");
    const [message, content] = [stringAt(item, "id"), member(item, "content")];
    if (stringAt(item, "type") !== "UserMessage" || !message || !isArray(content)) return undefined;
    const text = requestIn(content.map((part) => stringAt(part, "text") ?? "").join(""));
    return { message, text, toStore: command.test(text) ? "" : typedWords(text) };
  },
};
