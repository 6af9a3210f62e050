// For a host that stores what a plugin adds, and does not let it read the conversation back. What each conversation
// was given is noted in the store, as digests.

import { numberAt } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { pruneRecords, type RecordKey, readRecord, writeRecord } from "../base/records.ts";
import { digestOf, sha256 } from "../base/text.ts";
import { keyOf } from "../entries/entry.ts";
import type { Block } from "../recall/block.ts";
import type { Ledger, Progress } from "./ledger.ts";

const prefix = "conversation-";
const maxConversations = 200;
const maxDigests = 4000;
/** A text that the Server has cut is known by its start. */
const startLength = 80;

const startOf = (text: string) => digestOf(`${text.slice(0, startLength)}…`);

interface Notes extends Progress {
  given: string[];
  /** How many of those came with the newest prompt, or in its turn. */
  lastGiven: number;
}

interface Place {
  readonly host: string;
  readonly directory: string;
}

const startKey = ({ host, directory }: Place) => `started-${host}-${digestOf(directory)}` as const;

/** A conversation that went on before this is taken for resumed, and is given what the briefing has gained. */
export async function noteStart(port: Port, place: Place): Promise<void> {
  await writeRecord(port, startKey(place), { at: Date.now() });
}

/** `Extra` is what else one event leaves for the next. */
export class StoredLedger<Extra extends object = object> implements Ledger {
  readonly progress: Notes & Partial<Extra>;
  /** The host has started anew since the conversation's last event. */
  readonly isResumed: boolean;
  maxBytes: number | undefined;
  readonly #port: Port;
  readonly #key: RecordKey;

  private constructor(port: Port, key: RecordKey, record: object | undefined, isResumed: boolean) {
    this.#port = port;
    this.#key = key;
    this.isResumed = isResumed;
    const notes: object = { given: [], lastGiven: 0, ...record, ...(isResumed && { briefedAt: 0, catalogAt: 0 }) };
    this.progress = notes as Notes & Partial<Extra>;
  }

  static async load<Extra extends object>(port: Port, place: Place, session: string): Promise<StoredLedger<Extra>> {
    const key = `${prefix}${await sha256(`${place.host} ${session}`)}` as const;
    const [record, started] = await Promise.all([readRecord(port, key), readRecord(port, startKey(place))]);
    if (!record) await pruneRecords(port, prefix, maxConversations).catch(() => {});
    return new StoredLedger(port, key, record, (numberAt(record, "at") ?? 0) < (numberAt(started, "at") ?? 0));
  }

  async save(): Promise<void> {
    await writeRecord(this.#port, this.#key, { ...this.progress, at: Date.now() });
  }

  has(key: string): boolean {
    const { given } = this.progress;
    return given.includes(digestOf(key)) || (key.endsWith("…") && given.includes(startOf(key)));
  }

  add(_: string, blocks: readonly Block[]): void {
    const digests = blocks.flatMap(({ entries }) => entries.map(keyOf).flatMap((key) => [digestOf(key), startOf(key)]));
    this.progress.given = [...this.progress.given, ...digests].slice(-maxDigests);
    this.progress.lastGiven = digests.length;
  }

  addToResult(call: string, blocks: readonly Block[]): void {
    const { lastGiven } = this.progress;
    this.add(call, blocks);
    this.progress.lastGiven += lastGiven;
  }

  clear(): void {
    Object.assign(this.progress, { given: [], lastGiven: 0 });
  }

  /** The newest prompt never entered the conversation. */
  dropLast(): void {
    const { given, lastGiven } = this.progress;
    Object.assign(this.progress, { given: given.slice(0, Math.max(0, given.length - lastGiven)), lastGiven: 0 });
  }
}
