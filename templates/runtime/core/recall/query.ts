// From a prompt to the words that the Server is asked for. The Server matches and ranks them.

import { redacted } from "../privacy/secrets.ts";
import type { Language } from "./language.ts";
import { smallWords, weightOf, weights } from "./small-words.ts";
import { stemsOf } from "./word-forms.ts";

const maxTerms = 24;
/** A longer word is a digest or an encoded value, unless it is a phrase in a script without spaces. */
const maxWordLength = 60;
/** How far the first and the last line reach. People put their question before or after what they paste. */
const edgeLength = 300;

/** What a host puts in place of an image or a paste, a time, and an item of the last answer such as "finding #2". */
const noSubject = /\[(?:Image|Pasted)\b[^\]\n]{0,400}\]|\b\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\w{1,20} (?=#\d\d?\b)/g;
/** Signs that a prompt's subject lies in an earlier turn. */
const pointers =
  /\b(?:(?<!\bis )it|that|this|them|those|these|ones?|again|same|other|both|two|still|just|left|\d\d?[abc]?)\b|^\W*(?:ok|okay|yes|yeah|yep|yup|no|nope|sure|hmm+)\b/i;
/** With more subjects than this, a prompt stands by itself. */
const maxSubjectsOfReply = 3;

interface Term {
  readonly word: string;
  /** It and a neighbour as an entry may write them: "manpage", "page_size" or "logout". */
  readonly compounds: string[];
  count: number;
  isAtEdge: boolean;
  /** It is in backticks or before a file's ending, so it names something however plain it is. */
  isCode: boolean;
}

function isTelling(word: string): boolean {
  if (/[^ -~]/.test(word)) return true;
  return word.length > 1 && word.length <= maxWordLength && !smallWords.has(word) && !/^\d\d$/.test(word);
}

/** The words of an identifier such as `max_retry_budget` or `parseHTTPHeader`. */
function wordsInside(word: string): string[] {
  if (/^(?:[A-Za-z]|\d+)[a-z]*$/.test(word)) return [];
  const parts = word.match(/\p{Lu}?\p{Ll}[\p{Ll}\p{M}\d]*|\p{Lu}[\p{Lu}\d]*(?!\p{Ll})|[\p{Lo}\p{Lm}\p{M}]+/gu) ?? [];
  return parts.filter((part) => part !== word);
}

/** The prompt's most telling words, the best first. */
function termsOf(text: string, language: Language): Term[] {
  const firstLineEnd = Math.min(edgeLength, `${text}\n`.indexOf("\n"));
  const lastLineStart = Math.max(text.length - edgeLength, text.lastIndexOf("\n"));
  const terms = new Map<string, Term>();
  let previous: string | undefined;
  for (const { 0: found, index } of text.matchAll(/[\p{L}\p{N}\p{M}_]+(?:['’]\p{L}+)?/gu)) {
    const whole = found.replace(/^\w+n['’]t$|['’](?:s|re|ve|ll|d|m)$/i, "");
    const end = index + found.length;
    const parts = whole.length > maxWordLength ? [] : wordsInside(whole);
    // A capital in mid-sentence marks a name, such as Go or Make.
    const isName = /^[A-Z][a-z]+$/.test(whole) && /\b[a-z]+ $/.test(text.slice(Math.max(0, index - 30), index));
    const words = [whole, ...parts]
      .map((word) => word.toLowerCase())
      .filter((word) => !language.isSmall(word) && (isName || isTelling(word)));
    const plain = parts.length === 0 ? words[0] : undefined;
    for (const word of words) {
      const term = terms.get(word) ?? {
        word,
        compounds: plain && previous ? [previous + word, `${previous}_${word}`] : [],
        count: 0,
        isAtEdge: false,
        isCode: false,
      };
      term.count++;
      term.isAtEdge ||= index < firstLineEnd || index >= lastLineStart;
      term.isCode ||= parts.length === 0 && /^(?:`|\.[a-z]{1,4}\b)/.test(text.slice(end, end + 6));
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

/** One telling word of a prompt. */
export interface Word {
  /** The word first, and then its other forms. */
  readonly forms: readonly string[];
  /** One of `weights`. */
  readonly weight: number;
}

export interface Query {
  /** Without secrets. */
  readonly prompt: string;
  /** The best first. */
  readonly words: readonly Word[];
  /** It is short and points to an earlier turn, as "ok, push it" does. */
  readonly isReply: boolean;
}

export const isSubject = ({ weight }: Word) => weight > weights.steering;

export function queryFor(prompt: string, language: Language): Query {
  // The Server takes a run of kana as one word, and hiragana are mostly grammar.
  const text = prompt
    .normalize()
    .replaceAll(redacted, " ")
    .replace(noSubject, " ")
    .replace(/[ぁ-ゟ]/g, " ")
    .trim();
  const words = termsOf(text, language).map(({ word, compounds, isCode }) => ({
    forms: smallWords.has(word)
      ? [word]
      : [...language.formsOf(word), ...compounds].filter((form) => !smallWords.has(form)),
    weight: Math.max(language.isSteering(word) ? weights.steering : weightOf(word), isCode ? weights.common : 0),
  }));
  return { prompt, words, isReply: words.filter(isSubject).length <= maxSubjectsOfReply && pointers.test(prompt) };
}

/** A prompt such as "yes, go ahead", "show me the diff" or "fix this error", which has no subject of its own. */
export function isFollowUp({ words, isReply }: Query): boolean {
  const [first, second] = words.filter(isSubject);
  return !first || (isReply && !second && first.weight < weights.rare);
}

/** For a search that takes an entry with any one of the words. When too long, it loses the worst words' rarer forms. */
export function wideQuery({ words }: Query, limit: number): string {
  const forms = [...words.map(({ forms }) => forms[0]), ...words.flatMap(({ forms }) => forms)];
  const whole = [...new Set(forms)].join(" ");
  return whole.length > limit
    ? whole.slice(0, Math.max(0, whole.lastIndexOf(" ", limit)) || limit).toWellFormed()
    : whole;
}

/** For a search with the Server's own threshold, which asks for just one word only when there are at most two. */
export function shortQuery({ words }: Query): string {
  const best = words.toSorted((a, b) => b.weight - a.weight).slice(0, 2);
  return best.map(({ forms }) => forms[0]).join(" ");
}
