// An import's own forgetting and restoring, which must be told from a person's.

import { localId, serverIdOf } from "../project/project.ts";
import type { Connection } from "../server/connection.ts";
import type { Content } from "./content.ts";
import type { Entries } from "./entries.ts";
import type { Provenance } from "./provenance.ts";
import type { SavedEntry } from "./saved.ts";

/** How often its state has changed. Undefined on a Server that does not count, and cannot restore. */
const changesOf = ({ address: { stateVersion } }: SavedEntry) =>
  typeof stateVersion === "number" ? stateVersion : undefined;

export function isForgottenByImport(entry: SavedEntry): boolean {
  const forgottenIn = entry.provenance?.forgottenIn;
  return entry.isForgotten && forgottenIn !== undefined && forgottenIn === (changesOf(entry) ?? forgottenIn);
}

/** An entry of an earlier pcgen has no source. */
export const mayBeImported = ({ provenance, source = "file" }: SavedEntry) => !!provenance || source === "file";

/** Whether a person has restored what an import forgot. */
export const isKept = (entry: SavedEntry) =>
  !entry.isForgotten && (changesOf(entry) ?? 0) > (entry.provenance?.forgottenIn ?? Infinity);

/** What pcgen holds against the files. */
export function followedOf(entry: SavedEntry) {
  const { id, kind, text, paths, savedAt, provenance, isForgotten } = entry;
  const fate = { isForgotten, isKept: isKept(entry), isForgottenByImport: isForgottenByImport(entry) };
  return { id, kind, text, paths, savedAt, provenance, ...fate };
}

/** The project's top, and a name for it that no other folder or machine has. */
export async function checkoutOf(connection: Connection) {
  const { root } = await connection.project();
  return { root, name: await serverIdOf(connection.port, await localId(root)) };
}

/** The mark goes first, so that an entry is never left looking as if a person had forgotten it. */
export async function forgetAsImport(entries: Entries, entry: SavedEntry, provenance?: Provenance): Promise<void> {
  const forgottenIn = (changesOf(entry) ?? 0) + 1;
  await entries.revise(entry, { ...entry, provenance: { ...provenance, forgottenIn } });
  await entries.setForgotten(await entries.one(entry.id), true);
}

/** Puts a forgotten entry in force with this content. A Server that cannot restore is given a new one. */
export async function bringBack(entries: Entries, entry: SavedEntry, content: Content): Promise<SavedEntry> {
  if (!entries.requests.connection.plan.lookups.restore) return (await entries.save(content)).entry;
  await entries.setForgotten(entry, false);
  const restored = await entries.one(entry.id);
  await entries.revise(restored, content);
  return { ...restored, ...content };
}
