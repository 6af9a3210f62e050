// Recall for a host that stores what a plugin adds, and does not let it read the conversation back. What each
// conversation was given is noted in the store, as digests.

import { numberAt } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { readRecord, writeRecord } from "../base/records.ts";
import { byteLength, sha256 } from "../base/text.ts";
import { type Block, blockOf, newIn, textOf } from "../recall/block.ts";
import type { Snapshot } from "../server/connection.ts";
import { digestOf } from "./heard.ts";
import type { Memory } from "./memory.ts";

const prefix = "conversation-";
const maxConversations = 200;
const maxDigests = 4000;
const maxSubjectLength = 600;
/** A text that the Server has cut is known by its start. */
const startLength = 80;

interface Notes {
  given: string[];
  /** When it was given a whole briefing, or 0. */
  briefedAt: number;
  /** The newest prompt that the Server had something on, without secrets. */
  subject?: string;
  /** The conversation has lost what it was given for that prompt. */
  wasCut?: boolean;
  /** How much of the host's transcript has been looked at. */
  bytesSeen?: number;
  snapshot?: Snapshot | undefined;
}

const startOf = (text: string) => digestOf(`${text.slice(0, startLength)}…`);

/** Takes entries from the end of the longest block until all fit. */
function within(maxBytes: number, blocks: Block[]): Block[] {
  while (byteLength(textOf(blocks)) > maxBytes) {
    const longest = blocks.reduce((a, b) => (a.text.length > b.text.length ? a : b));
    blocks[blocks.indexOf(longest)] = blockOf(longest.entries.slice(0, -1), longest.layout);
  }
  return blocks.filter(({ text }) => text);
}

/** Drops the older half once there are too many. */
async function prune(port: Port): Promise<void> {
  const keys = await port.store.keys(prefix);
  if (keys.length <= maxConversations) return;
  const dated = await Promise.all(
    keys.map(async (key) => ({ key, at: numberAt(await readRecord(port, key), "at") ?? 0 })),
  );
  for (const { key } of dated.sort((a, b) => b.at - a.at).slice(maxConversations / 2)) await port.store.remove(key);
}

interface Place {
  readonly host: string;
  readonly directory: string;
}

const startKey = ({ host, directory }: Place) => `started-${host}-${digestOf(directory)}`;

/** A conversation that was briefed before this is taken for resumed, and is given what the briefing has gained. */
export async function noteStart(port: Port, place: Place): Promise<void> {
  await writeRecord(port, startKey(place), { at: Date.now() });
}

/** Removes the only words of a person's that the notes hold. */
export async function dropSubjects(port: Port): Promise<void> {
  for (const key of await port.store.keys(prefix).catch(() => [])) {
    const record = await readRecord(port, key);
    if (record?.subject) await writeRecord(port, key, { ...record, subject: undefined });
  }
}

export class Noted {
  readonly notes: Notes;
  readonly #port: Port;
  readonly #key: string;

  private constructor(port: Port, key: string, notes: Notes) {
    this.#port = port;
    this.#key = key;
    this.notes = notes;
  }

  static async load(port: Port, place: Place, session: string): Promise<Noted> {
    const key = prefix + (await sha256(`${place.host} ${session}`));
    const [record, started] = await Promise.all([readRecord(port, key), readRecord(port, startKey(place))]);
    if (!record) await prune(port).catch(() => {});
    const notes: Notes = { given: [], briefedAt: 0, ...record };
    if (notes.briefedAt < (numberAt(started, "at") ?? 0)) Object.assign(notes, { briefedAt: 0, snapshot: undefined });
    return new Noted(port, key, notes);
  }

  async save(): Promise<void> {
    await writeRecord(this.#port, this.#key, { ...this.notes, at: Date.now() });
  }

  /** After a compaction or a rewind. */
  forget(): void {
    Object.assign(this.notes, { given: [], briefedAt: 0, wasCut: true });
  }

  /** The text to add: what the Server knows and the conversation lacks. Without words, only what a cut has taken. */
  async recall(memory: Memory, words: string, since: number, maxBytes = Infinity): Promise<string> {
    const { notes } = this;
    const [found, briefing, earlier] = await Promise.all([
      memory.recall(words, since),
      notes.briefedAt ? undefined : memory.brief(since),
      notes.wasCut && notes.subject ? memory.recall(notes.subject, since) : undefined,
    ]);
    const [given, blocks] = [new Set(notes.given), [briefing, found, earlier]];
    const texts = blocks.flatMap((block) => block?.entries.map(({ text }) => text) ?? []);
    const held = texts.filter((text) => given.has(digestOf(text)) || (text.endsWith("…") && given.has(startOf(text))));
    const added = within(maxBytes, newIn(held, blocks));
    const digests = added.flatMap(({ entries }) => entries.flatMap(({ text }) => [digestOf(text), startOf(text)]));
    notes.given = [...notes.given, ...digests].slice(-maxDigests);
    if (briefing && !briefing.isPartial) notes.briefedAt = Date.now();
    notes.wasCut &&= !memory.isAnswering;
    if (found) notes.subject = memory.redactEnds(words, maxSubjectLength);
    if (words) memory.announce(added, found);
    return textOf(added);
  }
}
