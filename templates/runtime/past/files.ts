// The hosts' files and databases, read a page at a time. internal/engine/rows.go and database.go do the reading.

import { isArray, stringAt } from "../core/base/json.ts";
import { isAbsolute } from "../core/base/paths.ts";
import type { Json, JsonObject } from "../core/base/plan.ts";
import { call, EngineError } from "../engine/calls.ts";
import { home, variable } from "../engine/models/places.ts";
import type { OnDamage } from "./source.ts";

/** The lines that hold all of `with` and none of `without`, and of each the `fields`, which are dotted paths. */
export interface Pick {
  readonly with: readonly string[];
  readonly without?: readonly string[];
  readonly fields: readonly string[];
}

interface Page {
  readonly rows: JsonObject[];
  readonly next: number;
  readonly damaged: number;
}

export const inHome = (path: string) => `${home()}/${path}`;

/** The folder that a variable names, or else one in the home. */
export const folderOf = (name: string, usual: string) => (isAbsolute(variable(name)) ? variable(name) : inHome(usual));

export const filesBelow = (folder: string, suffix: string, depth: number) =>
  call<{ path: string; mtimeMs: number }[]>("findFiles", { folder, suffix, depth });

function* paged(operation: string, input: object, onDamage: OnDamage): Generator<JsonObject, undefined> {
  try {
    for (let from = 0; ; ) {
      const { rows, next, damaged } = call<Page>(operation, { ...input, from });
      onDamage(damaged);
      yield* rows;
      if (next === 0) return;
      from = next;
    }
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    onDamage(1);
  }
}

export const rowsIn = (path: string, picks: readonly Pick[], onDamage: OnDamage) =>
  paged("pickRows", { path, picks }, onDamage);

export const firstRowIn = (path: string, pick: Pick, onDamage: OnDamage) =>
  paged("pickRows", { path, picks: [pick], limit: 1 }, onDamage).next().value;

/** The query selects one JSON object for each row. */
export const selected = (path: string, query: string, args: readonly string[], onDamage: OnDamage) =>
  paged("queryRows", { path, query, args }, onDamage);

/** The text of a message's content, which is a text or a list of parts. */
export function textIn(content: Json | undefined): string {
  if (typeof content === "string") return content;
  return (isArray(content) ? content : []).flatMap((part) => stringAt(part, "text") ?? []).join("\n");
}
