// The one service behind the tools and `pcgen memory`. Work on one entry takes a few requests, whatever Memory's size.

import { Failure } from "../base/failure.ts";
import { isArray, member, numberAt, stringAt } from "../base/json.ts";
import type { Json, JsonObject } from "../base/plan.ts";
import { Problem } from "../base/problem.ts";
import { keepEnds } from "../base/text.ts";
import type { Reply } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { itemsIn, listIn, numberIn, stringIn, valueIn } from "../server/lookup.ts";
import type { ScopeRequests } from "../server/scope-requests.ts";
import { type Content, contentIn, faultOf, storedForm } from "./content.ts";
import { wordsOf } from "./entry.ts";
import { addKnownIds, digitsOf, idsStartingWith, knownIds, onlyEntryStartingWith, replaceKnownIds } from "./ids.ts";
import { isReplaced, type SavedEntry, savedIn } from "./saved.ts";

const pinTag = "bootstrap-context";
/** An imported text is among an entry's first revisions. */
const maxRevisionsRead = 10;
/** pcgen prints this much of an id as the entry's name. */
const printedDigits = 8;
const wholeId = /^[a-z_]+_[0-9a-f]{32}$/;

/** Makes a write's request. A tool has its own, which the policy may have changed. */
type Write = (stored: JsonObject) => Promise<Reply>;

/** A save has either the Server's `reply`, or the search's `hit` for the entry that had the text already. */
export type Saved = { readonly entry: SavedEntry } & ({ readonly reply: Reply } | { readonly hit: Json });

/** Each project's last save. Saves take turns, since a model can ask for the same one twice in a step. */
const lastSave = new WeakMap<Connection, Promise<unknown>>();

export function mustBeSound({ secrets }: Connection, content: Content): void {
  const fault = faultOf(secrets, content);
  const remedy = "Mend the text. In place of a secret, say where it is kept.";
  if (fault) throw new Problem(`the entry was not saved, as ${fault}`, remedy, true);
}

export class Entries {
  readonly requests: ScopeRequests;
  readonly #connection: Connection;

  constructor(requests: ScopeRequests) {
    this.requests = requests;
    this.#connection = requests.connection;
  }

  /** With the forgotten ones. It takes a request for each hundred. */
  async all(): Promise<SavedEntry[]> {
    const [ids, entries] = [[] as string[], [] as SavedEntry[]];
    await this.requests.eachItem("allEntries", (item, lookup) => {
      const entry = savedIn(item, lookup);
      ids.push(entry.id);
      if (!isReplaced(item, lookup)) entries.push(entry);
    });
    await replaceKnownIds(this.requests, ids);
    return entries;
  }

