// The searches that run beside the Server's prepared context, which passes over most entries that bear on a prompt.

import { Failure } from "../base/failure.ts";
import { keepEnds } from "../base/text.ts";
import type { Entry } from "../entries/entry.ts";
import { entryIn } from "../entries/list.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { itemsIn, lookUp, numberIn } from "../server/lookup.ts";
import { entriesIn, fetchPrepared } from "./prepared.ts";
import { type Query, shortQuery, wideQuery } from "./query.ts";

/** How much of the prompt is embedded. */
const proseLength = 600;

export interface Hit extends Entry {
  /** By words: higher is better, on a scale that depends on the Server's database. */
  readonly score?: number | undefined;
  /** By meaning. */
  readonly cosine?: number | undefined;
}

/** Each in the Server's order. */
export interface Hits {
  readonly byWords: readonly Hit[];
  /** Empty on a Server without embeddings. */
  readonly byMeaning: readonly Hit[];
}

/** Undefined when the Server lacks the method, or it is resting. */
async function searchBy(
  { plan, health }: Connection,
  access: Access,
  method: "hybridSearch" | "wordSearch",
  query: string,
): Promise<Hit[] | undefined> {
  const lookup = plan.lookups[method];
  if (!lookup || health.isResting(method)) return undefined;
  try {
    return itemsIn(await lookUp(access, lookup, { query }), lookup).map((item) => {
      const [score, distance] = [numberIn(item, lookup, "score"), numberIn(item, lookup, "distance")];
      // SQLite's scores are negative, and OceanBase's positive.
      const cosine = distance === undefined ? undefined : 1 - distance ** 2 / 2;
      return { ...entryIn(item, lookup), score: score && Math.abs(score), cosine };
    });
  } catch (error) {
    if (!Failure.from(error).isUnsupported) throw error;
    health.rest(method);
    return undefined;
  }
}

async function searchWords(connection: Connection, access: Access, query: Query): Promise<readonly Hit[]> {
  const { plan, settings } = connection;
  const hits = await searchBy(connection, access, "wordSearch", wideQuery(query, plan.limits.query));
  const short = keepEnds(shortQuery(query), plan.limits.query);
  return hits ?? entriesIn(await fetchPrepared(connection, access, short, settings.maxBytes ?? 0));
}

/** By each method that the Server has. Undefined when the query has no word to search for. */
export async function findHits(connection: Connection, access: Access, query: Query): Promise<Hits | undefined> {
  if (query.words.length === 0) return undefined;
  const prose = keepEnds(query.prompt, Math.min(proseLength, connection.plan.limits.query));
  const [byMeaning = [], byWords] = await Promise.all([
    searchBy(connection, access, "hybridSearch", prose).catch(Failure.from),
    searchWords(connection, access, query).catch(Failure.from),
  ]);
  if (byWords instanceof Failure) throw byWords;
  if (!(byMeaning instanceof Failure)) return { byWords, byMeaning };
  // Only now is it known that the fault lay with the method, and not with the whole Server.
  connection.health.rest("hybridSearch");
  return { byWords, byMeaning: [] };
}
