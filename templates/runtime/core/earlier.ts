// Recall for work that began before the prompt at hand, as in a resumed or compacted conversation.

import type { Memory } from "./memory.ts";
import type { Recalled } from "./prepared.ts";

/** The line of a compaction summary that states the goal, or "". The rest may quote files, so it is never sent. */
export function goalOf(summary: string): string {
  return /^(?:#+ (?:Goal|Objective)|[#* ]*1\.[* ]+Primary Request and Intent[*:]*)\s+(.+)/m.exec(summary)?.[1] ?? "";
}

/** What to ask about, given a conversation's texts from the oldest on: the newest two, then the first. */
export function subjectsOf(texts: readonly string[]): string[] {
  const written = texts.filter((text) => text.trim());
  return [...written.slice(-2).reverse(), ...written.slice(0, 1)];
}

/** Subjects are asked about apart, since the Server wants an entry to share a good part of a query's words. */
export async function recallFirst(
  memory: Pick<Memory, "recall">,
  subjects: readonly string[],
  since: number,
): Promise<Recalled | undefined> {
  return (await Promise.all([...new Set(subjects)].map((subject) => memory.recall(subject, since)))).find(Boolean);
}
