// Which of the Server's hits for a saved entry are on its subject, so that it may have made them untrue.

import type { Saved } from "../entries/entries.ts";
import type { Entry } from "../entries/entry.ts";
import type { SavedEntry } from "../entries/saved.ts";
import type { Connection } from "../server/connection.ts";
import { queryOf } from "./find.ts";
import { overlapOf, unspaced } from "./overlap.ts";

const maxNeighbours = 3;
const maxLookedAt = 8;
const leastOverlap = 0.45;
const leastShareOfBest = 0.6;
/** Two lists of triggers share more words by chance than two texts do. */
const triggersShare = 0.6;
/** In a script without spaces, two texts on one subject share about a quarter of their pairs of letters. */
const pairsShare = 2;
/** Two files are not one subject for both being Python. */
const fileEnding = /(?<=\w)\.[a-z]{1,4}\b/g;

type Said = Pick<Entry, "text" | "when">;

/** The share of a text's pairs of letters that another has. */
function sharedPairs(text: string, other: string): number {
  const pairs = Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2));
  return pairs.filter((pair) => other.includes(pair)).length / pairs.length;
}

async function closeOnes<T extends Said>(connection: Connection, entry: Said, others: readonly T[]) {
  const text = entry.text.replace(fileEnding, "");
  // An entry without triggers can share only the words of the text.
  const [ofText, ofAll] = [await queryOf(connection, text), await queryOf(connection, `${text}\n${entry.when ?? ""}`)];
  const scored = others.map((other) => {
    const hit = { kind: "", ...other };
    const byPairs = unspaced.test(text) ? pairsShare * sharedPairs(text, other.text) : 0;
    return { other, overlap: Math.max(overlapOf(ofText, hit), triggersShare * overlapOf(ofAll, hit), byPairs) };
  });
  const least = Math.max(leastOverlap, leastShareOfBest * Math.max(...scored.map(({ overlap }) => overlap)));
  return scored.filter(({ overlap }) => overlap >= least);
}

/** Of texts that no Server has ranked, the closest first. */
export async function closestTo<T extends Said>(connection: Connection, entry: Said, others: readonly T[]) {
  const close = (await closeOnes(connection, entry, others)).sort((a, b) => b.overlap - a.overlap);
  return close.slice(0, maxNeighbours).map(({ other }) => other);
}

/** In the Server's order. It makes no request. */
export async function neighboursOf(connection: Connection, { entry, hits = [] }: Saved): Promise<SavedEntry[]> {
  const others = hits.filter(({ id }) => id !== entry.id).slice(0, maxLookedAt);
  // Such words cannot be counted here.
  if (others.length === 0 || unspaced.test(entry.text)) return others.slice(0, maxNeighbours);
  return (await closeOnes(connection, entry, others)).slice(0, maxNeighbours).map(({ other }) => other);
}
