// An entry's successor takes its place. The old entry is forgotten last, so a failure leaves both in force, and the same
// step again finishes the work.

import { type Content, changed, identityOf } from "./content.ts";
import type { Entries, Saved, Write } from "./entries.ts";
import type { SavedEntry } from "./saved.ts";

/** An entry, and any doubles of it. */
export type Olds = readonly [SavedEntry, ...SavedEntry[]];

/** What a person or the agent has said of the successor. All else comes from the old entry. */
type Given = Partial<Content> & { readonly pinned?: boolean };

export interface Replaced extends Saved {
  readonly isPinned?: boolean | undefined;
  /** Why the old entry may still be in force. The successor is saved. */
  readonly failure?: unknown;
}

async function handOver(entries: Entries, olds: Olds, entry: SavedEntry, { pinned }: Given): Promise<Replaced> {
  let isPinned: true | undefined;
  try {
    for (const old of olds) {
      if (pinned || (await entries.isPinned(old))) {
        await entries.setPinned(entry, true);
        isPinned = true;
      }
      // An older Server's citations all change with each write.
      if (old.id !== entry.id) await entries.setForgotten(old.address.citation ? await entries.one(old.id) : old, true);
    }
    return { entry, isPinned };
  } catch (failure) {
    return { entry, isPinned, failure };
  }
}

/** Lets an entry that is saved already take the place of another. It keeps those fields that it has. */
export async function succeed(entries: Entries, olds: Olds, successor: SavedEntry, given: Given): Promise<Replaced> {
  const [old] = olds;
  // One that stood before the old entry was not written for its place, and goes on holding wherever it did.
  const isOlder = (successor.savedAt ?? "") < (old.savedAt ?? "");
  const content = changed(successor, {
    ...given,
    kind: given.kind || (old.kind === "constraint" ? old.kind : successor.kind),
    when: given.when ?? successor.when ?? old.when,
    paths: given.paths ?? successor.paths ?? (isOlder ? undefined : old.paths),
  });
  const isSame = (["kind", "text", "when"] as const).every((name) => content[name] === successor[name]);
  if (!isSame || identityOf(content) !== identityOf(successor)) await entries.revise(successor, content);
  const { id, address } = successor;
  return handOver(entries, olds, { ...content, id, address, isForgotten: false }, given);
}

/** Saves the successor, unless that was done before, as when its save named the old entry as a neighbour. */
export async function replace(entries: Entries, olds: Olds, given: Given, write?: Write): Promise<Replaced> {
  // No file has said it, wherever the old entry came from.
  const content = changed({ ...olds[0], provenance: undefined }, given);
  const hits = await entries.near(content);
  const withIdentity = (wanted: Content) => hits.find((hit) => identityOf(hit) === identityOf(wanted));
  const same = withIdentity(content) ?? withIdentity({ ...content, paths: given.paths });
  const replaced = same
    ? await succeed(entries, olds, await entries.one(same.id), given)
    : await handOver(entries, olds, (await entries.save(content, { write, mayRepeat: true })).entry, given);
  return { ...replaced, hits: hits.filter((hit) => !olds.some(({ id }) => id === hit.id)) };
}
