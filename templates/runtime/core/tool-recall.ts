// What `pc_search` and `pc_remember` do beyond their own request.

import type { Reply } from "./client.ts";
import { distinct, type Entry, isOwnMemory } from "./entry.ts";
import { Failure } from "./failure.ts";
import { isObject, member } from "./json.ts";
import type { Access, Link } from "./link.ts";
import { entryIn, itemsIn, lookUp, stringIn, valueIn } from "./lookup.ts";
import { waitFully } from "./patience.ts";
import type { Call, Json, JsonObject } from "./plan.ts";
import { fetchRecall, queryOf } from "./recall.ts";
import { keepEnds, oneLine } from "./text.ts";

/** A call that was permitted. `request` makes the tool's own. */
interface Permitted {
  readonly link: Link;
  readonly access: Access;
  readonly call: Call;
  readonly args: JsonObject;
  request(): Promise<Reply>;
}

/** What recall finds for a search's query, the best first. Undefined when a filter makes it another search. */
async function recallFor({ link, access, call, args }: Permitted): Promise<Entry[] | undefined> {
  const { isVerbatim, maxBytes } = link.settings;
  const isFiltered = call.fields.some(
    ({ arg = "", bind, value }) => !bind && !["query", "limit"].includes(arg) && (args[arg] ?? value) !== undefined,
  );
  if (isVerbatim || isFiltered || maxBytes === undefined) return undefined;
  const found = await fetchRecall(link, access, queryOf(link, String(args.query)), maxBytes, waitFully).catch(
    Failure.from,
  );
  return "block" in found ? distinct([...found.block.entries, ...(found.searched?.all ?? [])]) : undefined;
}

/** An entry of the project's own Memory as the Server's search gives one, with what a revision or retirement takes. */
async function hitOf({ link, access }: Permitted, entry: Entry): Promise<Json> {
  const { id = "", kind, original: text = entry.text, citation, revision } = entry;
  const { entryState } = link.plan.lookups;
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
  const [reply, found] = await Promise.all([search.request(), recallFor(search)]);
  const { plainSearch } = search.link.plan.lookups;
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

const plain = (text: string) => oneLine(text.normalize(), Infinity);

async function findSaved({ link, access, args }: Permitted): Promise<Reply | undefined> {
  const [{ plainSearch }, text] = [link.plan.lookups, String(args.text)];
  if (!plainSearch) return undefined;
  const reply = await lookUp(access, plainSearch, { query: keepEnds(text, link.plan.limits.query) });
  const isSame = (item: Json) => plain(stringIn(item, plainSearch, "text") ?? "") === plain(text);
  const hit = itemsIn(reply, plainSearch).find(isSame);
  if (!hit) return undefined;
  const records = [member(hit, "memory") ?? hit];
  const { kind } = entryIn(hit, plainSearch);
  const otherKind =
    args.kind && args.kind !== kind ? `, with the kind ${kind}. Revise that entry to change its kind` : "";
  return { data: { changed: false, note: `This text is saved already${otherKind}.`, records }, etag: undefined };
}

/** Each project's last save. Saves take turns, since a model can ask for the same one twice in a step. */
const lastSave = new WeakMap<Link, Promise<unknown>>();

/** Saves a text unless an entry has it. When that cannot be told it is saved, as a repeat does less harm than a loss. */
export function saveOnce(save: Permitted): Promise<Reply> {
  const saving = Promise.allSettled([lastSave.get(save.link)]).then(
    async () => (await findSaved(save).catch(() => undefined)) ?? save.request(),
  );
  lastSave.set(save.link, saving);
  return saving;
}
