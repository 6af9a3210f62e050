// Entries as the Server lists them.

import type { Json, Lookup } from "../base/plan.ts";
import type { Access } from "../server/client.ts";
import { itemsIn, lookUp, numberIn, stringIn, valueIn } from "../server/lookup.ts";
import { contentIn } from "./content.ts";
import { type Entry, entryText } from "./entry.ts";

export function entryIn(item: Json, lookup: Lookup): Entry {
  const { text, ...fields } = contentIn(item, lookup);
  return {
    ...fields,
    text: entryText(text),
    original: text,
    id: stringIn(item, lookup, "id"),
    revision: numberIn(item, lookup, "revision"),
  };
}

/** The start of a list. */
export interface Page {
  readonly entries: readonly Entry[];
  readonly isAll: boolean;
}

/** The first page, and the next ones for as long as `goesOn` wants them. */
export async function listEntries(
  access: Access,
  lookup: Lookup,
  goesOn = (_read: readonly Entry[]) => false,
): Promise<Page> {
  const entries: Entry[] = [];
  const takesCursor = lookup.fields.some(({ arg }) => arg === "cursor");
  for (let cursor: string | undefined; ; ) {
    const data = await lookUp(access, lookup, cursor ? { cursor } : {});
    const items = itemsIn(data, lookup);
    entries.push(...items.map((item) => entryIn(item, lookup)));
    cursor = stringIn(data, lookup, "more");
    if (!cursor || !takesCursor || items.length === 0 || !goesOn(entries))
      return { entries, isAll: !valueIn(data, lookup, "more") };
  }
}
