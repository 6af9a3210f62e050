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

/** Undefined when the text is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Parses a file as an editor may have saved it: with a byte order mark, comments or trailing commas. */
export function parseJsonFile(text: string): Json | undefined {
  const bare = text.replace(/("(?:[^"\\]|\\.)*")|^\uFEFF|\/\/.*|\/\*[\s\S]*?\*\//g, "$1");
  return parseJson(bare.replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[}\]])/g, "$1"));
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
