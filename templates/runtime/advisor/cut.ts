// Cutting text to a size in UTF-8, never inside a character. Remove secrets first: half of one is not recognised.

import { byteLength } from "../core/base/text.ts";

const isContinuation = (byte: number | undefined) => byte !== undefined && (byte & 0xc0) === 0x80;
const decode = (bytes: Uint8Array) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

export function firstBytes(text: string, limit: number): string {
  if (limit <= 0) return "";
  const bytes = new TextEncoder().encode(text.slice(0, limit + 1));
  let end = limit;
  while (isContinuation(bytes[end])) end--;
  return decode(bytes.subarray(0, end));
}

export function lastBytes(text: string, limit: number): string {
  if (limit <= 0) return "";
  const bytes = new TextEncoder().encode(text.slice(-limit - 1));
  let start = Math.max(bytes.length - limit, 0);
  while (isContinuation(bytes[start])) start++;
  return decode(bytes.subarray(start));
}

/** The whole lines that fit at the end, or the end of the last line when even that is too long. */
export function newestLines(text: string, limit: number): string {
  if (byteLength(text) <= limit) return text;
  const end = lastBytes(text, limit);
  if (text[text.length - end.length - 1] === "\n") return end;
  return end.slice(end.indexOf("\n") + 1) || end;
}
