// What a conversation is told unasked, since no word of a prompt may lead to it.

import { type Catalog, noteListing, readCatalog, readEntries, refreshCatalog } from "../entries/catalog.ts";
import { countInForce } from "../entries/counts.ts";
import type { Entry } from "../entries/entry.ts";
import { pathIn } from "../entries/places.ts";
import { labelled } from "../entries/stale.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import type { Wait } from "../server/health.ts";
import { stringIn } from "../server/lookup.ts";
import { type Block, blockOf } from "./block.ts";
import { noOffer, readOffer } from "./briefing-handoff.ts";
import { currentKinds, layOut, type Material, type Unread } from "./briefing-layout.ts";
import { BriefingRequests, maxPages } from "./briefing-requests.ts";
import { ceilingOf, holdsIn, remedyOf } from "./briefing-rules.ts";

export interface Briefing extends Block {
  /** A part failed, and is worth asking for with the next prompt. */
  readonly isPartial?: boolean;
}

const pageSize = 100;
/** A Memory of more entries than this is not listed while a turn waits. */
const maxListed = 300;
/** Each takes two requests. */
const maxNewestRead = 8;

export const folderOf = async (connection: Connection) => pathIn(await connection.project(), ".") ?? "";

const keyOf = ({ id, text }: Entry) => id ?? text;

interface Found extends Pick<Material, "constraints" | "entries" | "unread"> {
  /** Of all entries in force, if it is known. */
  readonly count: number | undefined;
  /** `entries` has them all. */
  readonly isListed?: boolean;
}

function unreadOf(count: number | undefined, read: readonly Entry[], folder: string, catalog?: Catalog): Unread {
  if (count === undefined) return { count: 0, is: "unknown" };
  const elsewhere = catalog?.placed.filter((card) => !holdsIn(folder)(card)).map(({ id }) => id) ?? [];
  const known = new Set([...read.map(keyOf), ...elsewhere]);
  return { count: Math.max(0, count - known.size), is: catalog?.count === count ? "exact" : "rough" };
}

/** Of a Memory that is too large to list: all constraints, what is current, the newest, and the Server's count. */
async function sample(requests: BriefingRequests, listed: readonly Entry[], catalog: Catalog | undefined) {
  const { connection, access } = requests;
  const ofKind = (kind: string) => requests.list("current", { args: { kind }, extraFrom: 1, goesOn: () => false });
  const newest = catalog?.newest.slice(0, maxNewestRead).filter((card) => !listed.some(({ id }) => id === card.id));
  const [constraints, count, read, ...current] = await Promise.all([
    requests.constraints(),
    requests.extra("count", () => countInForce(connection, access)),
    newest && requests.extra("newest", () => readEntries(connection, access, newest)),
    ...currentKinds.map(ofKind),
  ]);
  const entries = [...(read ?? []), ...current.flatMap((page) => page?.entries ?? []), ...listed];
  return { constraints: [...constraints, ...constraintsIn(entries)], entries, count };
}

const constraintsIn = (entries: readonly Entry[]) => entries.filter(({ kind }) => kind === "constraint");

async function findEntries(
  requests: BriefingRequests,
  folder: string,
  pinned: Promise<readonly Entry[]>,
): Promise<Found> {
  const { connection, failures } = requests;
  let catalog: Catalog | undefined;
  const listed = await requests.list("entries", {
    extraFrom: 2,
    async goesOn({ length }, pages) {
      if (pages === 1) catalog = await readCatalog(connection);
      return length < maxListed && (catalog?.count ?? 0) <= maxListed;
    },
  });
  if (listed?.isAll) {
    const { entries } = listed;
    return {
      constraints: constraintsIn(entries),
      entries,
      count: entries.length,
      isListed: true,
      unread: { count: 0, is: "exact" },
    };
  }
  if (!listed) {
    // A Server that gave no answer at all would only be waited for again.
    const isWorthAsking = failures.every(({ answer, kind }) => answer || kind === "oversized");
    const constraints = isWorthAsking && connection.plan.lookups.constraints ? await requests.constraints() : [];
    return { constraints, entries: [], count: undefined, unread: { count: 0, is: "unknown" } };
  }
  const found = await sample(requests, listed.entries, catalog);
  const dated = withDates(new Map(catalog?.newest.map(({ id, savedAt }) => [id, savedAt])));
  const unread = unreadOf(found.count, [...(await pinned), ...found.constraints, ...found.entries], folder, catalog);
  return { constraints: dated(found.constraints), entries: dated(found.entries), count: found.count, unread };
}

