// What `pc_search` does beyond its own request.

import { Failure } from "../base/failure.ts";
import { isObject } from "../base/json.ts";
import type { Json } from "../base/plan.ts";
import { distinct, type Entry, isOwnMemory } from "../entries/entry.ts";
import { entryIn } from "../entries/list.ts";
import { findEntries } from "../recall/recall.ts";
import type { Reply } from "../server/client.ts";
import { itemsIn, lookUp, valueIn } from "../server/lookup.ts";
import type { Permitted } from "./role.ts";

/** What recall finds for a search's query, the best first. Undefined when a filter makes it another search. */
async function recallFor({ connection, access, call, args }: Permitted): Promise<Entry[] | undefined> {
  const { isVerbatim, maxBytes } = connection.settings;
  const isFiltered = call.fields.some(
    ({ arg = "", bind, value }) => !bind && !["query", "limit"].includes(arg) && (args[arg] ?? value) !== undefined,
  );
  if (isVerbatim || isFiltered || maxBytes === undefined) return undefined;
  return findEntries(connection, access, String(args.query), maxBytes).catch(() => undefined);
}

/** An entry of the project's own Memory as the Server's search gives one, with what a revision or retirement takes. */
async function hitOf({ connection, access }: Permitted, entry: Entry): Promise<Json> {
  const { id = "", kind, original: text = entry.text, citation, revision } = entry;
  const { entryState } = connection.plan.lookups;
  if (!entryState) return { citation: citation ?? null, text };
  const state = await lookUp(access, entryState, { artifact_id: id }).catch(() => undefined);
  const isCurrent = isObject(state) && valueIn(state, entryState, "revision") === revision;
  // Without its state, a hit can still be read and revised.
  return {
    memory: { ...(isCurrent ? state : { artifact: { artifact_id: id, revision: revision ?? 0 } }), kind, text },
  };
}

/** The search's reply with recall's entries among its hits. Those that cannot be changed from here are `related`. */
export async function searchWithRecall(search: Permitted): Promise<Reply> {
  const recalling = recallFor(search);
  const reply = await search.request().catch(async (error) => {
    // The next prompt would share a lookup that was left running, and fail with it.
    if (Failure.from(error).kind !== "aborted") await recalling;
    throw error;
  });
  const found = await recalling;
  const { plainSearch } = search.connection.plan.lookups;
  if (!found || !plainSearch || !isObject(reply.data)) return reply;
  const limit = Number(search.args.limit ?? search.call.fields.find(({ at }) => at[1] === "limit")?.value ?? Infinity);
  const plainHits = itemsIn(reply.data, plainSearch).map((item) => ({ item, entry: entryIn(item, plainSearch) }));
  const entries = distinct([...found.filter(isOwnMemory), ...plainHits.map(({ entry }) => entry)]).slice(0, limit);
  const hits = entries.map(async (entry) => {
    const hit = plainHits.find((one) => one.entry.id === entry.id)?.item ?? (await hitOf(search, entry));
    return entry.revision && isObject(hit) ? { ...hit, etag: `"revision:${entry.revision}"` } : hit;
  });
  const related = found
    .filter((entry) => !isOwnMemory(entry))
    .map(({ kind, text, original = text, citation = null }) => ({ kind, text: original, citation }));
  return { ...reply, data: { ...reply.data, hits: await Promise.all(hits), ...(related.length > 0 && { related }) } };
}
