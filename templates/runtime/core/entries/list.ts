// Entries as the Server lists them.

import type { Json, Lookup } from "../base/plan.ts";
import type { Access } from "../server/client.ts";
import { itemsIn, lookUp, numberIn, stringIn, valueIn } from "../server/lookup.ts";
import { contentIn } from "./content.ts";
import { type Entry, entryText } from "./entry.ts";

export function entryIn(item: Json, lookup: Lookup): Entry {
  const { kind, text } = contentIn(item, lookup);
  return {
    kind,
    text: entryText(text),
    original: text,
    id: stringIn(item, lookup, "id"),
    revision: numberIn(item, lookup, "revision"),
  };
}

/** The first page of a list. */
export interface Page {
  readonly entries: readonly Entry[];
  readonly isAll: boolean;
}

export async function listEntries(access: Access, lookup: Lookup): Promise<Page> {
  const data = await lookUp(access, lookup);
  return { entries: itemsIn(data, lookup).map((item) => entryIn(item, lookup)), isAll: !valueIn(data, lookup, "more") };
}
