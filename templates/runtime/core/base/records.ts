// Small JSON records in the private store.

import { isArray, isObject, member, parseJson } from "./json.ts";
import type { JsonObject } from "./plan.ts";
import type { Port } from "./port.ts";

const version = 1;

/** Undefined when there is none that this release can read. */
export async function readRecord({ store }: Port, key: string): Promise<JsonObject | undefined> {
  const record = parseJson((await store.read(key).catch(() => "")) ?? "");
  return isObject(record) && record.version === version ? record : undefined;
}

/** Tells whether the record was written. */
export function writeRecord(port: Port, key: string, record: object): Promise<boolean> {
  return port.store.write(key, JSON.stringify({ version, ...record })).then(
    () => true,
    () => {
      port.log("warn", "pcgen's state folder cannot be written.");
      return false;
    },
  );
}

export function stringsAt(record: JsonObject | undefined, name: string): string[] {
  const list = member(record, name);
  return isArray(list) ? list.filter((item) => typeof item === "string") : [];
}
