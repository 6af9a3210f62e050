// A small index of a Scope's entries in the private store, since the Server finds none by path or by date. It holds
// ids, dates, paths and digests, and never a text. It is a hint: `readEntries` tells what its entries say now.

import { Failure } from "../base/failure.ts";
import { type RecordKey, recordIn, writeRecord } from "../base/records.ts";
import { byteLength, digestOf, sha256 } from "../base/text.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { lookUp, numberIn, stringIn } from "../server/lookup.ts";
import { ScopeRequests } from "../server/scope-requests.ts";
import type { Entry } from "./entry.ts";
import { entryIn, listEntries } from "./list.ts";
import { isPattern, pathsNamedIn } from "./named-paths.ts";

const maxNewest = 30;
/** Leaves room in a record for the newest. */
const maxPlacedBytes = 1_000_000;
/** A listing may lack what was saved this long before it began. */
const overlapMs = 10_000;
const readAtOnce = 8;

export interface Card {
  readonly id: string;
  readonly revision?: number | undefined;
}

export interface PlacedCard extends Card {
  readonly isConstraint?: true | undefined;
  /** What the entry is limited to. */
  readonly paths?: readonly string[] | undefined;
  /** Digests of the paths that its text names, since an address or a password can look like one. */
  readonly names?: readonly string[] | undefined;
  /** The patterns that its text names. */
  readonly patterns?: readonly string[] | undefined;
  /** When this machine saved it, until a listing has it. */
  readonly notedAt?: number | undefined;
}

export interface DatedCard extends Card {
  readonly savedAt: string;
}

export interface Catalog {
  /** When all entries were last listed. */
  readonly madeAt: number;
  /** How many were in force then, with those that this machine has added since. */
  readonly count: number;
  readonly placed: readonly PlacedCard[];
  /** The newest first. An entry whose date nothing tells is not among them. */
  readonly newest: readonly DatedCard[];
}

/** An `Entry` or a `SavedEntry`. */
type Noted = Pick<Entry, "id" | "revision" | "kind" | "text" | "original" | "paths" | "savedAt"> & {
  readonly isForgotten?: boolean;
};

const unmade: Catalog = { madeAt: 0, count: 0, placed: [], newest: [] };

interface Held {
  /** A large record is parsed only when it has changed. */
  read?: { readonly text: string | undefined; readonly catalog: Catalog };
  turn?: Promise<unknown>;
  refreshing?: Promise<Catalog> | undefined;
}

const held = new WeakMap<Connection, Map<RecordKey, Held>>();
const last = new WeakMap<Connection, Catalog>();

async function placeOf(connection: Connection): Promise<[RecordKey, Held]> {
  const key = `catalog-${(await sha256(await connection.scopeName())).slice(0, 32)}` as const;
  const byKey = held.get(connection) ?? new Map<RecordKey, Held>();
  const state = byKey.get(key) ?? {};
  held.set(connection, byKey.set(key, state));
  return [key, state];
}

function catalogIn(text: string | undefined): Catalog {
  const record: Partial<Catalog> | undefined = recordIn(text);
  return Array.isArray(record?.placed) && Array.isArray(record.newest) ? { ...unmade, ...record } : unmade;
}

async function stored({ port }: Connection, key: RecordKey, state: Held): Promise<Catalog> {
  const text = await port.store.read(key).catch(() => undefined);
  if (state.read && state.read.text === text) return state.read.catalog;
  state.read = { text, catalog: catalogIn(text) };
  return state.read.catalog;
}

/** Work on the record takes turns, so that no change is lost. */
async function update(
  connection: Connection,
  work: (catalog: Catalog, key: RecordKey, state: Held) => Promise<Catalog>,
) {
  const [key, state] = await placeOf(connection);
  const turn = Promise.resolve(state.turn).then(async () => {
    const catalog = await work(await stored(connection, key, state), key, state);
    last.set(connection, catalog);
    return catalog;
  });
  state.turn = turn.catch(() => {});
  return turn;
}

/** As this process last read or wrote it, which takes no time. */
export function lastCatalog(connection: Connection): Catalog | undefined {
  const catalog = last.get(connection);
  return catalog?.madeAt ? catalog : undefined;
}

/** Makes no request. Undefined until all entries have been listed once. */
export async function readCatalog(connection: Connection): Promise<Catalog | undefined> {
  await update(connection, async (catalog) => catalog).catch(() => last.delete(connection));
  return lastCatalog(connection);
}

/** The constraints are kept first, and then the entries that are limited to paths. */
function fitted(cards: readonly PlacedCard[]): readonly PlacedCard[] {
  if (byteLength(JSON.stringify(cards)) <= maxPlacedBytes) return cards;
  const rank = ({ isConstraint, paths }: PlacedCard) => (isConstraint ? 0 : paths ? 1 : 2);
  let left = maxPlacedBytes;
  return cards
    .toSorted((a, b) => rank(a) - rank(b))
    .filter((card) => {
      left -= byteLength(JSON.stringify(card)) + 1;
      return left >= 0;
    });
}

function change(connection: Connection, changed: (catalog: Catalog) => Catalog): Promise<Catalog> {
  return update(connection, async (before, key, state) => {
    const { madeAt, count, placed, newest } = changed(before);
    const sorted = newest.toSorted((a, b) => Date.parse(b.savedAt) - Date.parse(a.savedAt) || (a.id < b.id ? -1 : 1));
    const catalog = { madeAt, count, placed: fitted(placed), newest: sorted.slice(0, maxNewest) };
    // Where the store cannot be written, it lasts as long as this process.
    if (!(await writeRecord(connection.port, key, catalog))) state.read = { text: state.read?.text, catalog };
    return catalog;
  });
}

