// Which of the Server's hits are worth giving unasked. docs/performance.md says how these numbers were measured.

import { distinct, type Entry, isOwnMemory } from "../entries/entry.ts";
import { overlapOf, sharesEnough } from "./overlap.ts";
import type { Query } from "./query.ts";
import type { Hit, Hits } from "./search.ts";

/** Of the best score. No fixed score would do, as all are low in a small Memory. */
const leastShare = { withTriggers: 0.55, without: 0.45 };
const maxHits = 6;
const maxOwnEntries = 8;

/** With fewer entries, nothing shows what an ordinary cosine is. */
const fewestCosines = 8;
const leastRating = { withTriggers: 0.3, without: 0.12 };
const overlapInRating = 0.2;
const mostBehindBest = 0.3;
/** This overlap needs no support from an embedder, which may be poor at names. */
const sureOverlap = 0.6;
const maxSureHits = 2;
const leastCosineAsked = 0.2;

export interface Found {
  /** Undefined when the search failed. */
  readonly hits: Hits | undefined;
  readonly prepared: readonly Entry[];
}

const barFor = ({ when }: Entry, bars: typeof leastShare) => (when ? bars.withTriggers : bars.without);

/** A hit without a score has passed the Server's own threshold, perhaps by its meaning. */
const passes = (query: Query, hit: Hit) =>
  (hit.score === undefined && !hit.when && !query.isReply) || sharesEnough(query, hit);

function closeByWords(query: Query, hits: readonly Hit[]): Hit[] {
  const best = hits.find((hit) => passes(query, hit))?.score ?? 0;
  const isClose = (hit: Hit) => (hit.score ?? best) >= barFor(hit, leastShare) * best;
  return distinct(hits.filter((hit) => isClose(hit) && passes(query, hit))).slice(0, maxHits);
}

/**
 * Embedders differ in how near they put unrelated texts, so nearness is the share of the way from the median cosine to 1.
 * Undefined when the Server has given too few cosines.
 */
function closeByMeaning(query: Query, { byWords, byMeaning }: Hits): Hit[] | undefined {
  const cosines = byMeaning.flatMap(({ cosine }) => cosine ?? []);
  if (cosines.length < fewestCosines) return undefined;
  const median = cosines[cosines.length >> 1] ?? 0;
  const ratingOf = (hit: Hit) =>
    Math.max(0, (hit.cosine ?? median) - median) / (1 - median || 1) + overlapInRating * overlapOf(query, hit);
  const rated = distinct([...byMeaning, ...byWords])
    .map((hit) => ({ hit, rating: ratingOf(hit) }))
    .sort((a, b) => b.rating - a.rating);
  const floor = (rated[0]?.rating ?? 0) - mostBehindBest;
  const close = rated.filter(({ hit, rating }) => rating >= Math.max(floor, barFor(hit, leastRating)));
  const sure = closeByWords(query, byWords).filter((hit) => overlapOf(query, hit) >= sureOverlap);
  return distinct([...close.map(({ hit }) => hit), ...sure.slice(0, maxSureHits)]).slice(0, maxHits);
}

function ownEntries(query: Query, hits: Hits | undefined, prepared: readonly Entry[]): Entry[] {
  if (!hits) return prepared.filter((entry) => passes(query, entry));
  // The meaning of "no, the other one" lies in the turn before it.
  const byMeaning = !query.isReply && closeByMeaning(query, hits);
  if (byMeaning) return byMeaning;
  const close = closeByWords(query, hits.byWords);
  const plain = prepared.filter((entry) => !entry.when && passes(query, entry));
  const inTurn = Array.from({ length: Math.max(close.length, plain.length) }, (_, i) => [close[i], plain[i]]);
  return distinct(inTurn.flat().filter((entry) => entry !== undefined)).slice(0, maxOwnEntries);
}

/** For a search that was asked for, which may give weaker hits than recall does. */
export const nearInMeaning = (hits: Hits | undefined) =>
  (hits?.byMeaning ?? []).slice(0, maxOwnEntries).filter(({ cosine = 1 }) => cosine >= leastCosineAsked);

/** The project's own Memory, and then what only the prepared context can give. */
export function worthGiving(query: Query, { hits, prepared }: Found): Entry[] {
  const others = prepared.filter((entry) => !isOwnMemory(entry) && passes(query, entry));
  return distinct([...ownEntries(query, hits, prepared.filter(isOwnMemory)), ...others]);
}
