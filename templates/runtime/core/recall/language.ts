// What a prompt's language says of its words.

import type { Port } from "../base/port.ts";
import { type Detected, detect, doubtfulLines, isAscii, proseOf, scriptOf } from "./detection.ts";
import { Inflection } from "./inflection.ts";
import { has, type LanguageData, languageData, type Rules } from "./language-data.ts";
import { formsOf } from "./word-forms.ts";

export interface Language {
  /** Whether a word in lower case tells nothing of a subject. English ones are left out in every language. */
  isSmall(word: string): boolean;
  /** Whether it only steers the conversation, as "option" and "undo" do in English. */
  isSteering(word: string): boolean;
  /** A word in lower case, first, and then the other forms in which an entry may have it. */
  formsOf(word: string): readonly string[];
}

export const english: Language = { isSmall: () => false, isSteering: () => false, formsOf };

/** Each form adds to the Server's time, so a long prompt's words get fewer. */
const formsOfPrompt = 300;
const [minForms, maxForms] = [12, 64];
const longestHanWord = 6;
const maxWordLength = 40;

/** Whether a run of Chinese or Japanese letters is all made of small words. */
function isSmallRun(run: string, small: string): boolean {
  const ends = new Set([0]);
  for (const start of ends) {
    for (let end = start + 1; end <= Math.min(run.length, start + longestHanWord); end++) {
      if (has(small, run.slice(start, end))) ends.add(end);
    }
  }
  return ends.has(run.length);
}

/** Each script of a prompt has a language of its own, as when Russian prose names English identifiers. */
class Mixed implements Language {
  readonly #prompt: string;
  readonly #data: LanguageData;
  readonly #lines: readonly string[][];
  readonly #detected = new Map<string, Detected | undefined>();
  readonly #inflections = new Map<Rules, Inflection>();
  readonly #forms = new Map<string, readonly string[]>();
  #proseWords: ReadonlySet<string> | undefined;
  #limit: number | undefined;

  constructor(prompt: string, lines: readonly string[][], data: LanguageData) {
    this.#prompt = prompt;
    this.#data = data;
    this.#lines = lines;
  }

  get #prose(): ReadonlySet<string> {
    this.#proseWords ??= new Set(proseOf(this.#prompt));
    return this.#proseWords;
  }

  #languageOf(word: string): Detected | undefined {
    const script = scriptOf(word);
    if (!this.#detected.has(script)) {
      this.#detected.set(script, detect(script === "Latin" ? this.#lines : [[...this.#prose]], script, this.#data));
    }
    return this.#detected.get(script);
  }

  isSmall(word: string): boolean {
    const { languages, isSure } = this.#languageOf(word) ?? {};
    if (!languages?.[0]) return false;
    // The query has the parts of "l'index" and "API'yi" too.
    if (/[a-z]['’]/.test(word)) return true;
    if (isAscii(word) && (!this.#prose.has(word) || (!isSure && has(this.#data.english, word)))) return false;
    if (languages[0].script === "Han") return isSmallRun(word, languages.map(({ small }) => small).join(""));
    return languages.some((rules) => has(rules.small, word) || this.#isSmallWithEnding(word, rules));
  }

  #isSmallWithEnding(word: string, { script, small, typed, stacked }: Rules): boolean {
    if (stacked) return has(typed, word) && new RegExp(`['’]${word}(?![a-zıü])`).test(this.#prompt);
    if (script === "Arabic") return has(small, word.replace(/[ً-ْ]/g, "").replace(/^و/, ""));
    return (
      script === "Hangul" &&
      [...word].some((_, at) => at > 1 && has(small, word.slice(0, at)) && has(typed, word.slice(at)))
    );
  }

  isSteering(word: string): boolean {
    const languages = this.#languageOf(word)?.languages ?? [];
    // Another long ending makes another word, as "Prüfung" is beside "prüfen".
    const isClose = (form: string) => form.startsWith(word.slice(0, -2)) || word.includes(form.slice(0, -1));
    return languages.some(({ steering }) => this.formsOf(word).some((form) => isClose(form) && has(steering, form)));
  }

  formsOf(word: string): readonly string[] {
    const forms = this.#forms.get(word) ?? this.#inflect(word);
    this.#forms.set(word, forms);
    return forms;
  }

  #inflect(word: string): readonly string[] {
    const languages = this.#languageOf(word)?.languages.filter(({ endings }) => endings) ?? [];
    if (languages.length === 0 || word.length > maxWordLength || /[\d_]/.test(word)) return formsOf(word);
    const lists = languages.map((rules) => {
      const inflection = this.#inflections.get(rules) ?? new Inflection(rules);
      this.#inflections.set(rules, inflection);
      const forms = inflection.formsOf(word, rules.script === "Latin" && isAscii(this.#prompt));
      return [...new Set(forms)].filter((form) => !has(rules.small, form));
    });
    const inTurn = lists
      .flatMap((forms) => forms.map((form, rank) => ({ form, rank })))
      .sort((a, b) => a.rank - b.rank);
    this.#limit ??= formsOfPrompt / [...this.#prose].filter((one) => one.length > 1 && !this.isSmall(one)).length;
    const best = [...new Set(inTurn.map(({ form }) => form))].slice(
      0,
      Math.min(maxForms, Math.max(minForms, this.#limit)),
    );
    // Programmers mix English words into every language.
    return [...new Set([word, ...best, ...formsOf(word)])];
  }
}

/** It reads the languages' data only for a prompt that is not plainly English, and is English without that data. */
export async function languageOf(port: Port, text: string): Promise<Language> {
  const prompt = isAscii(text) ? text : text.normalize();
  const lines = doubtfulLines(prompt);
  const data = (lines.length > 0 || !isAscii(prompt)) && (await languageData(port));
  return data ? new Mixed(prompt, lines, data) : english;
}