const unlessEmpty = (list: readonly string[]) => (list.length > 0 ? list : undefined);

export function cardOf({ id = "", revision, kind, text, original = text, paths }: Noted): PlacedCard {
  const named = pathsNamedIn(original);
  const names = unlessEmpty(named.filter((name) => !isPattern(name)).map(digestOf));
  const isConstraint = kind === "constraint" || undefined;
  return { id, revision, isConstraint, paths, names, patterns: unlessEmpty(named.filter(isPattern)) };
}

const isPlaced = ({ id, paths, names, patterns }: PlacedCard) => id && (paths || names || patterns);
const datedOf = ({ id, revision }: Noted, savedAt: string | undefined) =>
  id && savedAt && !Number.isNaN(Date.parse(savedAt)) ? [{ id, revision, savedAt }] : [];

function withListing(entries: readonly Noted[], since: number, dates?: ReadonlyMap<string, string | undefined>) {
  return (before: Catalog): Catalog => {
    const noted = before.placed.filter(({ notedAt = 0 }) => notedAt > since - overlapMs);
    const listed = new Map(entries.map((entry) => [entry.id, entry.revision ?? 0]));
    const newer = noted.filter(({ id, revision = 1 }) => (listed.get(id) ?? -1) < revision);
    const known = dates ?? new Map(before.newest.map(({ id, savedAt }) => [id, savedAt]));
    const rest = entries.filter((entry) => !newer.some(({ id }) => id === entry.id));
    return {
      madeAt: since,
      count: entries.length,
      placed: [...newer, ...rest.map(cardOf).filter(isPlaced)],
      newest: entries.flatMap((entry) => datedOf(entry, entry.savedAt ?? known.get(entry.id ?? ""))),
    };
  };
}

/** The caller has just listed all entries in force, so no refresh is needed. Never throws. */
export async function noteListing(connection: Connection, entries: readonly Noted[]): Promise<void> {
  await change(connection, withListing(entries, Date.now())).catch(() => {});
}

/** These entries were just saved, revised, restored or forgotten. One without a revision is new. Never throws. */
export async function noteEntry(connection: Connection, ...entries: readonly Noted[]): Promise<void> {
  const [ids, inForce] = [new Set(entries.map(({ id }) => id)), entries.filter(({ isForgotten }) => !isForgotten)];
  const others = <T extends Card>(cards: readonly T[]) => cards.filter(({ id }) => !ids.has(id));
  await change(connection, ({ madeAt, count, placed, newest }) => {
    const added = inForce.filter(({ id, revision = 1 }) => revision === 1 && !newest.some((card) => card.id === id));
    const cards = inForce.map((entry) => ({ ...cardOf(entry), notedAt: Date.now() })).filter(isPlaced);
    return {
      madeAt,
      count: Math.max(0, count + added.length - (entries.length - inForce.length)),
      placed: [...cards, ...others(placed)],
      newest: [...inForce.flatMap((entry) => datedOf(entry, entry.savedAt)), ...others(newest)],
    };
  }).catch(() => {});
}

async function listAll(connection: Connection, access: Access): Promise<Catalog> {
  const [requests, since] = [new ScopeRequests(connection, access), Date.now()];
  const [entries, dates, { lookups }] = [[] as Entry[], new Map<string, string | undefined>(), connection.plan];
  if (lookups.entries) await requests.eachItem("entries", (item, lookup) => entries.push(entryIn(item, lookup)));
  if (lookups.dates && entries.some(({ savedAt }) => !savedAt)) {
    await requests
      .eachItem("dates", (item, lookup) =>
        dates.set(stringIn(item, lookup, "id") ?? "", stringIn(item, lookup, "savedAt")),
      )
      .catch(() => {});
  }
  return change(connection, withListing(entries, since, dates.size > 0 ? dates : undefined));
}

/** Takes a request for each hundred entries, or joins the refresh that is under way. Throws when the Server fails. */
export async function refreshCatalog(connection: Connection, access: Access): Promise<Catalog> {
  const [, state] = await placeOf(connection);
  state.refreshing ??= listAll(connection, access).finally(() => {
    state.refreshing = undefined;
  });
  return state.refreshing;
}

/**
 * What these entries say now, in their order, without the forgotten ones. It takes two requests for each, or one list
 * where the Server cannot read a single entry. Throws a `Failure`.
 */
export async function readEntries(connection: Connection, access: Access, cards: readonly Card[]): Promise<Entry[]> {
  const { entries: list, entryState, entryAt } = connection.plan.lookups;
  if (!entryState || !entryAt) {
    const listed = list && cards.length > 0 ? (await listEntries(access, list)).entries : [];
    return cards.flatMap(({ id }) => listed.find((entry) => entry.id === id) ?? []);
  }
  const read = async ({ id, revision: known = 1 }: Card): Promise<Entry[]> => {
    const at = (revision: number) => lookUp(access, entryAt, { id, revision });
    const [state, guessed] = await Promise.all([lookUp(access, entryState, { artifact_id: id }), at(known)]);
    if (stringIn(state, entryState, "state") !== "active") return [];
    const revision = numberIn(state, entryState, "revision") ?? known;
    const data = revision === known ? guessed : await at(revision);
    const entry = entryIn(data, entryAt);
    return [{ ...entry, id, revision, savedAt: entry.savedAt ?? stringIn(data, entryAt, "savedAt") }];
  };
  const unlessGone = (error: unknown) => (Failure.from(error).isMissingArtifact ? [] : Promise.reject(error));
  const entries: Entry[] = [];
  for (let i = 0; i < cards.length; i += readAtOnce) {
    const some = cards.slice(i, i + readAtOnce);
    entries.push(...(await Promise.all(some.map((card) => read(card).catch(unlessGone)))).flat());
  }
  return entries;
}
