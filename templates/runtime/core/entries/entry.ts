import type { Failure } from "../base/failure.ts";
import type { Json } from "../base/plan.ts";
import { byteLength, digestOf, oneLine } from "../base/text.ts";
import type { Fields } from "./stored-text.ts";

/** Under the Server's own cut, so that an entry reads the same from every route. */
const maxTextBytes = 1500;
/** The shortest window among embedders is about 128 tokens. */
const minRefusedBytes = 400;

/** One thing that the model is told. */
export interface Entry extends Fields {
  /** Such as "decision" or "experience". */
  readonly kind: string;
  /** One line, as the model is given it. */
  readonly text: string;
  /** The text as it was saved, without its fields. */
  readonly original?: string;
  /** Only Memory has these, which can be revised or forgotten. A Server may give no revision. */
  readonly id?: string | undefined;
  readonly revision?: number | undefined;
  /** The Scope that it lies in, when that is not the project's own. */
  readonly origin?: string | undefined;
  /** How the Server's prepared context cites it. */
  readonly citation?: Json | undefined;
  /** Such as "5 weeks old". It is set once, so that a line reads the same whenever it is written. */
  readonly age?: string | undefined;
  /** A briefing's rule or Handoff, to which all else gives way. */
  readonly isStanding?: boolean;
  /** What has become of the paths that it names, for its line. */
  readonly stale?: string | undefined;
  /** Only a Handoff has one. */
  readonly objective?: string;
}

/** Whether it is Memory of the project's own Scope, which the tools can change. */
export const isOwnMemory = ({ id, origin }: Entry) => id !== undefined && !origin;

/** Our own tags, and those that hosts wrap added context in. A host may write our own "<" as "&lt;". */
const frameTags = /(?:<|&lt;)(?=[\s/\p{Cf}]*(?:powercontext-recall|pcgen-preferences|system-reminder|hook_context))/giu;

export const escapeTags = (text: string, escaped = (_sign: string) => "‹") => text.replace(frameTags, escaped);

/** A Server's text as one line that cannot end its frame, or pass for another entry. */
export function entryText(text: string, maxBytes = maxTextBytes): string {
  const line = oneLine(text, maxBytes);
  if (line.length * 3 <= maxBytes || byteLength(line) <= maxBytes) return escapeTags(line);
  let left = maxBytes - byteLength("…");
  const kept = [...line].filter((letter) => {
    left -= letter < "\x80" ? 1 : letter < "\u0800" ? 2 : letter.length + 2;
    return left >= 0;
  });
  return escapeTags(`${kept.join("")}…`);
}

/** What `pcgen memory erase` leaves in place of a prompt or a Handoff, whose number the Server still needs. */
export const erasedText = "[erased]";

/** The Server gives a bare 500 when its embedder refuses a text, as many do with a long one. */
export function lengthAdvice({ answer }: Failure, text: string): string | undefined {
  const bytes = byteLength(text);
  if (answer?.status !== 500 || bytes < minRefusedBytes) return undefined;
  return `the Server failed on this text of ${bytes} bytes, which may be more than its embedder takes`;
}

/** Texts with the same words count as one entry, whatever their spacing. */
export const wordsOf = (text: string) => text.normalize().replace(/\s+/g, " ").trim();

/** Outside words inside an entry's brackets. */
export const label = (text: string, limit = 64) =>
  oneLine(text, limit)
    .replaceAll("[", "(")
    .replaceAll("]", ")")
    .replace(/<|&lt;/gi, "‹");

export const limitOf = (paths: readonly string[]) => label(paths.join(" "), 200);

export const keyFor = (limit: string | undefined, text: string) => (limit ? `${digestOf(limit)} ${text}` : text);

/** What a conversation knows an entry by. Its line shows all of that, so it can be read back. */
export const keyOf = ({ paths, text }: Entry) => keyFor(paths && limitOf(paths), text);

/** The first entry with each key. */
export function distinct(entries: readonly Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter((entry) => !seen.has(keyOf(entry)) && seen.add(keyOf(entry)));
}
