// The requests that the policy describes: making one, and finding the values in its reply.

import { Failure } from "../base/failure.ts";
import { isArray, member } from "../base/json.ts";
import type { Json, JsonObject, Lookup } from "../base/plan.ts";
import type { Access, Reply } from "./client.ts";
import { partsOf } from "./request.ts";

/** It goes to the project's own Scope, unless `origin` names another. Throws a `Failure`. */
export function exchange(access: Access, lookup: Lookup, args: JsonObject = {}, origin?: string): Promise<Reply> {
  const send = (scope: string) => access.client.send(lookup, partsOf(lookup, args, { scope, session: "", digest: "" }));
  return origin ? send(origin) : access.inScope(send);
}

export async function lookUp(access: Access, lookup: Lookup, args?: JsonObject, origin?: string): Promise<Json> {
  return (await exchange(access, lookup, args, origin)).data;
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

export function numberIn(data: Json, lookup: Lookup, name: keyof Lookup["reply"]): number | undefined {
  const value = valueIn(data, lookup, name);
  return typeof value === "number" ? value : undefined;
}

export function listIn(data: Json, lookup: Lookup, name: keyof Lookup["reply"]): readonly Json[] {
  const value = valueIn(data, lookup, name);
  return isArray(value) ? value : [];
}

export function itemsIn(data: Json, lookup: Lookup): readonly Json[] {
  const items = valueIn(data, lookup, "items");
  if (!isArray(items)) throw new Failure("invalid_reply");
  return items;
}
