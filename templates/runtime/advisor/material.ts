// The text that both kinds of prompt are made of: cleaned, framed, and cut to a budget.

import type { Chain, Entry } from "./conversation.ts";

const ourTags = /<(?=[\s/\p{Cf}]{0,32}(?:transcript|entry|question|powercontext-recall|pcgen-preferences)\b)/giu;

export function cleanerOf(redact: (text: string) => string): (text: string) => string {
  return (text) => redact(text).toWellFormed().replace(ourTags, "&lt;");
}

/** An entry as it will be sent. */
export interface Block {
  readonly from: string;
  readonly text: string;
  /** A session's first request or summary, which says what the work is for. */
  readonly opens: boolean;
}

export const cutMark = "[…]";

/** Not JSON, whose escapes would hide a secret in a command or a file from the filter. */
function listed(value: unknown, path: string): string {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value)
      .map(([key, part]) => listed(part, path ? `${path}.${key}` : key))
      .join("");
  }
  const text = String(value);
  if (text.includes("\n")) return `${path}:\n${text}\n`;
  return typeof value === "string" && !text.includes('"') ? `${path}: "${text}"\n` : `${path}: ${text}\n`;
}

function textOf(entry: Entry): string {
  if (entry.from !== "tool") return entry.text;
  const outcome = { running: "No result yet.", completed: "Result:\n", error: "Error:\n" }[entry.status];
  return `Call of ${entry.name}\n${listed(entry.input ?? {}, "")}${outcome}${entry.output}`;
}

export function blocksOf(chain: Chain): Block[] {
  return chain.flatMap(({ entries }, depth) => {
    const opening = entries.findIndex(({ from }) => from === "user" || from === "summary");
    const subagent = { user: "task for a subagent", agent: "subagent", tool: "subagent's tool" };
    return entries.map((entry, index) => {
      const from =
        depth > 0 && entry.from !== "summary" && entry.from !== "context" ? subagent[entry.from] : entry.from;
      return { from, text: textOf(entry), opens: index === opening };
    });
  });
}

export const print = ({ from, text }: Block) => `<entry from="${from}">\n${text}\n</entry>\n`;

/** How text is measured, and how its end is cut off. */
export interface Unit {
  size(text: string): number;
  last(text: string, limit: number): string;
}

/** The newest blocks within a budget, the oldest of them cut if need be. Only those are cleaned. */
export function newest(blocks: readonly Block[], limit: number, { size, last }: Unit, clean: (block: Block) => Block) {
  const kept: Block[] = [];
  let left = limit;
  for (const block of blocks.toReversed()) {
    const whole = clean(block);
    left -= size(print(whole));
    if (left >= 0) {
      kept.push(whole);
      continue;
    }
    const end = last(whole.text, size(whole.text) + left - size(cutMark));
    if (end) kept.push({ ...whole, text: cutMark + end, opens: false });
    break;
  }
  return { kept: kept.reverse(), isAll: left >= 0 };
}
