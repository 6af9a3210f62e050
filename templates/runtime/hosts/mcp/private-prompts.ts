// A tool can run in another process than the hook that saw a private part, and must not let the model save that. So the
// hook notes where the transcript has it, and the part itself is never stored.

import { keysOf, readRecord, writeRecord } from "../../core/base/records.ts";
import { digestOf } from "../../core/base/text.ts";
import type { Place, Row } from "../../core/capture/unconfirmed.ts";
import { splitPrivate } from "../../core/privacy/private-parts.ts";
import type { Connection } from "../../core/server/connection.ts";

const maxPrompts = 50;

const prefixOf = ({ host, directory }: Connection) => `private-${digestOf(host.name + directory)}-` as const;

export async function notePrivatePrompt(connection: Connection, place: Place): Promise<void> {
  const [{ port }, prefix] = [connection, prefixOf(connection)];
  if (!(await writeRecord(port, `${prefix}${Date.now()}`, place))) return;
  for (const key of (await keysOf(port, prefix)).slice(0, -maxPrompts)) await port.store.remove(key);
}

/** `known` has the keys that were read before. */
export async function learnPrivateParts(connection: Connection, rowsAt: (place: Place) => Row[], known: Set<string>) {
  const { port, secrets } = connection;
  for (const key of await keysOf(port, prefixOf(connection))) {
    const place = known.has(key) ? undefined : ((await readRecord(port, key)) as Place | undefined);
    const rows = place ? rowsAt(place) : [];
    if (rows.length > 0) known.add(key);
    for (const { text } of rows) secrets.addPrivate(splitPrivate(text).hidden);
  }
}