type Dates = ReadonlyMap<string | undefined, string | undefined>;

const withDates = (dates: Dates) => (entries: readonly Entry[]) =>
  entries.map((entry) => (entry.savedAt ? entry : { ...entry, savedAt: dates.get(entry.id) }));

/** The Server's dates, for entries that another client or an older pcgen has saved. */
async function datesOf(requests: BriefingRequests, entries: readonly Entry[]): Promise<Dates> {
  const wanted = new Set(entries.filter(({ savedAt }) => !savedAt).map(({ id }) => id));
  if (wanted.size === 0) return new Map();
  const listed = await requests.items(
    "dates",
    (item, lookup) => [stringIn(item, lookup, "id"), stringIn(item, lookup, "savedAt")] as const,
    { extraFrom: 1, goesOn: (dates) => dates.filter(([id]) => wanted.has(id)).length < wanted.size },
  );
  return new Map(listed?.items);
}

/** Gives what the requests bring. Throws a `Failure` when a fault left nothing to give. */
export async function fetchBriefing(connection: Connection, access: Access, wait: Wait) {
  const { plan, settings, notices } = connection;
  if (settings.briefBytes === 0) return { block: blockOf([]), failure: undefined };
  const [requests, folder] = [new BriefingRequests(connection, access, wait), await folderOf(connection)];
  const pins = requests.list("pinned").then((page) => page?.entries ?? []);
  const [pinned, handoff = noOffer, { count = Infinity, ...found }] = await Promise.all([
    pins,
    plan.lookups.handoff && requests.needed("handoff", () => readOffer(connection, access)),
    findEntries(requests, folder, pins),
  ]);
  const room = { maxBytes: settings.briefBytes, ceiling: ceilingOf(connection), remedy: remedyOf(connection) };
  const material = { ...found, folder, pinned, handoff };
  const first = layOut(material, room);

  // Dates take a request for each hundred of all entries, so they are read only where they decide something.
  const rules = first.lostRules > 0 && count <= maxPages * pageSize ? [...pinned, ...found.constraints] : [];
  const others = found.isListed && first.leftOut > 0 ? found.entries : [];
  const dates = await datesOf(requests, [...rules, ...others].filter(holdsIn(folder)));
  const dated = withDates(dates);
  const entries = dated(found.entries);
  const { block, lostRules } =
    dates.size === 0
      ? first
      : layOut({ ...material, entries, pinned: dated(pinned), constraints: dated(found.constraints) }, room);
  if (found.isListed) await noteListing(connection, entries);

  if (lostRules > 0)
    notices.once(
      `The briefing has no room for ${lostRules} of the constraints and pinned entries. To mend that, ${room.remedy}.`,
      "lost rules",
    );
  const { failures, isAnswered } = requests;
  const failure = failures.find(({ isUnsupported }) => !isUnsupported) ?? failures[0];
  if (failure && (!isAnswered || !(block.text || failure.isUnsupported))) throw failure;
  // Notes are added last, so that none pushes a rule out.
  return { block: blockOf(await labelled(connection, block.entries, wait), block.layout), failure };
}

/** For a command, which has no background: gives the briefing of a large Memory the catalog that a plugin would have. */
export async function prepareBriefing(connection: Connection, access: Access): Promise<void> {
  if (connection.settings.briefBytes === 0) return;
  const [count = 0, catalog] = await Promise.all([countInForce(connection, access), readCatalog(connection)]);
  if (count !== catalog?.count && Math.max(count, catalog?.count ?? 0) > maxListed)
    await refreshCatalog(connection, access);
}
