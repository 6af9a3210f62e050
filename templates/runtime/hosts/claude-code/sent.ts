// What a conversation was given, as read back from its messages. Claude Code folds a plugin's context into a tool's
// result, where a file's own text could pass for it. So ours follows a mark made of the call's id, which no file knows.

import { digestOf } from "../../core/base/text.ts";
import { frameEnd } from "../../core/recall/block.ts";
import type { ApiMessage } from "./api.ts";

const markStart = "pcgen call ";

export const withMark = (call: string, text: string) =>
  call && text ? `${markStart}${digestOf(call)}\n${text}` : text;

/** The user's texts, and the blocks that tools' results were given. */
export function sentIn(messages: readonly ApiMessage[]): string[] {
  return messages
    .filter(({ role }) => role === "user")
    .flatMap(({ content: parts }) => {
      const isOurs = (rest: string) =>
        parts.some(({ tool_use_id: call }) => call && rest.startsWith(`${digestOf(call)}\n`));
      return parts.flatMap(({ text, content = "" }) => {
        const result = typeof content === "string" ? content : content.map((part) => part.text).join("\n");
        const marked = result.split(markStart).slice(1).filter(isOurs);
        return text ?? marked.map((rest) => rest.slice(rest.indexOf("\n") + 1).split(frameEnd, 1)[0] + frameEnd);
      });
    });
}
