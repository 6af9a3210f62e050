// Working Notes and task outcomes, for whoever continues the work. The Server lists Sources only from the oldest on,
// among all prompts. So a note's id is made to be guessed: its branch, that branch's Handoff at the time, and a number.

import { Failure } from "../base/failure.ts";
import { keepEnds } from "../base/text.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { lookUp, stringIn } from "../server/lookup.ts";
import type { Revision } from "./handoffs.ts";

/** Between two Handoffs of a branch. Later ones are stored, but not found. */
export const maxNotes = 50;
const maxNoteLength = 2000;
const readAtOnce = 4;

/** What the ids start with of the notes after a Handoff. Before a branch's first, the revision is 0. */
const notesAfter = (mark: string, revision = 0) => `note-${mark}-${revision}-`;

/** The same for a new note on a branch. It goes with the first of these that is of that branch. */
export const notesFor = (mark: string, revisions: readonly Revision[]) =>
  notesAfter(mark, revisions.find((one) => one.mark === mark)?.revision);

/** The same for the notes that led to a Handoff, and for those that came after it. */
export function notesAround({ mark, revision, replaces }: Revision, revisions: readonly Revision[]): string[] {
  const earlier = revisions.filter((one) => one.revision < revision);
  const replaced = earlier.find((one) => one.revision === replaces);
  const before = replaced?.mark === mark ? [] : [notesFor(mark, earlier)];
  return [...(replaced ? [notesAfter(replaced.mark, replaces)] : []), ...before, notesAfter(mark, revision)];
}

export async function readNotes({ plan }: Connection, access: Access, prefix: string): Promise<string[]> {
  const { source } = plan.lookups;
  const notes: string[] = [];
  for (let next = 1; source && next <= maxNotes && notes.length === next - 1; next += readAtOnce) {
    const replies = Array.from({ length: readAtOnce }, (_, i) =>
      lookUp(access, source, { source_id: prefix + (next + i) }).catch((error) =>
        Failure.from(error).answer?.status === 404 ? null : Promise.reject(error),
      ),
    );
    notes.push(...(await Promise.all(replies)).flatMap((reply) => stringIn(reply, source, "text") ?? []));
  }
  // An outcome is stored as indented JSON.
  return notes.map((note) => keepEnds(note.replace(/\n +/g, " "), maxNoteLength));
}
