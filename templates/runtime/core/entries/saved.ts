// An entry as the Server holds it, with what a change to it needs.

import type { Json, JsonObject, Lookup } from "../base/plan.ts";
import { numberIn, stringIn, valueIn } from "../server/lookup.ts";
import { type Content, contentIn } from "./content.ts";

export interface SavedEntry extends Content {
  readonly id: string;
  readonly revision?: number | undefined;
  readonly isForgotten: boolean;
  /** All by which some Server names it in a write. */
  readonly address: JsonObject;
}

/** One that was merged into another, or retired, is no longer a person's to handle. */
export const isReplaced = (item: Json, lookup: Lookup) =>
  ["merged", "retired"].includes(stringIn(item, lookup, "state") ?? "");

export function savedIn(item: Json, lookup: Lookup, content = contentIn(item, lookup)): SavedEntry {
  const id = stringIn(item, lookup, "id") ?? "";
  const revision = numberIn(item, lookup, "revision");
  const names = ["revision", "stateVersion", "citation", "holder"] as const;
  const address = {
    id,
    etag: `"revision:${revision}"`,
    ...Object.fromEntries(names.map((name) => [name, valueIn(item, lookup, name) ?? null])),
  };
  return { ...content, id, revision, isForgotten: (stringIn(item, lookup, "state") ?? "active") !== "active", address };
}
