// The one service behind the tools and `pcgen memory`. Work on one entry takes a few requests, whatever Memory's size.

import { Failure } from "../base/failure.ts";
import { numberAt, stringAt } from "../base/json.ts";
import type { JsonObject } from "../base/plan.ts";
import { Problem } from "../base/problem.ts";
import { keepEnds } from "../base/text.ts";
import type { Reply } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { itemsIn, listIn, numberIn, stringIn } from "../server/lookup.ts";
import type { ScopeRequests } from "../server/scope-requests.ts";
import { noteEntry, noteListing } from "./catalog.ts";
import {
  type Content,
  changed,
  contentIn,
  faultOf,
  hasTriggers,
  identityOf,
  joinedTriggers,
  storedForm,
  tidied,
} from "./content.ts";
import { countsOf } from "./counts.ts";
import { addKnownIds, digitsOf, idsStartingWith, knownIds, onlyEntryStartingWith, replaceKnownIds } from "./ids.ts";
import { isReplaced, type SavedEntry, savedIn } from "./saved.ts";
import { splitFields } from "./stored-text.ts";

const pinTag = "bootstrap-context";
/** An imported text is among an entry's first revisions. */
const maxRevisionsRead = 10;
/** pcgen prints this much of an id as the entry's name. */
const printedDigits = 8;
const wholeId = /^[a-z_]+_[0-9a-f]{32}$/;

/** Makes a write's request. A tool has its own, which the policy may have changed. */
export type Write = (stored: JsonObject) => Promise<Reply>;

