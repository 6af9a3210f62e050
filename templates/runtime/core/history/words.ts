// Which words of a search a prompt holds. The Server cannot search prompts, so this is a plain filter, and ranks nothing.

import { oneLine } from "../base/text.ts";
import { smallWords } from "../recall/small-words.ts";
import { formsOf } from "../recall/word-forms.ts";

const maxWords = 16;
/** A form this short counts only as a whole word, or "ui" would be found in "build". */
const short = /^[a-z\d]{1,3}$/;
const edges = /^[\p{P}`]+|[\p{P}`]+$/gu;

/** Gives where a text in lower case holds the word, or -1. */
function testFor(word: string): (text: string) => number {
  const forms = [...new Set(formsOf(word))];
  const long = forms.filter((form) => !short.test(form));
  const parts = long.filter((form) => !long.some((other) => other !== form && form.includes(other)));
  const wholes = forms.filter((form) => short.test(form)).map((form) => ({ form, whole: new RegExp(`\\b${form}\\b`) }));
  return (text) => {
    // pcgen's engine is slow with patterns, so a plain look comes first.
    const found = wholes.find(({ form, whole }) => text.includes(form) && whole.test(text));
    if (found) return text.search(found.whole);
    const part = parts.find((form) => text.includes(form));
    return part ? text.indexOf(part) : -1;
  };
}

const plain = (text: string) => text.normalize().toLowerCase();

export class Words {
  readonly #tests: ((text: string) => number)[];

  /** A whole question will do, since its small words are left out. */
  constructor(query: string) {
    const typed = plain(query).split(/[\s,，、]+/);
    const all = [...new Set(typed.map((word) => (/^\w+#$/.test(word) ? word : word.replace(edges, ""))))].filter(
      Boolean,
    );
    const telling = all.filter((word) => !smallWords.has(word.replace(/['’]/g, "")));
    const words = telling.length > 0 ? telling : all.length > 0 ? all : typed.filter(Boolean);
    this.#tests = words.slice(0, maxWords).map(testFor);
  }

  get count(): number {
    return this.#tests.length;
  }

  /** The numbers of the words that the text holds, in any of their forms. */
  heldBy(text: string): number[] {
    const lower = this.count > 0 ? plain(text) : "";
    return this.#tests.flatMap((test, number) => (test(lower) < 0 ? [] : number));
  }

  /** One line of the text, which starts shortly before the first word if that would not show otherwise. */
  excerpt(text: string, limit: number): string {
    const whole = text.normalize();
    const places = this.#tests.map((test) => test(whole.toLowerCase())).filter((place) => place >= 0);
    const first = whole.length > limit && places.length > 0 ? Math.min(...places) : 0;
    const start = first > limit * 0.7 ? first - Math.floor(limit / 4) : 0;
    return oneLine((start > 0 ? "…" : "") + whole.slice(start, start + 8 * limit).toWellFormed(), limit);
  }
}
