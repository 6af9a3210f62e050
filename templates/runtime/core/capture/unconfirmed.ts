// Prompts that their host may yet refuse. A hook hears of a prompt before the host has decided on it, and with files and
// commands expanded. So it only notes where the transcript will show the prompt, and what stands there is stored.

import { keysOf, readRecord, writeRecord } from "../base/records.ts";
import type { Connection } from "../server/connection.ts";
import { type Capture, momentOf } from "./capture.ts";
import type { ModelName, Moment } from "./journal.ts";
import { type Destination, destinationOf } from "./outbox.ts";

const prefix = "unconfirmed-";
/** No host lets its hooks take longer, so a prompt that has not appeared by then was refused. */
const refusedAfterMs = 900_000;
/** A turn whose host was killed never tells of its end. */
const longestTurnMs = 6 * 3_600_000;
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
  /** The row does not show apart what was typed, so a command's expansion or a hook's retry would read the same. */
  readonly isPlain?: boolean;
}

/** Whether a plain row is the person's. "at its end": only if the end of the turn names it as the turn's prompt. */
export type PlainRows = boolean | "at its end";

interface Unconfirmed extends Destination, Place {
  readonly plainRows: PlainRows;
  readonly moment?: Moment;
}

/** The prompt that began a turn which is over, or "" if that is not known. Undefined while the turn may go on. */
export type Ending = (turn: Destination) => string | undefined;

export async function expectPrompt(
  connection: Connection,
  session: string,
  place: Place,
  plainRows: PlainRows,
  model?: ModelName,
) {
  const destination = await destinationOf(connection, session);
  const key = `${prefix}${Date.now()}-${crypto.randomUUID().slice(0, 8)}` as const;
  if (!destination) return;
  const moment = await momentOf(connection, destination.project, Date.now(), model);
  await writeRecord(connection.port, key, { ...destination, ...place, plainRows, moment });
}

/** Stores each of the host's prompts that has appeared, whichever process heard of it. Tells whether any still waits. */
export async function confirmPrompts(
  { port, host, settings }: Connection,
  capture: Pick<Capture, "add">,
  rowsAt: (place: Place) => Row[],
  endingOf?: Ending,
): Promise<boolean> {
  let waits = false;
  for (const key of await keysOf(port, prefix)) {
    const prompt = (await readRecord(port, key)) as Unconfirmed | undefined;
    const age = Date.now() - Number(key.split("-")[1]);
    if (age > maxAgeMs) await port.store.remove(key);
    if (prompt?.host !== host.name || prompt.server !== settings.server?.base || !settings.capturePrompts) continue;
    const { transcript, from, mark, plainRows, server, project, scopeId, session } = prompt;
    const rows = rowsAt({ transcript, from, mark });
    const ending = endingOf?.(prompt);
    const isTyped = ({ isPlain, text }: Row) => !isPlain || (plainRows === "at its end" ? text === ending : plainRows);
    const awaitsEnd = plainRows === "at its end" && ending === undefined && age < longestTurnMs;
    if (rows.length === 0 ? age < refusedAfterMs : awaitsEnd) waits = true;
    // Of two processes, the one that removes the record stores the prompt.
    else if (await port.store.remove(key)) {
      const destination = { server, host: host.name, project, scopeId, session };
      for (const [index, { message, toStore }] of rows.filter(isTyped).entries()) {
        const moment = prompt.moment && { ...prompt.moment, at: prompt.moment.at + index };
        capture.add({ session, message, text: toStore, moment }, destination);
      }
    }
  }
  return waits;
}
