// What `pc_search` does beyond its own request.

import { Failure } from "../base/failure.ts";
import { isObject } from "../base/json.ts";
import type { Json, Lookup } from "../base/plan.ts";
import { distinct, type Entry, isOwnMemory } from "../entries/entry.ts";
import { entryIn } from "../entries/list.ts";
import { labelled } from "../entries/stale.ts";
import { findEntries } from "../recall/find.ts";
import type { Reply } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { itemsIn, listIn, lookUp, valueIn } from "../server/lookup.ts";
import { fieldsOf } from "./bare.ts";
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
  const shown = { text, ...fieldsOf(entry) };
  const { entryState } = connection.plan.lookups;
  if (!entryState) return { citation: citation ?? null, ...shown };
  const state = await lookUp(access, entryState, { artifact_id: id }).catch(() => undefined);
  const isCurrent = isObject(state) && valueIn(state, entryState, "revision") === revision;
  // Without its state, a hit can still be read and revised.
  return {
    memory: { ...(isCurrent ? state : { artifact: { artifact_id: id, revision: revision ?? 0 } }), kind, ...shown },
  };
}

const noted = (hit: Json, { stale }: Entry) => (stale && isObject(hit) ? { ...hit, stale } : hit);

/** The Server's own hits, each with what has become of its paths. */
async function withNotes(connection: Connection, reply: Reply, lookup: Lookup): Promise<Reply> {
  const items = listIn(reply.data, lookup, "items");
  if (connection.settings.isVerbatim || items.length === 0 || !isObject(reply.data)) return reply;
  const entries = await labelled(
    connection,
    items.map((item) => entryIn(item, lookup)),
  );
  return { ...reply, data: { ...reply.data, hits: entries.map((entry, at) => noted(items[at] ?? null, entry)) } };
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
  if (!plainSearch || !isObject(reply.data)) return reply;
  if (!found) return withNotes(search.connection, reply, plainSearch);
  const limit = Number(search.args.limit ?? search.call.fields.find(({ at }) => at[1] === "limit")?.value ?? Infinity);
  const plainHits = itemsIn(reply.data, plainSearch).map((item) => ({ item, entry: entryIn(item, plainSearch) }));
  const entries = distinct([...found.filter(isOwnMemory), ...plainHits.map(({ entry }) => entry)]).slice(0, limit);
  const [own, others] = await Promise.all([
    labelled(search.connection, entries),
    labelled(
      search.connection,
      found.filter((entry) => !isOwnMemory(entry)),
    ),
  ]);
  const hits = own.map(async (entry) => {
    const hit = noted(plainHits.find((one) => one.entry.id === entry.id)?.item ?? (await hitOf(search, entry)), entry);
    return entry.revision && isObject(hit) ? { ...hit, etag: `"revision:${entry.revision}"` } : hit;
  });
  const related = others.map((entry) => ({
    kind: entry.kind,
    text: entry.original ?? entry.text,
    ...fieldsOf(entry),
    ...(entry.stale && { stale: entry.stale }),
    citation: entry.citation ?? null,
  }));
  return { ...reply, data: { ...reply.data, hits: await Promise.all(hits), ...(related.length > 0 && { related }) } };
}
