// How many of a prompt's words an entry has, and whether that is more than chance.

import type { Entry } from "../entries/entry.ts";
import { isSubject, type Query, type Word } from "./query.ts";
import { weights } from "./small-words.ts";

/** One rare word is enough among four, and two among sixteen. */
const leastOverlap = 0.5;
/** The Server divides these scripts by rules of its own, so their words cannot be counted here. */
export const unspaced = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u30a0-\u30ff\u3400-\u9fff]/;

const folded = (text: string) => text.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");
const sumOf = (words: readonly Word[]) => words.reduce((sum, { weight }) => sum + weight, 0);

/** Its kind and the labels of its fields do not count. */
const wordsIn = ({ text, original = text, when = "" }: Entry) =>
  new Set(folded(`${original} ${when}`.normalize()).match(/[\p{L}\p{N}\p{M}_]+/gu));

const sharedWith = ({ words }: Query, has: ReadonlySet<string>) =>
  words.filter(({ forms }) => forms.some((form) => has.has(folded(form))));

/** A long prompt shares more words by chance, and so needs more. */
const overlapIn = (query: Query, shared: readonly Word[]) => sumOf(shared) / Math.sqrt(sumOf(query.words) || 1);

export const overlapOf = (query: Query, entry: Entry) => overlapIn(query, sharedWith(query, wordsIn(entry)));

/** Whether the Server has matched the entry by words that cannot be counted. */
function sharesUnspaced(query: Query, { text, original = text, when = "", kind, paths = [] }: Entry): boolean {
  const runs = query.words.map(({ forms: [word = ""] }) => word).filter((word) => unspaced.test(word));
  const said = `${original} ${when}`;
  if (runs.length === 0 || !unspaced.test(said)) return false;
  const pairs = runs.flatMap((run) => Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2)));
  const labels = wordsIn({ kind, text: [kind, ...paths].join(" ") });
  return pairs.some((pair) => unspaced.test(pair) && said.includes(pair)) || sharedWith(query, labels).length === 0;
}

export function sharesEnough(query: Query, entry: Entry): boolean {
  if (sharesUnspaced(query, entry)) return true;
  const has = wordsIn(entry);
  const shared = sharedWith(query, has);
  const subjects = shared.filter(isSubject);
  // "Deploy it" is about deploying, while "I deployed it" only reports.
  const isNamed = ({ weight, forms: [word = ""] }: Word) =>
    weight === weights.rare && !word.endsWith("ed") && (!word.endsWith("ing") || has.has(word));
  if (query.isReply && subjects.length < 2 && !subjects.some(isNamed)) return false;
  // An entry without triggers has too few words for more to be asked of it.
  if (!entry.when) return subjects.length > 0 || shared.length > 1;
  return subjects.length > 0 && overlapIn(query, shared) >= leastOverlap;
}