  /** The entry whose id starts so. All of Memory is listed only when the known ids leave a doubt. */
  async one(start: string, listAll = () => this.all()): Promise<SavedEntry> {
    const id = wholeId.test(start) ? start : await this.#knownIdStartingWith(start);
    const entry = id && (await this.#read(id));
    if (entry) return entry;
    const listed = onlyEntryStartingWith(await listAll(), start);
    return (await this.#read(listed.id)) ?? listed;
  }

  /** The same for several, each once. */
  async named(starts: readonly string[]): Promise<SavedEntry[]> {
    const found = new Map<string, SavedEntry>();
    let listing: Promise<SavedEntry[]> | undefined;
    const listOnce = () => {
      listing ??= this.all();
      return listing;
    };
    for (const start of starts) {
      const entry = await this.one(start, listOnce);
      found.set(entry.id, entry);
    }
    return [...found.values()];
  }

  async #knownIdStartingWith(start: string): Promise<string | undefined> {
    const known = await knownIds(this.requests);
    const [id, rival] = idsStartingWith(known, start);
    if (!id || rival) return undefined;
    // Fewer digits may well fit an entry that is not known here too, so they count only when none is missing.
    return digitsOf(start).length >= printedDigits || (await this.#counts())?.total === known.length ? id : undefined;
  }

  /** Undefined when there is none, or when the Server can only list its entries. */
  async #read(id: string): Promise<SavedEntry | undefined> {
    const { entryState, entryAt } = this.#connection.plan.lookups;
    if (!this.requests.access || !entryState?.reply.id || !entryState.reply.stateVersion || !entryAt?.reply.kind)
      return undefined;
    try {
      const { data: state } = await this.requests.send("entryState", { artifact_id: id });
      if (isReplaced(state, entryState)) return undefined;
      const revision = numberIn(state, entryState, "revision") ?? null;
      const { data } = await this.requests.send("entryAt", { id, revision });
      return { ...savedIn(state, entryState, contentIn(data, entryAt)), savedAt: stringIn(data, entryAt, "savedAt") };
    } catch (error) {
      if (!Failure.from(error).isMissingArtifact) throw error;
      return undefined;
    }
  }

  /** The Server's own count, of entries in every state. Undefined when it will not tell. */
  async #counts(): Promise<{ total: number | undefined; byKind: readonly Json[] } | undefined> {
    const [route, { access }] = [this.#connection.plan.routes.stats, this.requests];
    if (!route || !access) return undefined;
    const reply = await access
      .inScope((id) => access.client.send(route, { body: { selection: { mode: "exact", scope_ids: [id] } } }))
      .catch((error) => (error instanceof Failure && error.answer ? undefined : Promise.reject(error)));
    const counts = member(reply?.data, "inventory", "memory", "entries");
    const byKind = member(counts, "by_kind");
    return isArray(byKind) ? { total: numberAt(counts, "total"), byKind } : undefined;
  }

  /** How many entries of each kind are in force. */
  async countByKind(): Promise<Map<string, number>> {
    const counted = (await this.#counts())?.byKind.map(
      (one) => [stringAt(one, "kind"), numberAt(one, "active")] as const,
    );
    const kinds = new Map<string, number>();
    for (const [kind = "", count] of counted ??
      (await this.all()).map((one) => [one.kind, Number(!one.isForgotten)] as const))
      if (count) kinds.set(kind, (kinds.get(kind) ?? 0) + count);
    return kinds;
  }

  /** When each entry was saved. Empty on a Server that keeps no dates. */
  async dates(): Promise<Map<string, string | undefined>> {
    const dates = new Map<string, string | undefined>();
    if (this.#connection.plan.lookups.dates)
      await this.requests.eachItem("dates", (item, lookup) =>
        dates.set(stringIn(item, lookup, "id") ?? "", stringIn(item, lookup, "savedAt")),
      );
    return dates;
  }

  /** What edited entries read before. Empty on a Server that does not give revisions. */
  async earlierTexts(entries: readonly SavedEntry[]): Promise<string[]> {
    const [lookup, texts] = [this.#connection.plan.lookups.entryAt, [] as string[]];
    for (const { id, address } of entries) {
      for (let revision = 1; lookup && revision < Math.min(Number(address.revision), maxRevisionsRead); revision++)
        texts.push(contentIn((await this.requests.send("entryAt", { id, revision })).data, lookup).text);
    }
    return texts;
  }

  /** Saves a text unless an entry has it. When that cannot be told it is saved, as a repeat does less harm than a loss. */
  async save(content: Content, { write, mayRepeat }: { write?: Write; mayRepeat?: boolean } = {}): Promise<Saved> {
    const saving = Promise.allSettled([lastSave.get(this.#connection)]).then(async () => {
      mustBeSound(this.#connection, content);
      const same = mayRepeat ? undefined : await this.#withText(content.text).catch(() => undefined);
      const saved = same ?? (await this.#add(content, write));
      await addKnownIds(this.requests, [saved.entry.id]);
      return saved;
    });
    lastSave.set(this.#connection, saving);
    return saving;
  }

  /** Saves what an import has found to be new. The import adds their ids to the known ones, many at a time. */
  async saveNew(content: Content): Promise<SavedEntry> {
    mustBeSound(this.#connection, content);
    return (await this.#add(content)).entry;
  }

  async #withText(text: string): Promise<Saved | undefined> {
    const [lookup, words] = [this.requests.lookup("plainSearch"), wordsOf(text)];
    const { data } = await this.requests.send("plainSearch", {
      query: keepEnds(text, this.#connection.plan.limits.query),
    });
    const hit = itemsIn(data, lookup).find((item) => wordsOf(contentIn(item, lookup).text) === words);
    return hit ? { hit, entry: savedIn(hit, lookup) } : undefined;
  }

  async #add(content: Content, write: Write = (stored) => this.requests.send("add", stored)): Promise<Saved> {
    const stored = storedForm(content);
    const [reply, lookup] = [await write(stored), this.#connection.plan.lookups.add];
    const item = lookup?.reply.items ? listIn(reply.data, lookup, "items")[0] : reply.data;
    const unnamed = { ...stored, id: "", isForgotten: false, address: {} };
    return { reply, entry: lookup ? savedIn(item ?? null, lookup, stored) : unnamed };
  }

  /** Takes the entry's address, or a tool's own request. Look first that it is in force: the Server does not. */
  async revise(content: Content, target: JsonObject | Write): Promise<Reply> {
    mustBeSound(this.#connection, content);
    const stored = storedForm(content);
    return typeof target === "function" ? target(stored) : this.requests.send("edit", { ...target, ...stored });
  }

  /** False when that cannot be told. */
  async isForgotten(id: string): Promise<boolean> {
    const reply = id ? await this.requests.send("entryState", { artifact_id: id }).catch(() => undefined) : undefined;
    return reply !== undefined && valueIn(reply.data, this.requests.lookup("entryState"), "state") === "forgotten";
  }

  /** Tells whether anything changed. */
  async setForgotten(entry: SavedEntry, isForgotten: boolean): Promise<boolean> {
    if (entry.isForgotten === isForgotten) return false;
    await this.requests.send(isForgotten ? "forget" : "restore", entry.address);
    return true;
  }

  /** The ids of the pinned entries. Empty on a Server that keeps no tags. */
  async pins(): Promise<Set<string | undefined>> {
    const pins = new Set<string | undefined>();
    if (this.#connection.plan.lookups.pinned)
      await this.requests.eachItem("pinned", (item, lookup) => pins.add(stringIn(item, lookup, "id")));
    return pins;
  }

  async isPinned({ address, isForgotten }: SavedEntry): Promise<boolean> {
    if (isForgotten || !this.#connection.plan.lookups.tags) return false;
    return (await this.#tags(address)).tags.includes(pinTag);
  }

  /** Keeps the entry's other tags, and tells whether anything changed. */
  async setPinned({ address }: Pick<SavedEntry, "address">, isPinned: boolean): Promise<boolean> {
    const { tags, etag } = await this.#tags(address);
    if (tags.includes(pinTag) === isPinned) return false;
    const wanted = isPinned ? [...tags, pinTag] : tags.filter((tag) => tag !== pinTag);
    await this.requests.send("setTags", { ...address, etag, tags: wanted });
    return true;
  }

  async #tags(address: JsonObject) {
    const { data, etag = "" } = await this.requests.send("tags", address);
    return { tags: listIn(data, this.requests.lookup("tags"), "tags"), etag };
  }
}
