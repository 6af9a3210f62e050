// From a prompt to the words that the Server is asked for. The Server matches and ranks them.

import { redacted } from "../privacy/secrets.ts";
import { formsOf, stemsOf } from "./word-forms.ts";

const maxTerms = 24;
/** A longer word is a digest or an encoded value, unless it is a phrase in a script without spaces. */
const maxWordLength = 60;
/** How far the first and the last line reach. People put their question before or after what they paste. */
const edgeLength = 300;

const grammarWords =
  "about above after again against all also am an and another any are as at back be because been before being below " +
  "between both but by can cannot could did do does doing down during each even ever every few first for from get go " +
  "goes had has have having he her here him his how however if in into is it its itself just least less like made make " +
  "many may me might more most must my never new no nor not now of off old on once one only or other our out over own " +
  "put said same say see shall she should since so some still such take than that the their them then there these they " +
  "this those through to too two under until up us very was way we well were what when where whether which while who " +
  "why will with without would you your";
const chatWords =
  "able actually add ahead almost already although anyone anything anywhere around ask asked asking away basically bit " +
  "came cant come continue currently didnt doesnt done dont else everything fine fix getting going good got great guess " +
  "happen happening happens hello help hey hi idea ideas instead keeps know let lets look looked looking looks lot maybe " +
  "mostly much need needs ok okay please pls pretty probably quite rather really right says seem seems someone something " +
  "sorry stuff sure tell thank thanks thing things think though today told tomorrow totally tried try trying use used " +
  "using want wanted wants went whole wondering yeah yep yes yesterday yet";
const ignored = new Set(`${grammarWords} ${chatWords}`.split(" "));

interface Term {
  readonly word: string;
  /** It and a neighbour as an entry may write them: "manpage", "page_size" or "logout". */
  readonly compounds: string[];
  count: number;
  isAtEdge: boolean;
}

function isTelling(word: string): boolean {
  if (/[^ -~]/.test(word)) return true;
  return word.length > 1 && word.length <= maxWordLength && !ignored.has(word) && !/^\d\d$/.test(word);
}

/** The words of an identifier such as `max_retry_budget` or `parseHTTPHeader`. */
function wordsInside(word: string): string[] {
  if (/^[A-Za-z][a-z]*$/.test(word)) return [];
  const parts = word.match(/\p{Lu}?\p{Ll}[\p{Ll}\p{M}\d]*|\p{Lu}[\p{Lu}\d]*(?!\p{Ll})|[\p{Lo}\p{Lm}\p{M}]+/gu) ?? [];
  return parts.filter((part) => part !== word);
}

/** The prompt's most telling words, the best first. */
function termsOf(prompt: string): Term[] {
  const text = prompt.replaceAll(redacted, " ").trim();
  const firstLineEnd = Math.min(edgeLength, `${text}\n`.indexOf("\n"));
  const lastLineStart = Math.max(text.length - edgeLength, text.lastIndexOf("\n"));
  const terms = new Map<string, Term>();
  let previous: string | undefined;
  for (const { 0: found, index } of text.matchAll(/[\p{L}\p{N}\p{M}_]+(?:['’]\p{L}+)?/gu)) {
    const whole = found.replace(/^\w+n['’]t$|['’](?:s|re|ve|ll|d|m)$/i, "");
    const parts = whole.length > maxWordLength ? [] : wordsInside(whole);
    // A capital in mid-sentence marks a name, such as Go or Make.
    const isName = /^[A-Z][a-z]+$/.test(whole) && /\b[a-z]+ $/.test(text.slice(Math.max(0, index - 30), index));
    const words = [whole, ...parts].map((word) => word.toLowerCase()).filter((word) => isName || isTelling(word));
    const plain = parts.length === 0 ? words[0] : undefined;
    for (const word of words) {
      const term = terms.get(word) ?? {
        word,
        compounds: plain && previous ? [previous + word, `${previous}_${word}`] : [],
        count: 0,
        isAtEdge: false,
      };
      term.count++;
      term.isAtEdge ||= index < firstLineEnd || index >= lastLineStart;
      terms.set(word, term);
    }
    const verb = previous && /^(?:in|out|up|off|back)$/.test(whole) ? terms.get(previous) : undefined;
    if (verb?.count === 1)
      verb.compounds.push(...stemsOf(verb.word).flatMap((stem) => [stem + whole, `${stem}${whole}s`]));
    previous = plain;
  }
  const weight = ({ word, count, isAtEdge }: Term) =>
    (isAtEdge ? 2 : 0) + Math.min(word.replace(/\d/g, "").length, 10) / 7 + Math.log2(Math.min(count, 4)) / 4;
  return [...terms.values()]
    .map((term) => ({ term, weight: weight(term) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, maxTerms)
    .map(({ term }) => term);
}

/** For a search that takes an entry with any one of the words. It is empty for small talk. */
export function wideQuery(prompt: string): string {
  const forms = termsOf(prompt).flatMap(({ word, compounds }) =>
    ignored.has(word) ? [word] : [...formsOf(word), ...compounds].filter((form) => !ignored.has(form)),
  );
  return [...new Set(forms)].join(" ");
}

/** For a search with the Server's own threshold, which asks for just one word only when there are at most two. */
export function shortQuery(prompt: string): string {
  const best = termsOf(prompt).slice(0, 2);
  return best.map(({ word }) => word).join(" ");
}
