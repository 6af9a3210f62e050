// Gemini CLI does not tell a tool which conversation calls it. So its hooks note the turns that are under way.

import { stringAt } from "../../core/base/json.ts";
import { keysOf, pruneRecords, type RecordKey, readRecord, writeRecord } from "../../core/base/records.ts";
import { digestOf } from "../../core/base/text.ts";
import type { Connection } from "../../core/server/connection.ts";
import type { Adapter } from "./adapter.ts";

/** A host that is killed in a turn leaves its note. */
const maxTurns = 50;

const prefixOf = (id: string, { directory }: Connection) => `turn-${digestOf(`${id} ${directory}`)}-` as const;

export async function noteTurn(adapter: Adapter, connection: Connection, session: string, hasEnded: boolean) {
  const [host, { port }] = [adapter.process?.(), connection];
  if (!host) return;
  const prefix = prefixOf(host.id, connection);
  const key = `${prefix}${digestOf(session)}` as const;
  if (hasEnded) return void (await port.store.remove(key).catch(() => {}));
  // An interrupted turn tells of no end.
  for (const other of host.hasOneConversation ? await keysOf(port, prefix) : []) await port.store.remove(other);
  await writeRecord(port, key, { session, at: Date.now() });
}

export async function turnsUnderWay(
  adapter: Adapter | undefined,
  connection: Connection,
): Promise<readonly RecordKey[]> {
  const host = adapter?.process?.();
  return host ? keysOf(connection.port, prefixOf(host.id, connection)) : [];
}

/** Undefined unless it is certain. */
export async function callerOf(adapter: Adapter | undefined, connection: Connection): Promise<string | undefined> {
  const [host, { port }] = [adapter?.process?.(), connection];
  if (!host) return undefined;
  await pruneRecords(port, "turn-", maxTurns).catch(() => {});
  const [key, ...others] = await turnsUnderWay(adapter, connection);
  return key && others.length === 0 ? stringAt(await readRecord(port, key), "session") : undefined;
}
