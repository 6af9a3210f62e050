// Recall for work that began before the prompt at hand, as in a resumed or compacted conversation.

import type { Memory } from "./memory.ts";
import type { Recalled } from "./prepared.ts";

/** Of a compaction summary, only the line that states the goal. */
function gist(text: string): string {
  return /^#+ (?:Goal|Objective)\s+(.+)/m.exec(text)?.[1] ?? text;
}

/** What to ask about, given a conversation's texts from the oldest on: the newest two, then the first. */
export function subjectsOf(texts: readonly string[]): string[] {
  const written = texts.filter((text) => text.trim());
  return [...written.slice(-2).reverse(), ...written.slice(0, 1)].map(gist);
}

/** Subjects are asked about apart, since the Server wants an entry to share a good part of a query's words. */
export async function recallFirst(
  memory: Pick<Memory, "recall">,
  subjects: readonly string[],
  since: number,
): Promise<Recalled | undefined> {
  return (await Promise.all([...new Set(subjects)].map((subject) => memory.recall(subject, since)))).find(Boolean);
}
