// What the learner has drawn from a person's words in one project. It waits on this machine until they keep or drop it.

import { isArray } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { Problem } from "../base/problem.ts";
import { keysOf, type RecordKey, readRecord, recordIn, recordText } from "../base/records.ts";
import { digestOf, sha256 } from "../base/text.ts";
import { inTurn } from "../base/turns.ts";
import type { Owner } from "../capture/journal.ts";
import type { Connection } from "../server/connection.ts";

/** Past these, the last in rank and the first dropped go. They keep each record within the store's limit. */
const maxWaiting = 150;
const maxDropped = 1000;

/** One time that the person said it. */
export interface Saying {
  readonly at: number;
  /** Their words as typed. It is shown to them alone, and never saved into Memory. */
  readonly quote: string;
  readonly host: string;
  /** As the journal names the conversation. */
  readonly conversation: string;
  /** A digest of the prompt. */
  readonly prompt: string;
}

export interface Lesson {
  readonly id: string;
  readonly text: string;
  readonly kind: "constraint" | "decision";
  readonly about: "project" | "person";
  /** Its triggers. */
  readonly when: string;
  /** How often it was said. */
  readonly times: number;
  /** The last few of those times, the newest first. There is at least one. */
  readonly said: readonly Saying[];
  /** It comes from past conversations alone, so no agent is given it. */
  readonly isOld?: boolean | undefined;
  /** The id of the entry that it contradicts. */
  readonly replaces?: string | undefined;
}

export interface Dropped extends Pick<Lesson, "id" | "text" | "when"> {
  /** The digests of the prompts that it came from, by which an erase finds it. */
  readonly prompts: readonly string[];
}

/** `Lessons.change` saves what is done to the two lists. */
export interface Shelf {
  waiting: Lesson[];
  dropped: Dropped[];
}

export const digestOfPrompt = (text: string) => digestOf(text.trim());

export const lastSaid = ({ said }: Lesson) => said[0]?.at ?? 0;

/** The most often said first, and then the newest. */
export const ranked = (lessons: readonly Lesson[]) =>
  lessons.toSorted((a, b) => b.times - a.times || lastSaid(b) - lastSaid(a));

export class Lessons {
  readonly #port: Port;
  readonly #name: string;
  readonly #owner: Owner | undefined;

  private constructor(port: Port, name: string, owner?: Owner) {
    this.#port = port;
    this.#name = name;
    this.#owner = owner;
  }

  static async of(port: Port, { id, serverId, scopeId }: Owner): Promise<Lessons> {
    return new Lessons(port, (await sha256(id)).slice(0, 32), { id, serverId, scopeId });
  }

  static async all(port: Port): Promise<Lessons[]> {
    return (await keysOf(port, "lessons-")).map((key) => new Lessons(port, key.slice("lessons-".length)));
  }

  async owner(): Promise<Owner> {
    const owner = this.#owner ?? (await readRecord(this.#port, `lessons-${this.#name}`))?.owner;
    return { id: "", serverId: "", scopeId: "", ...(owner as Partial<Owner> | undefined) };
  }

  /** In the order of `ranked`. A record that cannot be read has none. */
  waiting(): Promise<Lesson[]> {
    return this.#list<Lesson>(`lessons-${this.#name}`).catch(() => []);
  }

  /** Throws when a record is damaged or of a later release, so that nothing is written over it. */
  async shelf(): Promise<Shelf> {
    const dropped = await this.#list<Dropped>(`dropped-${this.#name}`);
    const waiting = await this.#list<Lesson>(`lessons-${this.#name}`);
    // A drop that was killed halfway has left it in both.
    return { waiting: waiting.filter(({ id }) => !dropped.some((one) => one.id === id)), dropped };
  }

  /** No other process changes lessons meanwhile, so `work` must be quick and make no request. */
  change<T>(work: (shelf: Shelf) => T | Promise<T>): Promise<T> {
    const { store } = this.#port;
    return inTurn(this.#port, async () => {
      const [shelf, owner] = [await this.shelf(), await this.owner()];
      const [before, droppedBefore] = [JSON.stringify(shelf), shelf.dropped.length];
      const result = await work(shelf);
      if (JSON.stringify(shelf) === before) return result;
      const list = ranked(shelf.waiting).slice(0, maxWaiting);
      const writes = [() => store.write(`lessons-${this.#name}`, recordText({ owner, list }))];
      const writeDropped = () =>
        store.write(`dropped-${this.#name}`, recordText({ list: shelf.dropped.slice(-maxDropped) }));
      // Whenever a kill comes, a dropped lesson is either gone from the waiting ones, or still noted as dropped.
      if (shelf.dropped.length > droppedBefore) writes.unshift(writeDropped);
      if (shelf.dropped.length < droppedBefore) writes.push(writeDropped);
      for (const write of writes) await write();
      return result;
    });
  }

  /** The person wants these no more, so they are not learned again. */
  drop(ids: readonly string[]): Promise<void> {
    return this.change((shelf) => {
      for (const { id, text, when, said } of take(shelf, ids))
        shelf.dropped.push({ id, text, when, prompts: said.map(({ prompt }) => prompt) });
    });
  }

  /** These have become entries or preferences. Call it after that, so that a kill loses nothing. */
  async remove(ids: readonly string[]): Promise<void> {
    await this.change((shelf) => take(shelf, ids));
  }

  /** Each is written here before it is removed there, so a second run finishes an interrupted one. */
  async takeOver(other: Lessons): Promise<void> {
    const theirs = await other.shelf();
    const joined = <T extends { id: string }>(own: T[], more: T[]) => [
      ...own,
      ...more.filter(({ id }) => !own.some((one) => one.id === id)),
    ];
    await this.change((shelf) => {
      shelf.waiting = joined(shelf.waiting, theirs.waiting);
      shelf.dropped = joined(shelf.dropped, theirs.dropped);
    });
    await other.change((shelf) => Object.assign(shelf, { waiting: [], dropped: [] }));
  }

  async #list<T>(key: RecordKey): Promise<T[]> {
    const text = await this.#port.store.read(key);
    if (text === undefined) return [];
    const list = recordIn(text)?.list;
    if (isArray(list)) return list as T[];
    throw new Problem(
      `the file store/v1/${key} in pcgen's state folder is damaged or from a newer pcgen`,
      "Upgrade pcgen, or delete that file.",
    );
  }
}

/** Those of the project that a connection works in. */
export const lessonsOf = async (connection: Connection) =>
  Lessons.of(connection.port, { ...(await connection.lastProject()), scopeId: connection.settings.scopeId });

function take(shelf: Shelf, ids: readonly string[]): Lesson[] {
  const taken = shelf.waiting.filter(({ id }) => ids.includes(id));
  shelf.waiting = shelf.waiting.filter((lesson) => !taken.includes(lesson));
  return taken;
}
