// The forms of a word in a language other than English. A form that is no word matches nothing, so they can be rough.

import { has, type Rules } from "./language-data.ts";

const longestEnding = 9;
const maxStackedEndings = 3;
const maxSpellings = 10;
/** A changed stem, a prefix and a guessed accent are each tried with only this many of the commonest endings. */
const fewEndings = 7;
const finalVowel = /[aeiouyáéíóúàèãåäöаеиоуыюяії]$/;
/** A letter of these scripts is a syllable or leaves out the vowel, so their stems are shorter. */
const shortestStems: { readonly [script: string]: number } = { Hangul: 1, Devanagari: 2 };

const split = (list: string) => list.split(" ").filter(Boolean);

/** A way to write a word, and its rank. The lower, the likelier. */
type Ranked = readonly [text: string, rank: number];

export class Inflection {
  readonly #rules: Rules;
  readonly #endings: string[];
  readonly #derived: string[];
  readonly #prefixes: string[];
  readonly #changes: (readonly [RegExp, string])[];
  readonly #accents: (readonly [accented: string, plain: string])[];
  readonly #never: RegExp | undefined;
  readonly #misspelt: RegExp | undefined;
  readonly #shortestStem: number;

  constructor(rules: Rules) {
    this.#rules = rules;
    this.#endings = split(rules.endings).map((ending) => (ending === "-" ? "" : ending));
    this.#derived = split(rules.derived);
    this.#prefixes = split(rules.prefixes);
    this.#changes = split(rules.changes).map((change) => {
      const at = change.lastIndexOf(">");
      return [new RegExp(change.slice(0, at)), change.slice(at + 1)];
    });
    this.#accents = split(rules.accents).flatMap((pair) => (pair[1] ? [[pair.slice(0, 1), pair.slice(1)]] : []));
    this.#never = rules.never ? new RegExp(rules.never) : undefined;
    this.#misspelt = rules.misspelt ? new RegExp(rules.misspelt) : undefined;
    this.#shortestStem = shortestStems[rules.script] ?? 3;
  }

  /** The likeliest first. `mayLackAccents` also guesses where the word has them. */
  formsOf(word: string, mayLackAccents: boolean): string[] {
    const forms: Ranked[] = [];
    const add = (prefix: string, stem: string, endings: readonly string[], rank: number, step: number) => {
      const fitting = endings.filter((ending) => !this.#never?.test(`${prefix}<${stem}>${ending}`));
      for (const [i, ending] of fitting.entries()) forms.push([prefix + stem + ending, rank + i * step]);
    };
    const { stacked } = this.#rules;
    // Where endings agree with the stem's vowels, only about one in three of them fits.
    const few = this.#endings.slice(0, stacked ? 3 * fewEndings : fewEndings);
    for (const base of [word, ...this.#withoutPrefix(word)]) {
      const stems = this.#stemsOf(base);
      for (const [n, stem] of stems.entries()) {
        const fromRoot = stems.length - 1 - n;
        add("", stem, this.#endings, 0, 1);
        if (fromRoot === 0 || (fromRoot === 1 && stem !== base)) add("", stem, this.#derived, 1 + 2 * fromRoot, 0.5);
        for (const [i, prefix] of this.#prefixes.entries()) add(prefix, stem, few, 1 + i, 1.5);
        for (const [pattern, text] of this.#changes) {
          if (!pattern.test(stem)) continue;
          const changed = stem.replace(pattern, text);
          add("", changed, few, 1, 1);
          if (fromRoot === 0) add("", changed, this.#derived, 3, 0.5);
        }
        const spellings = n < 2 || stacked ? this.#spellingsOf(stem, mayLackAccents) : [];
        for (const [i, spelling] of spellings.entries()) add("", spelling, [base.slice(stem.length), ...few], 3 + i, 2);
      }
    }
    return forms.sort((a, b) => a[1] - b[1]).map(([text]) => text);
  }

  #withoutPrefix(word: string): string[] {
    const fitting = this.#prefixes.filter((prefix) => word.startsWith(prefix) && word.length > prefix.length + 2);
    const longest = fitting.sort((a, b) => b.length - a.length)[0];
    return longest ? [word.slice(longest.length)] : [];
  }

  /** The word without each ending that it may have, the longest stem first. */
  #cut(word: string): string[] {
    const stems: string[] = [];
    for (let at = word.length - 1; at >= Math.max(this.#shortestStem, word.length - longestEnding); at--) {
      if (has(this.#rules.typed, word.slice(at))) stems.push(word.slice(0, at));
    }
    return stems;
  }

  /** The shortest is last. Nothing tells which is the true one, so there are a few. */
  #stemsOf(word: string): string[] {
    let stems = this.#cut(word);
    if (this.#rules.stacked) {
      for (let n = 1; n < maxStackedEndings; n++) {
        const deeper = stems.flatMap((stem) => this.#cut(stem)).filter((stem) => stem.length > this.#shortestStem);
        stems = [...new Set([...stems, ...deeper])];
      }
      return [word, ...stems.sort((a, b) => b.length - a.length).slice(-4)];
    }
    const isInflected = stems[0]?.length === word.length - 1 && finalVowel.test(word);
    return [...(isInflected ? [] : [word]), ...stems.slice(0, 1), ...stems.slice(1).slice(-2)];
  }

  /** Without its accents, or else with one or two, or with one on every letter of a kind. */
  #spellingsOf(stem: string, mayLackAccents: boolean): string[] {
    const plain = this.#accents.reduce((text, [accented, letters]) => text.replaceAll(accented, letters), stem);
    if (plain !== stem) return [plain];
    if (!mayLackAccents) return [];
    const withOne = (text: string) =>
      this.#accents.flatMap(([accented, letters]) =>
        [...text.matchAll(new RegExp(letters, "g"))].map(
          ({ index }) => text.slice(0, index) + accented + text.slice(index + letters.length),
        ),
      );
    const withAll = (text: string) => this.#accents.map(([accented, letters]) => text.replaceAll(letters, accented));
    const spellings = new Set([...withOne(stem), ...withAll(stem), ...withAll(stem).flatMap(withAll)]);
    return [...spellings].filter((one) => one !== stem && !this.#misspelt?.test(one)).slice(0, maxSpellings);
  }
}
