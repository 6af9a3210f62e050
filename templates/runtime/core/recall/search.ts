// The search that runs beside the Server's prepared context, which passes over most entries that bear on a prompt.

import { Failure } from "../base/failure.ts";
import { keepEnds } from "../base/text.ts";
import { distinct, type Entry, isOwnMemory } from "../entries/entry.ts";
import { entryIn } from "../entries/list.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { itemsIn, lookUp, valueIn } from "../server/lookup.ts";
import { entriesIn, fetchPrepared } from "./prepared.ts";
import { shortQuery, wideQuery } from "./query.ts";

/** A hit is close when it has this share of the best score. No fixed score would do, as all are low in a small Memory. */
const closeShare = 0.45;
const maxCloseHits = 6;
const maxOwnEntries = 8;
/** How much of the prompt a hybrid query has in the user's own words, since a list of word forms embeds badly. */
const proseLength = 600;

type Method = "hybridSearch" | "wordSearch";

export interface Hits {
  /** In the Server's order. */
  readonly all: readonly Entry[];
  /** Those that are worth giving unasked. */
  readonly close: readonly Entry[];
}

export const noHits: Hits = { all: [], close: [] };

/** Undefined when the Server lacks the method, or it is resting. */
async function searchBy({ plan, health }: Connection, access: Access, method: Method, query: string) {
  const lookup = plan.lookups[method];
  if (!lookup || health.isResting(method)) return undefined;
  try {
    const items = itemsIn(await lookUp(access, lookup, { query: keepEnds(query, plan.limits.query) }), lookup);
    const all = items.map((item) => entryIn(item, lookup));
    const scores = items.map((item) => Math.abs(Number(valueIn(item, lookup, "score") ?? 1)));
    const close = all.filter((_, i) => !((scores[i] ?? 0) < closeShare * (scores[0] ?? 0)));
    return { all, close: distinct(close).slice(0, maxCloseHits) };
  } catch (error) {
    if (!Failure.from(error).isUnsupported) throw error;
    health.rest(method);
    return undefined;
  }
}

async function prepareAgain(connection: Connection, access: Access, prompt: string): Promise<Hits> {
  const query = keepEnds(shortQuery(prompt), connection.plan.limits.query);
  const all = entriesIn(await fetchPrepared(connection, access, query, connection.settings.maxBytes ?? 0));
  return { all, close: distinct(all).slice(0, maxCloseHits) };
}

/** By the best method that the Server has. The prompt must hold no secret. Undefined when it has no word to search for. */
export async function findHits(connection: Connection, access: Access, prompt: string): Promise<Hits | undefined> {
  const words = wideQuery(prompt);
  if (!words) return undefined;
  const prose = keepEnds(prompt, proseLength);
  const byMeaning = await searchBy(connection, access, "hybridSearch", `${prose}\n${words}`).catch(Failure.from);
  if (byMeaning && !(byMeaning instanceof Failure)) return byMeaning;
  if (byMeaning?.kind === "timeout") {
    connection.health.rest("hybridSearch");
    throw byMeaning;
  }
  const hits =
    (await searchBy(connection, access, "wordSearch", words)) ?? (await prepareAgain(connection, access, prompt));
  // Only now is it known that the fault lay with the method, and not with the whole Server.
  if (byMeaning) connection.health.rest("hybridSearch");
  return hits;
}

/** The project's own Memory from both answers in turn, and then what only the prepared context can give. */
export function merge({ all, close }: Hits, prepared: readonly Entry[]): Entry[] {
  // The prepared context names no kind, and cuts a text to its budget.
  const own = prepared.filter(isOwnMemory).map((entry) => all.find(({ id }) => id === entry.id) ?? entry);
  const inTurn = Array.from({ length: Math.max(close.length, own.length) }, (_, i) => [close[i], own[i]]);
  const first = distinct(inTurn.flat().filter((entry) => entry !== undefined)).slice(0, maxOwnEntries);
  return distinct([...first, ...prepared.filter((entry) => !isOwnMemory(entry))]);
}
