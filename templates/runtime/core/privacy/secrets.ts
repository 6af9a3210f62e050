// The secret filter, whose rules are in secrets.json. In a match of a rule, the first group that took part is the secret.
//
// JavaScript backtracks. To stay linear, a pattern bounds every repeated group, and leaves a repeated character unbounded
// only where the match can no longer fail, or where it cannot start again inside the same run.
// Whoever tunes a rule on a held-out vector moves that one to the tuning set, and writes a new one.

import { isArray, isObject } from "../base/json.ts";
import type { Json } from "../base/plan.ts";
import { keepEnds } from "../base/text.ts";
import { splitPrivate } from "./private-parts.ts";
import data from "./secrets.json";

export const redacted = "[REDACTED]";

const maxPrivateParts = 50;
/** Of longer parts only the newest is kept, or a few would fill the engine's memory. */
const longPartLength = 256_000;
/** A token shorter than this would match ordinary words. */
const minTokenLength = 8;

interface Pattern {
  readonly pattern: string;
  readonly ignoreCase?: boolean;
}

interface Rule extends Pattern {
  /** The names of harmless forms. */
  readonly unless: readonly string[];
  /** Set when a match can be of any length, across words. It is text that each match holds. */
  readonly marker?: string;
  /** A cheaper part that each match holds. Rules share it, so one scan spares most text several. */
  readonly needs?: string;
}

/** The start and end of a part of a text. */
type Span = readonly [number, number];

/** But for a rule with a marker, a match is at most this long, besides one word of any length. */
export const maxContext = 1500;

