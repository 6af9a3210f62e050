import type { Json, JsonObject } from "./plan.ts";

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isArray(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

/** The value at a path of own properties, so that a name like `constructor` finds nothing. */
export function member(value: Json | undefined, ...path: readonly string[]): Json | undefined {
  let found = value;
  for (const name of path) found = isObject(found) && Object.hasOwn(found, name) ? found[name] : undefined;
  return found;
}

export function stringAt(value: Json | undefined, name: string): string | undefined {
  const found = member(value, name);
  return typeof found === "string" ? found : undefined;
}

export function numberAt(value: Json | undefined, name: string): number | undefined {
  const found = member(value, name);
  return typeof found === "number" ? found : undefined;
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Blanks out what an editor may add to JSON: a byte order mark, comments and trailing commas. No place moves. */
export function strictJson(text: string): string {
  const blank = (found: string, string?: string) => string ?? found.replace(/./g, " ");
  return text
    .replace(/("(?:[^"\\]|\\.)*")|^\uFEFF|\/\/.*|\/\*[\s\S]*?\*\//g, blank)
    .replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[}\]])/g, blank);
}

/** Parses a file as an editor may have saved it. */
export function parseJsonFile(text: string): Json | undefined {
  return parseJson(text) ?? parseJson(strictJson(text));
}

/** The same text for equal values, whatever the order of their keys. */
export function canonical(value: Json): string {
  return JSON.stringify(value, (_, part: Json) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

export function nestsDeeperThan(value: Json, limit: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return limit === 0 || Object.values(value).some((part) => nestsDeeperThan(part, limit - 1));
}
