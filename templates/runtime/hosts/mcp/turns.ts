// Gemini CLI does not tell a tool which conversation calls it. So the turns that are under way are noted, in the store,
// as an editor has one `pcgen mcp` for each conversation, and the newest in a folder hears the hooks of all.

import { stringAt } from "../../core/base/json.ts";
import { keysOf, pruneRecords, readRecord, writeRecord } from "../../core/base/records.ts";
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

/** Undefined unless it is certain. */
export async function callerOf(adapter: Adapter | undefined, connection: Connection): Promise<string | undefined> {
  const [host, { port }] = [adapter?.process?.(), connection];
  if (!host) return undefined;
  await pruneRecords(port, "turn-", maxTurns).catch(() => {});
  const [key, ...others] = await keysOf(port, prefixOf(host.id, connection));
  return key && others.length === 0 ? stringAt(await readRecord(port, key), "session") : undefined;
}