/** The letters of such a word. */
const wordLetter = /[!#-&(-+\--:=?-[\]-_a-~À-ÿ]/;

const rules: readonly Rule[] = data.rules;
const harmless = new Map(Object.entries<Pattern>(data.harmless));
const parts = new Map(Object.entries<string>(data.parts));

/** A pattern with each `{{part}}` written out. */
export function expand(pattern: string): string {
  return pattern.replace(/\{\{([a-z-]+)\}\}/g, (whole, name: string) => {
    const part = parts.get(name);
    return part === undefined ? whole : expand(part);
  });
}

const regExps = new Map<string, RegExp>();

/** Most prompts need few of the patterns, and each command compiles them anew. */
function compiled({ pattern, ignoreCase }: Pattern, given = ""): RegExp {
  const flags = ignoreCase ? `${given}i` : given;
  const regExp = regExps.get(`${flags}/${pattern}`) ?? new RegExp(expand(pattern), flags);
  regExps.set(`${flags}/${pattern}`, regExp);
  return regExp;
}

/** `matchAll` would compile a copy of the pattern. No rule matches an empty text. */
function* matchesOf(find: RegExp, text: string) {
  find.lastIndex = 0;
  for (let match = find.exec(text); match; match = find.exec(text)) yield match;
}

function hasForm(name: string, text: string): boolean {
  const form = harmless.get(name);
  return form !== undefined && compiled(form).test(text);
}

/**
 * Where secrets lie: in each match of each rule, the first group that took part, unless it has a harmless form.
 * Only the windows are searched, except by the rules that have a marker.
 */
function secretsIn(text: string, windows: readonly Span[]): Span[] {
  const found: Span[] = [];
  const met = new Map<string, boolean>();
  for (const rule of rules) {
    const { unless, marker, needs } = rule;
    if (marker && !text.includes(marker)) continue;
    if (needs) {
      const hint = compiled({ pattern: `{{${needs}}}` }, "i");
      const holds = met.get(needs) ?? windows.some((window) => hint.test(text.slice(...window)));
      met.set(needs, holds);
      if (!holds) continue;
    }
    for (const [from, to] of marker ? [[0, text.length] as const] : windows) {
      const part = text.slice(from, to);
      for (const match of matchesOf(compiled(rule, "dg"), part)) {
        const span = match.indices?.slice(1).find(Boolean);
        if (span && !unless.some((name) => hasForm(name, part.slice(...span))))
          found.push([from + span[0], from + span[1]]);
      }
    }
  }
  return found;
}

/** A part of the text with each secret replaced. Secrets that overlap or touch become one. */
function replaced(text: string, secrets: readonly Span[], [from, to]: Span): string {
  let result = "";
  let done = from - 1;
  for (const [start, end] of secrets.toSorted((a, b) => a[0] - b[0])) {
    if (end <= from || start >= to) continue;
    if (Math.max(start, from) > done) result += text.slice(Math.max(done, from), start) + redacted;
    done = Math.max(done, end);
  }
  return result + text.slice(Math.max(done, from), to);
}

export function redact(text: string): string {
  const whole = [0, text.length] as const;
  return replaced(text, secretsIn(text, [whole]), whole);
}

/** The word that a cut at this place would sever, as far as it lies in the window. */
function wordAt(text: string, place: number, [from, to]: Span): Span {
  let [start, end] = [place, place];
  while (start > from && wordLetter.test(text.charAt(start - 1))) start--;
  while (end < to && wordLetter.test(text.charAt(end))) end++;
  return [start, end];
}

/**
 * At most `limit` code points from both ends of a text, with no secret. The middle of a long text is not searched,
 * since that is slow in pcgen's engine. Each end is searched with a margin, so that a secret across the cut is found.
 */
export function redactEnds(subject: string, limit: number): string {
  const text = subject.trim();
  const margin = 2 * maxContext;
  if (text.length <= 2 * (limit + margin)) return keepEnds(redact(text), limit);
  const kept = keepEnds(text, limit);
  const headLength = [...kept].slice(0, Math.floor(limit / 2)).join("").length;
  const [headEnd, tailStart] = [headLength, text.length - (kept.length - headLength - 1)];
  const head = [0, headEnd + margin] as const;
  const tail = [tailStart - margin, text.length] as const;
  // A word that runs into the outer half of a margin cannot be judged, and counts as a secret.
  const severed = [wordAt(text, headEnd + maxContext, head), wordAt(text, tailStart - maxContext, tail)];
  const secrets = [...secretsIn(text, [head, tail]), ...severed];
  const ends = [replaced(text, secrets, [0, headEnd]), replaced(text, secrets, [tailStart, text.length])];
  return keepEnds(ends.join("\n"), limit);
}

/** The rules, and what may have any shape: the Server's own token, and what the user has marked as private. */
export class SecretFilter {
  readonly #token: string;
  #marked: string[] = [];

  constructor(authorization: string) {
    this.#token = authorization.slice(authorization.lastIndexOf(" ") + 1);
  }

  hideToken(text: string): string {
    return this.#token.length < minTokenLength ? text : text.replaceAll(this.#token, redacted);
  }

  /** Has these parts of a prompt hidden from now on, should the model repeat them. A short one could be any word. */
  addPrivate(parts: readonly string[]): void {
    const telling = parts.map((part) => part.trim()).filter(({ length }) => length >= minTokenLength);
    const marked = [...new Set([...this.#marked, ...telling])].slice(-maxPrivateParts);
    const long = marked.findLast(({ length }) => length > longPartLength);
    this.#marked = marked.filter((part) => part.length <= longPartLength || part === long);
  }

  #hideKnown(text: string): string {
    const { open } = splitPrivate(this.hideToken(text), () => redacted);
    return this.#marked.reduce((rest, part) => rest.replaceAll(part, redacted), open);
  }

  redact(text: string): string {
    return redact(this.#hideKnown(text));
  }

  redactEnds(text: string, limit: number): string {
    return redactEnds(this.#hideKnown(text), limit);
  }

  finds(text: string): boolean {
    return this.redact(text) !== text;
  }

  /** Redacts every string in a value. Its key counts as context, as in `{"password": "…"}`. */
  redactValue(value: Json, key = ""): Json {
    if (isArray(value)) return value.map((item) => this.redactValue(item, key));
    if (isObject(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([name, part]) => [this.redact(name), this.redactValue(part, name)]),
      );
    }
    if (typeof value !== "string") return value;
    const clean = this.redact(value);
    return clean === value && !/[\s"]/.test(value) && this.finds(`"${key}": "${value}"`) ? redacted : clean;
  }
}
