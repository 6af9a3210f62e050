// The waiting lessons that a conversation is given, and the one line that tells the person of them.

import { byteLength } from "../base/text.ts";
import { conversationName } from "../capture/journal.ts";
import { type Entry, entryText, keyOf } from "../entries/entry.ts";
import { isToldBy } from "../lessons/claims.ts";
import { type Lesson, lessonsOf } from "../lessons/lessons.ts";
import { type Block, blockOf, fitting, framed, lineOf } from "../recall/block.ts";
import type { Ledger } from "./ledger.ts";
import type { Memory } from "./memory.ts";

/** For a whole conversation, with their frames. */
const maxBytes = 1000;
const kind = "unreviewed lesson";
const frameBytes = byteLength(`${framed([])}\n\n`);

export const isLesson = (entry: Entry) => entry.kind === kind && !entry.id;

const entryOf = ({ text, replaces }: Lesson): Entry => ({
  kind,
  text: entryText(text),
  age: replaces && "newer than an entry that it contradicts",
});

export interface Waiting {
  readonly count: number;
  /** Those that this conversation may be given, the best first. */
  readonly entries: readonly Entry[];
}

/** The conversation in which a lesson was said has it already, unless a summary has replaced those words. */
export async function lessonsFor(
  memory: Pick<Memory, "connection"> & Partial<Memory>,
  session: string,
  wasCut = false,
): Promise<Waiting> {
  const { host } = memory.connection;
  const all = await lessonsOf(memory.connection).then(
    (lessons) => lessons.waiting(),
    () => [],
  );
  if (all.length === 0) return { count: 0, entries: [] };
  const [here, told] = await Promise.all([
    conversationName(host.name, session),
    memory.toldElsewhere?.().catch(() => []) ?? [],
  ]);
  const isOwed = ({ isOld, said, text }: Lesson) =>
    !isOld && (wasCut || said.every(({ conversation }) => conversation !== here)) && !isToldBy(told, text);
  return { count: all.length, entries: all.filter(isOwed).map(entryOf) };
}

/** The block of those that the conversation lacks, if any fits. `room` is what the host still passes on with this prompt. */
export function lessonsBlock(ledger: Pick<Ledger, "has">, { entries }: Waiting, room = maxBytes): Block[] {
  const held = entries.filter((entry) => ledger.has(keyOf(entry)));
  // A ledger does not tell which came together, so each is taken to have had a frame of its own.
  const used = held.reduce((sum, entry) => sum + frameBytes + byteLength(lineOf(entry)) + 1, 0);
  const lacking = entries.filter((entry) => !held.includes(entry));
  const given = fitting(lacking, Math.min(room, maxBytes - used) - frameBytes);
  return given.length > 0 ? [blockOf(given)] : [];
}

/** Once for a conversation, at its start. */
export function lessonsLine({ progress }: Ledger, { count }: Waiting): string | undefined {
  const isFirst = !progress.hasBegun;
  progress.hasBegun = true;
  if (!isFirst || count === 0) return undefined;
  return `${count === 1 ? "1 lesson waits" : `${count} lessons wait`} for \`pcgen review\`.`;
}
