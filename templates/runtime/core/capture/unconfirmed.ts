// Prompts that their host may yet refuse. A hook hears of a prompt before the host has decided on it, and with files and
// commands expanded. So it only notes where the transcript will show the prompt, and what stands there is stored.

import { keysOf, readRecord, writeRecord } from "../base/records.ts";
import type { Connection } from "../server/connection.ts";
import type { Capture } from "./capture.ts";
import { type Destination, destinationOf } from "./outbox.ts";

const prefix = "unconfirmed-";
/** No host lets its hooks take longer, so a prompt that has not appeared by then was refused. */
const refusedAfterMs = 900_000;
/** A turn that has not told of its end by then never will. */
const abandonedAfterMs = 3_600_000;
const maxAgeMs = 7 * 24 * 3_600_000;

/** Where a prompt is looked for: in the rows after an offset that hold the mark. */
export interface Place {
  readonly transcript: string;
  readonly from: number;
  readonly mark: string;
}

/** A prompt that the transcript shows as accepted. */
export interface Row {
  readonly message: string;
  /** As the host's hooks are given it. */
  readonly text: string;
  /** The words in it that may be stored. */
  readonly toStore: string;
  /** The row would read the same if a hook had sent it, to have the agent try again. */
  readonly mayBeRetry?: boolean;
}

export interface Unconfirmed extends Destination, Place {
  /** It came after the end of a turn, as a retry does. */
  readonly followsTurn: boolean;
}

/** Whether a row that may be a retry is the person's. Undefined until its turn is over. */
export type Judge = (prompt: Unconfirmed, row: Row) => boolean | undefined;

export async function expectPrompt(connection: Connection, session: string, place: Place, followsTurn: boolean) {
  const destination = await destinationOf(connection, session);
  const key = `${prefix}${Date.now()}-${crypto.randomUUID().slice(0, 8)}` as const;
  if (destination) await writeRecord(connection.port, key, { ...destination, ...place, followsTurn });
}

/** Stores each of the host's prompts that has appeared, whichever process heard of it. Tells whether any still waits. */
export async function confirmPrompts(
  { port, host, settings }: Connection,
  capture: Pick<Capture, "add">,
  rowsAt: (place: Place) => Row[],
  judge: Judge = () => undefined,
): Promise<boolean> {
  let waits = false;
  for (const key of await keysOf(port, prefix)) {
    const prompt = (await readRecord(port, key)) as Unconfirmed | undefined;
    const age = Date.now() - Number(key.split("-")[1]);
    if (age > maxAgeMs) await port.store.remove(key);
    if (prompt?.host !== host.name || prompt.server !== settings.server?.base || !settings.capturePrompts) continue;
    const { transcript, from, mark, followsTurn, server, project, scopeId, session } = prompt;
    const rows = rowsAt({ transcript, from, mark });
    const isTyped = (row: Row) =>
      !(followsTurn && row.mayBeRetry) || (judge(prompt, row) ?? (age > abandonedAfterMs || undefined));
    if (rows.length === 0 ? age < refusedAfterMs : rows.some((row) => isTyped(row) === undefined)) waits = true;
    // Of two processes, the one that removes the record stores the prompt.
    else if (await port.store.remove(key)) {
      const destination = { server, host: host.name, project, scopeId, session };
      for (const { message, toStore } of rows.filter(isTyped))
        capture.add({ session, message, text: toStore }, destination);
    }
  }
  return waits;
}
