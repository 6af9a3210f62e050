// Which languages a prompt is written in. One language's small word can be another's subject, so doubt means English.

import { has, type LanguageData, type Rules } from "./language-data.ts";
import { smallWords, weightOf, weights } from "./small-words.ts";

/** How far the first and the last line reach. What lies between them is mostly pasted. */
const edgeLength = 300;
/** Close languages share most small words, and a short prompt may not tell them apart. */
const maxEquals = 2;
/** An accent alone shows a language, but a small word shows it better. */
const accentEvidence = 0.875;
/** Small words of English that are common in other languages too. */
const notOnlyEnglish =
  /^(?:also|am|an|as|at|by|come|continue|do|er|even|for|had|has|have|he|her|im|in|is|me|my|no|of|ok|okay|on|over|perfect|so|to|under|um|want|was|we|will|ya)$/;
const scripts: { readonly [script: string]: RegExp } = {
  Cyrillic: /[Ѐ-ӿ]/,
  Greek: /[Ͱ-Ͽ]/,
  Hebrew: /[֐-׿]/,
  Arabic: /[؀-ۿ]/,
  Devanagari: /[ऀ-ॿ]/,
  Hangul: /[ㄱ-ㅣ가-힣]/,
  Han: /[々ぁ-ヿ一-鿿]/,
};
const foreignLetter = /[À-ÖØ-öø-\u1fff々ぁ-힣]/;
/** The letters that only some languages of their script have. */
const tellingLetters = /[À-ɏḀ-ỿъыэѐ-ӿآأإةكىيپچژگکی]/g;
/** Quotations, and what is joined as in a path, a flag or an identifier. */
const code = /`[^`]*`|"[^"]*"|(?<!\S)(?:-|\S{0,80}(?:[/\\_=@$#(]|[.:][a-z]))\S+/g;

export const isAscii = (text: string) => !foreignLetter.test(text);

export function scriptOf(word: string): string {
  return (!isAscii(word) && Object.keys(scripts).find((script) => scripts[script]?.test(word))) || "Latin";
}

/** The words that are written as prose, in lower case. In "the OS" and "os.path", "os" is none. */
export function proseOf(text: string): string[] {
  const words = text.replace(code, " ").match(/[A-Za-z\dÀ-ÖØ-öø-ԯא-תؠ-ٟٮ-ۓऀ-ॣḀ-\u1fff々ぁ-힣]+/g) ?? [];
  const isShouted = !/[a-z]/.test(text);
  return words.filter((word) => isShouted || !/^[A-Z]{2,}$|\d/.test(word)).map((word) => word.toLowerCase());
}

const isEnglish = (word: string) => smallWords.has(word) || weightOf(word) === weights.steering;
const isOnlyEnglish = (word: string) => smallWords.has(word) && !notOnlyEnglish.test(word);

/** The words of the prompt's first and last line, but for a line that is plainly English. */
export function doubtfulLines(prompt: string): string[][] {
  const lines = prompt.trim().split("\n");
  const edges = new Set([lines[0]?.slice(0, edgeLength) ?? "", lines.at(-1)?.slice(-edgeLength) ?? ""]);
  return [...edges].map(proseOf).filter((words) => {
    if (!words.every(isAscii)) return true;
    if (words.slice(0, 2).some(isOnlyEnglish) || words.filter(isOnlyEnglish).length * 4 >= words.length) return false;
    // Other languages borrow such words as "error" and "file", but not for most of a line.
    const known = words.filter((word) => smallWords.has(word) || weightOf(word) < weights.rare);
    return known.length < 3 || known.length * 2 < words.length;
  });
}

export interface Detected {
  /** The best first. */
  readonly languages: readonly Rules[];
  /** If not, the small words that English has too stay in the query. */
  readonly isSure: boolean;
}

/** What a word says for a language: 1 if it can only be that language's, less if it may be, and -1 if it cannot. */
function evidenceOf(word: string, rules: Rules, { english }: LanguageData): number {
  const isLatin = rules.script === "Latin";
  if (has(rules.small, word)) return isEnglish(word) || /^[a-z]$/.test(word) ? 0.25 : has(english, word) ? 0.5 : 1;
  if (has(rules.steering, word)) return isEnglish(word) ? 0 : isAscii(word) ? 0.5 : 1;
  if (isLatin && isEnglish(word)) return isOnlyEnglish(word) ? -1 : -0.25;
  const accents = word.match(tellingLetters);
  return accents ? (accents.every((letter) => rules.accents.includes(letter)) ? accentEvidence : -1) : 0;
}

interface Rated {
  readonly rules: Rules;
  readonly words: readonly string[];
  readonly score: number;
}

/** That takes a word which English lacks, and either more evidence or nothing but small words. */
function isSure({ rules, words, score }: Rated, data: LanguageData): boolean {
  const isOwn = (word: string) => evidenceOf(word, rules, data) >= 0.5 && !has(data.english, word);
  return words.some(isOwn) && (score >= 1.5 || words.every((word) => has(rules.small, word) || smallWords.has(word)));
}

const longEndings = ({ words, rules }: Rated) =>
  words.flatMap((word) => [3, 4, 5, 6].filter((n) => word.length > n + 2 && has(rules.typed, word.slice(-n)))).length;

/** The language of the words in one script. Undefined for English. */
export function detect(
  lines: readonly (readonly string[])[],
  script: string,
  data: LanguageData,
): Detected | undefined {
  const candidates = data.languages.filter((rules) => rules.script === script);
  // Chinese and Japanese share their letters, and have no words to count.
  if (script === "Han") return { languages: candidates, isSure: true };
  const rated = lines.flatMap((line) => {
    const words = [...new Set(line)].filter((word) => scriptOf(word) === script);
    const scoreOf = (rules: Rules) => words.reduce((sum, word) => sum + evidenceOf(word, rules, data), 0);
    return candidates.map((rules) => ({ rules, words, score: scoreOf(rules) }));
  });
  const [best] = rated.sort((a, b) => b.score - a.score);
  if (!best || (script === "Latin" && best.score < accentEvidence)) return undefined;
  const equals = rated.filter(({ score }) => score === best.score).sort((a, b) => longEndings(b) - longEndings(a));
  return { languages: [...new Set(equals.map(({ rules }) => rules))].slice(0, maxEquals), isSure: isSure(best, data) };
}
