// Which of a model's lessons are borne out by the typed words.

import { isArray, member, numberAt, stringAt } from "../core/base/json.ts";
import type { Json } from "../core/base/plan.ts";
import { byteLength, invisibleText, oneLine } from "../core/base/text.ts";
import type { Lesson } from "../core/lessons/lessons.ts";
import { redacted, type SecretFilter } from "../core/privacy/secrets.ts";
import { listIn, maxLessons } from "./request.ts";

/** One lesson must fit into what a conversation is given. */
const maxTextBytes = 500;
const maxWhenLength = 200;
const maxQuoteLength = 240;
/** Less, such as "no" or "use", is in any conversation. */
const minQuoteBytes = 5;
const numberWords = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

export interface Draft extends Pick<Lesson, "text" | "kind" | "about" | "when"> {
  /** As it was typed, whatever the model made of its case and punctuation. */
  readonly quote: string;
  /** Which prompt has the quote. */
  readonly prompt: number;
}

/** Each letter of a script without spaces is a word. */
const word =
  /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]|(?:(?![\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}\p{M}])+/gu;
export const wordsIn = (text: string): string[] => text.normalize("NFKC").toLowerCase().match(word) ?? [];

/** The stretch of a prompt that has these words, whole and in this order. */
function stretchOf(prompt: string, quote: string): string | undefined {
  const [sought, text] = [wordsIn(quote), prompt.normalize("NFKC")];
  if (byteLength(sought.join("")) < minQuoteBytes) return undefined;
  const found = [...text.matchAll(word)];
  const start = found.findIndex((_, at) => sought.every((one, i) => found[at + i]?.[0].toLowerCase() === one));
  const [first, last] = [found[start], found[start + sought.length - 1]];
  return first && last && text.slice(first.index, last.index + last[0].length);
}

/** A number, an address or a path. A model that has made one up has said more than the person did. */
const particular = /\d+|[\w-]+:\/\/[!-~]+|(?:^|\s)(?:~|\.\.?)?\/[\w./-]+|[\w./-]+\/[\w-]+\.\w+/g;

export const isHarmless = (text: string, secrets: SecretFilter) =>
  !invisibleText.test(text) && !text.includes(redacted) && !secrets.finds(text);

/** Some models give a list. */
export function triggersIn(item: Json | undefined): string {
  const given = member(item, "when");
  return oneLine(isArray(given) ? given.join(", ") : (stringAt(item, "when") ?? ""), maxWhenLength);
}

function draftOf(item: Json, prompts: readonly string[], secrets: SecretFilter): Draft | undefined {
  const [said = "", quoted = ""] = [stringAt(item, "text"), stringAt(item, "quote")];
  const [text, when] = [oneLine(said, Infinity), triggersIn(item)];
  if (wordsIn(text).length < 2 || byteLength(text) > maxTextBytes) return undefined;
  if (!isHarmless(`${text}\n${when}`, secrets)) return undefined;
  const words = wordsIn(prompts.join("\n"));
  const typed = [...words, ...numberWords.flatMap((one, number) => (words.includes(one) ? number : []))].join(" ");
  if (text.match(particular)?.some((one) => !typed.includes(wordsIn(one).join(" ")))) return undefined;
  // Models miscount, so the quote decides.
  for (const prompt of [numberAt(item, "prompt") ?? -1, ...prompts.keys()]) {
    const quote = stretchOf(prompts[prompt] ?? "", quoted);
    if (!quote) continue;
    const kind = stringAt(item, "kind") === "constraint" ? "constraint" : "decision";
    const about = stringAt(item, "about") === "person" ? "person" : "project";
    return { text, when, kind, about, prompt, quote: oneLine(quote, maxQuoteLength) };
  }
  return undefined;
}

/** `offered` counts the lessons before the checks. Undefined for an answer that is rubbish. */
export function checked(answer: string, prompts: readonly string[], secrets: SecretFilter) {
  const list = listIn(answer, "lessons");
  const drafts = list?.slice(0, maxLessons).flatMap((item) => draftOf(item, prompts, secrets) ?? []) ?? [];
  return list && { offered: list.length, drafts };
}
