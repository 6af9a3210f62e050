// Entries as the Server lists them.

import { Failure } from "../base/failure.ts";
import type { Json, Lookup } from "../base/plan.ts";
import type { Access } from "../server/client.ts";
import { itemsIn, lookUp, numberIn, stringIn, valueIn } from "../server/lookup.ts";
import { type Entry, entryText } from "./entry.ts";

export function entryIn(item: Json, lookup: Lookup): Entry {
  const text = stringIn(item, lookup, "text");
  if (text === undefined) throw new Failure("invalid_reply");
  return {
    kind: stringIn(item, lookup, "kind") ?? "memory",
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
