// Reading a host's transcript, which is the only sign of what it has accepted, compacted or undone.

import { parseJson } from "../../core/base/json.ts";
import type { Place, Row } from "../../core/capture/unconfirmed.ts";
import { call } from "../../engine/calls.ts";
import type { Adapter } from "./adapter.ts";

/** A transcript that cannot be read shows nothing. */
function ask<T>(operation: string, input: unknown, otherwise: T): T {
  try {
    return call(operation, input);
  } catch {
    return otherwise;
  }
}

export const sizeOf = (transcript: string) => ask("fileSize", transcript, 0);

export const firstRowOf = (transcript: string) => parseJson(ask("firstRow", transcript, ""));

export const linesWith = ({ transcript, from }: Omit<Place, "mark">, ...texts: string[]) =>
  ask<string[]>("rowsWith", { path: transcript, from, texts }, []);

export const rowsAt = (adapter: Adapter, place: Place): Row[] =>
  linesWith(place, place.mark, adapter.signs.prompt).flatMap((line) => adapter.promptIn(parseJson(line)) ?? []);
