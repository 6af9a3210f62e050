// Whether a text holds what is to be erased. `Sought` in wording.py decides the same for the Server's database.

import { parseJson } from "../base/json.ts";

/** A pasted log may spell the text with JSON's escapes. */
const escapes = /(?:\\u[0-9a-fA-F]{4}|\\["\\/nrt])+/g;
const edge = "[A-Z0-9]";

/** Case and the encoding of an accent make no difference. Going through both cases makes "ß" an "SS". */
const fold = (text: string) => text.normalize("NFKC").toLowerCase().toUpperCase().normalize("NFKC");

/** Spacing makes no difference either. With `asWords`, "use npm" is not found in "misuse npmrc". */
export function holdsAny(texts: readonly string[], asWords: boolean): (text: string) => boolean {
  const sought = texts.flatMap((text) => {
    const words = fold(text).split(/\s+/).filter(Boolean);
    const phrase = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+");
    const bound = asWords ? `(?:(?<!${edge})|(?!${edge}))` : "";
    return words.length > 0 ? { words, pattern: new RegExp(bound + phrase + bound) } : [];
  });
  // pcgen's engine is slow with patterns, so a plain look comes first.
  const isIn = (folded: string) =>
    sought.some(({ words, pattern }) => words.every((word) => folded.includes(word)) && pattern.test(folded));
  return (text) =>
    isIn(fold(text)) ||
    (text.includes("\\") && isIn(fold(text.replace(escapes, (found) => String(parseJson(`"${found}"`))))));
}
