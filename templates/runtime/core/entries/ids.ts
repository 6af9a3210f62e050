// People give the start of an id, and the Server finds only whole ones. So a Scope's ids are kept here, as a hint.

import { Problem } from "../base/problem.ts";
import { readRecord, stringsAt, writeRecord } from "../base/records.ts";
import { sha256 } from "../base/text.ts";
import type { ScopeRequests } from "../server/scope-requests.ts";
import type { SavedEntry } from "./saved.ts";

/** As many as fit a record. */
const maxIds = 20_000;

/** Stands for the Server and the Scope in a record's key. */
export async function scopeKeyOf(requests: ScopeRequests): Promise<string> {
  return (await sha256(`${requests.connection.settings.server?.base} ${await requests.scopeId()}`)).slice(0, 32);
}

const keyOf = async (requests: ScopeRequests) => `ids-${await scopeKeyOf(requests)}` as const;

export async function knownIds(requests: ScopeRequests): Promise<string[]> {
  return stringsAt(await readRecord(requests.connection.port, await keyOf(requests)), "ids");
}

export async function replaceKnownIds(requests: ScopeRequests, ids: readonly string[]): Promise<void> {
  if (requests.access) await writeRecord(requests.connection.port, await keyOf(requests), { ids: ids.slice(-maxIds) });
}

export async function addKnownIds(requests: ScopeRequests, ids: readonly string[]): Promise<void> {
  const known = await knownIds(requests);
  const unknown = ids.filter((id) => id && !known.includes(id));
  if (unknown.length > 0) await replaceKnownIds(requests, [...known, ...unknown]);
}

/** An id without the part before its underscore, which all share. */
export const digitsOf = (id: string) => id.trim().replace(/^[a-z_]+_/i, "");

/** The ids that start with `given`, with or without the shared part. A whole id names itself alone. */
export function idsStartingWith(ids: readonly string[], given: string): string[] {
  const start = given.trim().toLowerCase();
  if (ids.includes(given)) return [given];
  const holding = start ? ids.filter((id) => id.toLowerCase().includes(start)) : [];
  return holding.filter((id) => (start.includes("_") ? id : digitsOf(id)).toLowerCase().startsWith(start));
}

/** Throws unless exactly one entry's id starts so. */
export function onlyEntryStartingWith(entries: readonly SavedEntry[], given: string): SavedEntry {
  const ids = idsStartingWith(
    entries.map(({ id }) => id),
    given,
  );
  if (ids.length > 1)
    throw new Problem(`${ids.length} ids start with ${JSON.stringify(given)}`, "Give more of the id.", true);
  const entry = entries.find(({ id }) => id === ids[0]);
  if (entry) return entry;
  throw new Problem(
    `no entry's id starts with ${JSON.stringify(given)}`,
    "'pcgen memory list --all' shows the ids.",
    true,
  );
}
