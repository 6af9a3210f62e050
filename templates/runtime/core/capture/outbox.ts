// Prompts that wait for the Server. Each is a record in the store, so that it outlives the host.

import { isObject } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { clearRecords, keysOf, type Occasion, type RecordKey, readRecord, writeRecord } from "../base/records.ts";
import type { Project } from "../project/project.ts";
import type { Connection } from "../server/connection.ts";
import { Journal } from "./journal.ts";

export const maxWaitingPrompts = 256;
const maxWaitingCharacters = 2_000_000;
const maxAgeMs = 7 * 24 * 3_600_000;

/** Where a prompt belongs, as it stood when the prompt was written. */
export interface Destination {
  /** The URL that it may be sent to. */
  readonly server: string;
  readonly host: string;
  readonly project: Project;
  /** The value of `SCOPE_ID`, or "". */
  readonly scopeId: string;
  readonly session: string;
}

/** A prompt, or a part of a long one, that has passed the secret filter. */
export interface WaitingPrompt extends Destination {
  readonly message: string;
  readonly text: string;
  /** The id of the whole prompt's copy in the journal. */
  readonly copy?: string;
}

/** Undefined while prompts are not stored. */
export async function destinationOf(connection: Connection, session: string): Promise<Destination | undefined> {
  const { server, scopeId, capturePrompts } = connection.settings;
  if (!server || !capturePrompts) return undefined;
  const project = { ...(await connection.project()), refusedId: undefined };
  return { server: server.base, host: connection.host.name, project, scopeId, session };
}

export interface Item {
  /** `prompt-<time>-<length>-<random>`, so that the bounds are kept without reading a record. */
  readonly key: RecordKey;
  readonly prompt: WaitingPrompt;
  /** False when the store failed. It then waits in this process alone. */
  readonly isStored: boolean;
  /** How often the Server has tripped over it. */
  failures: number;
}

/** Clears the store for an occasion that means some prompts by their destination. What will never be stored leaves the journal too. */
export const clearPrompts = (
  port: Port,
  occasion: Occasion,
  isMeant: (prompt: Destination) => boolean | Promise<boolean>,
) =>
  clearRecords(port, occasion, async (record) => {
    const prompt = record as unknown as WaitingPrompt;
    if (!isObject(record.project) || !(await isMeant(prompt))) return false;
    await dropCopy(port, prompt);
    return true;
  });

export async function dropCopy(port: Port, { project, copy }: WaitingPrompt): Promise<void> {
  if (copy) await (await Journal.of(port, project.id)).remove(copy);
}

export class Outbox {
  readonly #connection: Connection;
  /** Those that this process will send. */
  readonly #items = new Map<RecordKey, Item>();
  #lastTime = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  get size(): number {
    return this.#items.size;
  }

  /** The oldest of those that have failed least. */
  next(): Item | undefined {
    return [...this.#items.values()].sort((a, b) => a.failures - b.failures || (a.key < b.key ? -1 : 1))[0];
  }

  /** Prompts wait in the order in which they were typed, whichever process adds them. */
  async add(prompt: WaitingPrompt, typedAt = Date.now()): Promise<void> {
    this.#lastTime = Math.max(typedAt, this.#lastTime + 1);
    const key = `prompt-${this.#lastTime}-${prompt.text.length}-${crypto.randomUUID().slice(0, 8)}` as const;
    this.#items.set(key, { key, prompt, isStored: await writeRecord(this.#connection.port, key, prompt), failures: 0 });
    if (this.size > 1) await this.#keys();
  }

  /** Whether no other process has sent or dropped it meanwhile. */
  async stillWaits({ key, isStored }: Item): Promise<boolean> {
    return !isStored || (await this.#connection.port.store.read(key).catch(() => "")) !== undefined;
  }

  /** Leaves a prompt in the store for another process, or for a later `adopt`. */
  leave(key: RecordKey): void {
    this.#items.delete(key);
  }

  async remove(key: RecordKey): Promise<void> {
    this.#items.delete(key);
    await this.#connection.port.store.remove(key).catch(() => {});
  }

  /** All that wait on this machine, for any project and Server, the oldest first. */
  async all(): Promise<Item[]> {
    const read = async (key: RecordKey): Promise<Item[]> => {
      const known = this.#items.get(key);
      if (known) return [known];
      const record = await readRecord(this.#connection.port, key);
      const isSound = typeof record?.text === "string" && isObject(record.project);
      return isSound ? [{ key, prompt: record as unknown as WaitingPrompt, isStored: true, failures: 0 }] : [];
    };
    return (await Promise.all((await this.#keys()).map(read))).flat();
  }

  async forThisServer(): Promise<Item[]> {
    return (await this.all()).filter(({ prompt }) => prompt.server === this.#connection.settings.server?.base);
  }

  /** Takes over what other processes have left. */
  async adopt(): Promise<void> {
    for (const item of await this.forThisServer()) this.#items.set(item.key, item);
  }

  /** Removes those that are too old or too many, and gives the rest. */
  async #keys(): Promise<RecordKey[]> {
    const stored = await keysOf(this.#connection.port, "prompt-");
    const kept: RecordKey[] = [];
    let characters = 0;
    for (const key of [...new Set([...stored, ...this.#items.keys()])].sort().reverse()) {
      const [, time = 0, length = 0] = key.split("-").map(Number);
      characters += length;
      const isFull = kept.length >= maxWaitingPrompts || characters > maxWaitingCharacters;
      const isOld = time < Date.now() - maxAgeMs;
      if (!isFull && !isOld) {
        kept.unshift(key);
        continue;
      }
      await this.remove(key);
      this.#connection.notices.once(
        isOld
          ? "Prompts that have waited a week for the Server will not be captured."
          : "Too many prompts are waiting for the Server, so the oldest will not be captured.",
      );
    }
    return kept;
  }
}
