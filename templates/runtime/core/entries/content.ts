// What an entry says: how it is checked, and its form on the Server. Every save and every read passes through here.

import { Failure } from "../base/failure.ts";
import type { Json, JsonObject, Lookup } from "../base/plan.ts";
import { byteLength } from "../base/text.ts";
import type { SecretFilter } from "../privacy/secrets.ts";
import { stringIn } from "../server/lookup.ts";

/** The Server's limit on an entry, which its contract does not state. */
const maxEntryBytes = 8192;
const maxKindLength = 128;

export interface Content {
  readonly kind: string;
  readonly text: string;
}

/** Why an entry cannot be saved. */
export function faultOf(secrets: SecretFilter, { kind, text }: Content): string | undefined {
  if (!text.trim() || !kind.trim()) return `its ${text.trim() ? "kind" : "text"} is blank`;
  if (text.length > maxEntryBytes / 3 && byteLength(text) > maxEntryBytes)
    return `it is longer than ${maxEntryBytes} bytes`;
  if (kind.length > maxKindLength) return `its kind is longer than ${maxKindLength} characters`;
  return secrets.finds(`${kind}\n${text}`) ? "it holds something private, or like a secret" : undefined;
}

/** The values that a write sends. */
export const storedForm = ({ kind, text }: Content) => ({ kind: kind.trim(), text: text.trim() }) satisfies JsonObject;

/** The content in a reply, or in one of its items. An older Server's search gives no kind. */
export function contentIn(item: Json, lookup: Lookup): Content {
  const text = stringIn(item, lookup, "text");
  if (text === undefined) throw new Failure("invalid_reply");
  return { kind: stringIn(item, lookup, "kind") ?? "memory", text };
}
