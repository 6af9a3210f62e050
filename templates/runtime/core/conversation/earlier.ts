// Recall for work that began before the prompt at hand, as in a resumed or compacted conversation.

import type { Block } from "../recall/block.ts";

/** A user's message, or a compaction's summary. */
export interface Earlier {
  readonly text: string;
  readonly isSummary?: boolean;
}

/** The line of a compaction summary that states the goal, or "". The rest may quote files, so it is never sent. */
export function goalOf(summary: string): string {
  return /^(?:#+ (?:Goal|Objective)|[#* ]*1\.[* ]+Primary Request and Intent[*:]*)\s+(.+)/m.exec(summary)?.[1] ?? "";
}

/** What to ask about, given a conversation's texts from the oldest on: the newest two, then the first. */
export function subjectsOf(texts: readonly string[]): string[] {
  const written = texts.filter((text) => text.trim());
  return [...written.slice(-2).reverse(), ...written.slice(0, 1)];
}

/** The recall of the first subject that has any. They are asked about apart, so that a long one cannot drown the rest. */
export async function recallFirst(
  memory: { recall(subject: string, since: number): Promise<Block | undefined> },
  subjects: readonly string[],
  since: number,
): Promise<Block | undefined> {
  return (await Promise.all([...new Set(subjects)].map((subject) => memory.recall(subject, since)))).find(Boolean);
}
