// The reads that the policy describes: making one, and finding the values in its reply.

import { type Entry, entryText } from "./entry.ts";
import { Failure } from "./failure.ts";
import { isArray, member } from "./json.ts";
import type { Access } from "./link.ts";
import type { Json, JsonObject, Lookup } from "./plan.ts";
import { partsOf } from "./request.ts";

/** The reply. It reads the project's own Scope, unless `origin` names another. Throws a `Failure`. */
export async function lookUp(access: Access, lookup: Lookup, args: JsonObject = {}, origin?: string): Promise<Json> {
  const send = (scope: string) => access.client.send(lookup, partsOf(lookup, args, { scope, session: "", digest: "" }));
  return (await (origin ? send(origin) : access.inScope(send))).data;
}

/** One of the values that the policy names, in a reply or in one of its items. */
export function valueIn(data: Json, { reply }: Lookup, name: keyof Lookup["reply"]): Json | undefined {
  const place = reply[name];
  return (place && member(data, ...place)) ?? undefined;
}

export function stringIn(data: Json, lookup: Lookup, name: keyof Lookup["reply"]): string | undefined {
  const value = valueIn(data, lookup, name);
  return typeof value === "string" ? value : undefined;
}

export function itemsIn(data: Json, lookup: Lookup): readonly Json[] {
  const items = valueIn(data, lookup, "items");
  if (!isArray(items)) throw new Failure("invalid_reply");
  return items;
}

export function entryIn(item: Json, lookup: Lookup): Entry {
  const [text, revision] = [stringIn(item, lookup, "text"), valueIn(item, lookup, "revision")];
  if (text === undefined) throw new Failure("invalid_reply");
  return {
    kind: stringIn(item, lookup, "kind") ?? "memory",
    text: entryText(text),
    original: text,
    id: stringIn(item, lookup, "id"),
    revision: typeof revision === "number" ? revision : undefined,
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