export interface Saved {
  readonly entry: SavedEntry;
  /** Undefined when the entry was there already. */
  readonly reply?: Reply;
  /** What then became of the triggers that it lacked. */
  readonly triggers?: "added" | "too many";
  /** What the search for a repeat has found, the best first. */
  readonly hits?: readonly SavedEntry[];
}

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

  /** With the forgotten ones. It takes a request for each hundred. `dates` are for those that hold none. */
  async all(dates?: ReturnType<Entries["dates"]>): Promise<SavedEntry[]> {
    const [ids, entries] = [[] as string[], [] as SavedEntry[]];
    await this.requests.eachItem("allEntries", (item, lookup) => {
      const entry = savedIn(item, lookup);
      ids.push(entry.id);
      if (!isReplaced(item, lookup)) entries.push(entry);
    });
    await replaceKnownIds(this.requests, ids);
    const known = await dates;
    const inForce = entries
      .filter(({ isForgotten }) => !isForgotten)
      .map((entry) => ({ ...entry, savedAt: entry.savedAt ?? known?.get(entry.id) }));
    if (this.requests.access && (known || inForce.every(({ savedAt }) => savedAt)))
      await noteListing(this.#connection, inForce);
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

  /** By its whole id. Undefined when it is forgotten, merged or erased. */
  async inForce(id: string): Promise<SavedEntry | undefined> {
    const entry = (await this.#read(id)) ?? (await this.all()).find((one) => one.id === id);
    return entry?.isForgotten ? undefined : entry;
  }

  /** Like `one`, for several, each once. */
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
      const entry = savedIn(state, entryState, contentIn(data, entryAt));
      return { ...entry, savedAt: entry.savedAt ?? stringIn(data, entryAt, "savedAt") };
    } catch (error) {
      if (!Failure.from(error).isMissingArtifact) throw error;
      return undefined;
    }
  }

  #counts() {
    return countsOf(this.#connection, this.requests.access);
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
  async earlierContents(entries: readonly SavedEntry[]): Promise<Content[]> {
    const [lookup, contents] = [this.#connection.plan.lookups.entryAt, [] as Content[]];
    for (const { id, address } of entries) {
      for (let revision = 1; lookup && revision < Math.min(Number(address.revision), maxRevisionsRead); revision++)
        contents.push(contentIn((await this.requests.send("entryAt", { id, revision })).data, lookup));
    }
    return contents;
  }

  /** Saves a text unless an entry has it. When that cannot be told it is saved, as a repeat does less harm than a loss. */
  async save(content: Content, { write, mayRepeat }: { write?: Write; mayRepeat?: boolean } = {}): Promise<Saved> {
    const saving = Promise.allSettled([lastSave.get(this.#connection)]).then(async () => {
      mustBeSound(this.#connection, content);
      const wanted = tidied(content);
      const hits = mayRepeat ? [] : await this.near(wanted).catch(() => []);
      const same = hits.find((hit) => identityOf(hit) === identityOf(wanted));
      const saved = same ? await this.addTriggers(same, wanted) : await this.#add(wanted, write);
      await (saved.reply ? this.noteNew([saved.entry]) : addKnownIds(this.requests, [saved.entry.id]));
      return { ...saved, hits };
    });
    lastSave.set(this.#connection, saving);
    return saving;
  }

  /** Saves what an import has found to be new. The import calls `noteNew`, for many at a time. */
  async saveNew(content: Content): Promise<SavedEntry> {
    mustBeSound(this.#connection, content);
    return (await this.#add(content)).entry;
  }

  /** Lets this machine find new entries by a short id, and by their paths. */
  async noteNew(entries: readonly SavedEntry[]): Promise<void> {
    await addKnownIds(
      this.requests,
      entries.map(({ id }) => id),
    );
    await noteEntry(this.#connection, ...entries);
  }

  /** Gives an entry those triggers of a repeat that it lacks. */
  async addTriggers(found: SavedEntry, { when }: Content): Promise<Saved> {
    if (hasTriggers(found, when)) return { entry: found };
    // An older Server's search gives neither the kind nor all that a write needs.
    const entry = await this.one(found.id);
    const content = changed(entry, { when: joinedTriggers(entry.when, when) });
    if (faultOf(this.#connection.secrets, content)) return { entry, triggers: "too many" };
    await this.revise(entry, content);
    return { entry: { ...entry, ...content }, triggers: "added" };
  }

  /** The entries in force that share words with this one, the best first. A hit lacks some of what a write needs. */
  async near({ text, when = "" }: Pick<Content, "text" | "when">): Promise<SavedEntry[]> {
    const { lookups, limits } = this.#connection.plan;
    const search = async (name: "nearSearch" | "plainSearch", words: string) => {
      const lookup = this.requests.lookup(name);
      const { data } = await this.requests.send(name, { query: keepEnds(words, limits.query) });
      return itemsIn(data, lookup).map((item) => savedIn(item, lookup));
    };
    if (!lookups.nearSearch) return search("plainSearch", text);
    return search("nearSearch", `${text}\n${when}`).catch((error) => {
      // The Server may be older than the plan.
      const isUnfit = error instanceof Problem || error.isUnsupported || error.kind === "oversized";
      return isUnfit ? search("plainSearch", text) : Promise.reject(error);
    });
  }

  async #add(content: Content, write: Write = (stored) => this.requests.send("add", stored)): Promise<Saved> {
    const stored = storedForm(content);
    const [reply, lookup] = [await write(stored), this.#connection.plan.lookups.add];
    const item = lookup?.reply.items ? listIn(reply.data, lookup, "items")[0] : reply.data;
    const saved = { kind: stored.kind, ...splitFields(stored.text) };
    const unnamed = { ...saved, id: "", isForgotten: false, address: {} };
    return { reply, entry: lookup ? savedIn(item ?? null, lookup, saved) : unnamed };
  }

  /** Look first that it is in force: the Server does not. A tool's own request may name an entry that was not found. */
  async revise(entry: SavedEntry | undefined, content: Content, write?: Write): Promise<Reply> {
    mustBeSound(this.#connection, content);
    const stored = storedForm(content);
    const reply = await (write?.(stored) ?? this.requests.send("edit", { ...entry?.address, ...stored }));
    const revised = { kind: stored.kind, ...splitFields(stored.text), revision: (entry?.revision ?? 1) + 1 };
    if (entry) await noteEntry(this.#connection, { ...revised, id: entry.id });
    return reply;
  }

  /** Tells whether anything changed. */
  async setForgotten(entry: SavedEntry, isForgotten: boolean): Promise<boolean> {
    if (entry.isForgotten === isForgotten) return false;
    await this.requests.send(isForgotten ? "forget" : "restore", entry.address);
    await noteEntry(this.#connection, { ...entry, isForgotten });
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
