// Whether the entries that a conversation holds are still in force. No turn waits for this.

import { Failure } from "../base/failure.ts";
import type { Lookup } from "../base/plan.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { lookUp, valueIn } from "../server/lookup.ts";
import { lastCatalog } from "./catalog.ts";
import type { Entry } from "./entry.ts";
import { listEntries } from "./list.ts";

/** The most entries that one check asks about one by one. The rest wait for the next. */
export const maxAskedSingly = 24;
const askedAtOnce = 4;
/** Up to this size, the rest of the list costs less than asking about a briefing's entries one by one. */
const maxListed = 300;

const lastAsked = new WeakMap<Entry, number>();

async function isOutdated(access: Access, lookup: Lookup, entry: Entry): Promise<boolean> {
  lastAsked.set(entry, Date.now());
  try {
    const reply = await lookUp(access, lookup, { artifact_id: entry.id ?? "" }, entry.origin);
    const [state, revision] = [valueIn(reply, lookup, "state"), valueIn(reply, lookup, "revision")];
    if (typeof state !== "string" || typeof revision !== "number") return false;
    return state !== "active" || revision !== entry.revision;
  } catch (error) {
    return Failure.from(error).isMissingArtifact;
  }
}

/**
 * The entries that the Server confirms to be revised or forgotten. One list settles a small Memory, and most of a
 * briefing.
 */
async function outdatedAmong(connection: Connection, access: Access, entries: readonly Entry[]): Promise<Entry[]> {
  const { entries: list, entryState } = connection.plan.lookups;
  const own = entries.filter(({ origin }) => !origin);
  const goesOn = (read: readonly Entry[]) =>
    Math.max(read.length + 1, lastCatalog(connection)?.count ?? Infinity) <= maxListed &&
    own.filter(({ id }) => !read.some((listed) => listed.id === id)).length > askedAtOnce;
  const page = list && own.length > 0 ? await listEntries(access, list, goesOn) : undefined;
  const listed = new Set(page?.entries.map(({ text }) => text));
  const listedIds = new Set(page?.entries.map(({ id }) => id));
  const doubtful = entries.filter(({ text, origin }) => origin || !listed.has(text));
  // A text that the prepared context has cut is in no list, though its entry may stand.
  const isGone = ({ id, text, origin }: Entry) => !origin && (listedIds.has(id) ? !text.endsWith("…") : page?.isAll);
  const outdated = doubtful.filter(isGone);
  const unsure = doubtful
    .filter((entry) => !isGone(entry) && entry.revision !== undefined)
    .sort((a, b) => (lastAsked.get(a) ?? 0) - (lastAsked.get(b) ?? 0))
    .slice(0, maxAskedSingly);
  while (entryState && unsure.length > 0) {
    const some = unsure.splice(0, askedAtOnce);
    const verdicts = await Promise.all(some.map((entry) => isOutdated(access, entryState, entry)));
    outdated.push(...some.filter((_, i) => verdicts[i]));
  }
  return outdated;
}

/** Give the newest entries first. A check that fails finds none. */
export async function findOutdated(connection: Connection, entries: readonly Entry[]): Promise<Entry[]> {
  try {
    const isDue = entries.length > 0 && !connection.settings.isVerbatim && connection.health.isAnswering;
    const access = isDue && (await connection.open());
    return access ? await outdatedAmong(connection, access, entries) : [];
  } catch (error) {
    connection.notices.failed("The check of earlier recall", Failure.from(error));
    return [];
  }
}
