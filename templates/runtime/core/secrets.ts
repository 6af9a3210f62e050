import { isArray, isObject } from "./json.ts";
import type { Json } from "./plan.ts";
import data from "./secrets.json";

export const redacted = "[REDACTED]";

/** A token shorter than this would match ordinary words. */
const minTokenLength = 8;

interface Pattern {
  readonly pattern: string;
  readonly ignoreCase?: boolean;
}

interface Rule {
  readonly find: RegExp;
  readonly unless: readonly RegExp[];
}

let rules: readonly Rule[] | undefined;

function compileRules(): Rule[] {
  const compile = ({ pattern, ignoreCase }: Pattern, flags: string) =>
    new RegExp(pattern, ignoreCase ? `${flags}i` : flags);
  const harmless = Object.entries<Pattern>(data.harmless);
  return data.rules.map((rule: Pattern & { unless: string[] }) => ({
    find: compile(rule, "dg"),
    unless: harmless.filter(([name]) => rule.unless.includes(name)).map(([, form]) => compile(form, "")),
  }));
}

/** Where secrets lie: in each match of each rule, the first group that took part, unless it has a harmless form. */
function spans(text: string): [number, number][] {
  rules ??= compileRules();
  const found: [number, number][] = [];
  for (const { find, unless } of rules) {
    for (const match of text.matchAll(find)) {
      const span = match.indices?.slice(1).find(Boolean);
      if (span && !unless.some((form) => form.test(text.slice(...span)))) found.push(span);
    }
  }
  return found.sort((a, b) => a[0] - b[0]);
}

/** The text with each secret replaced. Secrets that overlap or touch become one. */
export function redact(text: string): string {
  let result = "";
  let done = -1;
  for (const [start, end] of spans(text)) {
    if (start > done) result += text.slice(Math.max(done, 0), start) + redacted;
    done = Math.max(done, end);
  }
  return result + text.slice(Math.max(done, 0));
}

/** The rules, and the Server's own token, which may have any shape. */
export class SecretFilter {
  readonly #token: string;

  constructor(authorization: string) {
    this.#token = authorization.slice(authorization.lastIndexOf(" ") + 1);
  }

  hideToken(text: string): string {
    return this.#token.length < minTokenLength ? text : text.replaceAll(this.#token, redacted);
  }

  redact(text: string): string {
    return redact(this.hideToken(text));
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
