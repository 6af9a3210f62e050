// Cutting text to a size in UTF-8, never inside a character. Remove secrets first: half of one is not recognised.

import { byteLength } from "../core/base/text.ts";

/** The first characters that fit. pcgen's engine has no decoder with which to cut the bytes themselves. */
function fitting(characters: string[], limit: number): string[] {
  let left = limit;
  const over = characters.findIndex((character) => {
    const code = character.codePointAt(0) ?? 0;
    left -= code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    return left < 0;
  });
  return over < 0 ? characters : characters.slice(0, over);
}

export function firstBytes(text: string, limit: number): string {
  if (limit <= 0) return "";
  return fitting([...text.slice(0, limit + 1).toWellFormed()], limit).join("");
}

export function lastBytes(text: string, limit: number): string {
  if (limit <= 0) return "";
  const characters = [...text.slice(-limit - 1).toWellFormed()];
  return fitting(characters.reverse(), limit).reverse().join("");
}

/** The whole lines that fit at the end, or the end of the last line when even that is too long. */
export function newestLines(text: string, limit: number): string {
  if (byteLength(text) <= limit) return text;
  const end = lastBytes(text, limit);
  if (text[text.length - end.length - 1] === "\n") return end;
  return end.slice(end.indexOf("\n") + 1) || end;
}
