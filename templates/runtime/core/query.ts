// From a prompt to the words that the Server is asked for. The Server matches and ranks them.

import { redacted } from "./secrets.ts";
import { formsOf } from "./word-forms.ts";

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
  "actually add ahead anything cant continue currently didnt doesnt dont everything fine fix good great hello help hey hi instead know let lets " +
  "look looking looks maybe need needs ok okay please pls really seem seems something sorry sure thank thanks thing " +
  "things think try use used using want wants yeah yep yes";
const ignored = new Set(`${grammarWords} ${chatWords}`.split(" "));

interface Term {
  readonly word: string;
  /** The word just before it, with which an entry may write it as one. */
  readonly after: string | undefined;
  count: number;
  isAtEdge: boolean;
}

function isTelling(word: string): boolean {
  if (/[^ -~]/.test(word)) return true;
  return word.length > 1 && word.length <= maxWordLength && !ignored.has(word) && !/^\d\d$/.test(word);
}

/** The words of an identifier such as `max_retry_budget` or `parseHTTPHeader`. */
function partsOf(word: string): string[] {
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
    const parts = whole.length > maxWordLength ? [] : partsOf(whole);
    const words = [whole, ...parts].map((word) => word.toLowerCase()).filter(isTelling);
    const plain = parts.length === 0 ? words[0] : undefined;
    for (const word of words) {
      const term = terms.get(word) ?? { word, after: plain && previous, count: 0, isAtEdge: false };
      term.count++;
      term.isAtEdge ||= index < firstLineEnd || index >= lastLineStart;
      terms.set(word, term);
    }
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
  const forms = termsOf(prompt).flatMap(({ word, after }) => [
    ...formsOf(word),
    ...(after ? [after + word, `${after}_${word}`] : []),
  ]);
  return [...new Set(forms)].filter((form) => !ignored.has(form)).join(" ");
}

/** For a search with the Server's own threshold, which asks for just one word only when there are at most two. */
export function shortQuery(prompt: string): string {
  const best = termsOf(prompt).slice(0, 2);
  return best.map(({ word }) => word).join(" ");
}
