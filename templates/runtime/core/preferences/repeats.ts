// A model that was given the preferences may quote one in what goes to the Server.

import { byteLength } from "../base/text.ts";
import type { Preference } from "./markdown.ts";

/** A shorter one, such as "Use pnpm", could be anybody's words. */
const minTelling = 16;
const between = /[\s!-/:-@[-`{-~。]+/;

/** For each preference that the text may hold, what finds it in any letter case, spacing and punctuation. */
function patternsIn(list: readonly Preference[], text: string): RegExp[] {
  const telling = list.flatMap(({ own }) => own.split("\n")).filter((line) => byteLength(line.trim()) >= minTelling);
  const lower = telling.length > 0 ? text.toLowerCase() : "";
  return telling
    .map((line) => line.toLowerCase().split(between).filter(Boolean))
    .filter((words) => words.length > 0 && words.every((word) => lower.includes(word)))
    .map((words) => new RegExp(words.join(between.source), "gi"));
}

export const withoutPreferences = (list: readonly Preference[], text: string) =>
  patternsIn(list, text).reduce((rest, pattern) => rest.replace(pattern, " "), text);
