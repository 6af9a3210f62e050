// Which prompts the learner has yet to read, and how they are divided into requests.

import type { Port } from "../core/base/port.ts";
import { recordIn, recordText, stringsAt } from "../core/base/records.ts";
import { byteLength } from "../core/base/text.ts";
import { Journal, type JournalPrompt, type Listed, type ModelName, stampOf } from "../core/capture/journal.ts";
import { digestOfPrompt } from "../core/lessons/lessons.ts";
import { ownWords } from "./own-words.ts";
import { bytesFor, maxPromptBytes } from "./request.ts";

/** Older prompts are left to `pcgen learn --history`. */
const maxAgeMs = 30 * 86_400_000;
/** "yes" and "go on" alone are not worth a request. */
const minTellingBytes = 10;

/** A prompt as it may be stored. */
export type Typed = Pick<JournalPrompt, "at" | "text" | "model">;

/** What one request reads: prompts of one conversation that were typed to one provider, the oldest first. */
export interface Reading {
  readonly host: string;
  /** As the journal names it. */
  readonly conversation: string;
  readonly prompts: readonly Typed[];
  /** It comes from a host's own files. */
  readonly isOld?: boolean;
  /** Whether none of its prompts has been erased meanwhile. It is asked before sending, and before saving. */
  isStillHeld(): Promise<boolean>;
}

export const typedTo = ({ prompts }: Reading): ModelName | undefined => prompts.at(-1)?.model;

export function readingsOf(whole: Reading): Reading[] {
  const parts: Typed[][] = [];
  let bytes = 0;
  for (const prompt of whole.prompts) {
    const [last, size] = [parts.at(-1), bytesFor(ownWords(prompt.text))];
    const fits = last && last[0]?.model?.provider === prompt.model?.provider && bytes + size <= maxPromptBytes;
    if (fits) last.push(prompt);
    else parts.push([prompt]);
    bytes = fits ? bytes + size : size;
  }
  const tells = ({ text }: Typed) => byteLength(ownWords(text)) >= minTellingBytes;
  return parts.filter((prompts) => prompts.some(tells)).map((prompts) => ({ ...whole, prompts }));
}

/** Each request that was answered leaves a record with digests of its prompts. Its key tells the last one's time, and how many. */
export class Marks {
  readonly #store: Port["store"];
  readonly #keys = new Map<string, string[]>();

  private constructor(port: Port) {
    this.#store = port.store.folder("learning-marks");
  }

  static async load(port: Port, since = 0): Promise<Marks> {
    const marks = new Marks(port);
    for (const key of await marks.#store.keys("", stampOf(since))) {
      const conversation = key.split("-")[1] ?? "";
      marks.#keys.set(conversation, [...marks.#of(conversation), key]);
    }
    return marks;
  }

  static add(port: Port, { conversation, prompts }: Reading): Promise<void> {
    const digests = prompts.map(({ text }) => digestOfPrompt(text));
    const key = `${stampOf(prompts.at(-1)?.at ?? 0)}-${conversation}-${digests.length}-${crypto.randomUUID().slice(0, 8)}`;
    return new Marks(port).#store.write(key, recordText({ prompts: digests }));
  }

  /** How many requests a conversation has had. */
  count(conversation: string): number {
    return this.#of(conversation).length;
  }

  /** True only if all of them are read. It reads no record. */
  covers(conversation: string, listed: readonly Listed[]): boolean {
    const parts = this.#of(conversation).map((key) => key.split("-").map(Number));
    const count = parts.reduce((sum, [, , prompts = 0]) => sum + prompts, 0);
    return count >= listed.length && (parts.at(-1)?.[0] ?? 0) >= (listed.at(-1)?.at ?? 0);
  }

  /** Takes out the digests of erased prompts, which could confirm a guess at them. */
  async forget(conversation: string, digests: ReadonlySet<string>): Promise<void> {
    for (const key of this.#of(conversation)) {
      const prompts = stringsAt(recordIn(await this.#store.read(key)), "prompts").filter((one) => !digests.has(one));
      await this.#store.write(key, recordText({ prompts }));
    }
  }

  /** The same words in the same conversation are read once, whether from the journal or from a host's files. */
  async unreadOf<Prompt extends Typed>(conversation: string, prompts: readonly Prompt[]): Promise<Prompt[]> {
    const records = await Promise.all(this.#of(conversation).map((key) => this.#store.read(key)));
    const read = new Set(records.flatMap((text) => stringsAt(recordIn(text), "prompts")));
    return prompts.filter(({ text }) => !read.has(digestOfPrompt(text)));
  }

  #of(conversation: string): string[] {
    return this.#keys.get(conversation) ?? [];
  }
}

export interface Unread extends Reading {
  /** How many requests the conversation has had. */
  readonly requests: number;
  /** The journal's id for its newest prompt. */
  readonly last: string;
}

/**
 * A project's conversations that have unread prompts for a host in the journal, the newest first. `settled` has the newest
 * prompts of those that need no further look, and gains more.
 */
export async function unreadIn(
  port: Port,
  project: string,
  host: string,
  settled = new Set<string>(),
): Promise<Unread[]> {
  const [journal, since] = [await Journal.of(port, project), Date.now() - maxAgeMs];
  const [marks, conversations] = [await Marks.load(port, since), new Map<string, Listed[]>()];
  for (const one of (await journal.list(since)).reverse())
    conversations.set(one.conversation, [one, ...(conversations.get(one.conversation) ?? [])]);
  const unread: Unread[] = [];
  for (const [conversation, listed] of conversations) {
    const all = listed.map(({ id }) => id);
    const last = all.at(-1) ?? "";
    if (settled.has(last) || marks.covers(conversation, listed)) continue;
    const isOwn = (await journal.readAll([last]))[0]?.host === host;
    const typed = isOwn ? await journal.readAll(all) : [];
    const allowed = typed.flatMap((one, at) => (one?.mayTeach ? { ...one, id: all[at] ?? "" } : []));
    const prompts = await marks.unreadOf(conversation, allowed);
    const isStillHeld = async () => (await journal.readAll(prompts.map(({ id }) => id))).every(Boolean);
    if (prompts.length === 0) settled.add(last);
    else unread.push({ host, conversation, prompts, isStillHeld, last, requests: marks.count(conversation) });
  }
  return unread;
}
