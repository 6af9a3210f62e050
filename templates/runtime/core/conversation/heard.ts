// Which earlier texts of a conversation may become queries. A conversation also holds prompts that were written while
// memory was off, and messages that the host posted, and nothing in it tells them apart. So each prompt that was sent
// leaves a short digest in the store.

import type { JsonObject } from "../base/plan.ts";
import type { Port } from "../base/port.ts";
import { readRecord, stringsAt, writeRecord } from "../base/records.ts";
import { sha256 } from "../base/text.ts";
import { typedWords } from "../privacy/typed-words.ts";
import { type Earlier, goalOf, subjectsOf } from "./earlier.ts";

const maxDigests = 1000;

/** FNV-1a. It is too short to give a text back, and quick enough for a whole conversation. */
export function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

export class Heard {
  readonly #port: Port;
  readonly #directory: string;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(port: Port, directory: string) {
    this.#port = port;
    this.#directory = directory;
  }

  /** Notes words that were sent as a query. */
  note(words: string): void {
    const digest = digestOf(words.trim());
    this.#change((record) => {
      const known = stringsAt(record, "prompts");
      return known.includes(digest) ? undefined : { prompts: [...known, digest].slice(-maxDigests) };
    });
  }

  /**
   * Notes that a conversation holds something which was not to be sent. Its summaries may repeat that, and a fork
   * of it has another id, so no summary in this folder becomes a query again.
   */
  guard(): void {
    this.#change((record) => (record?.isGuarded ? undefined : { isGuarded: true }));
  }

  /** What to ask about, given a conversation's texts from the oldest on. */
  async subjects(texts: readonly Earlier[]): Promise<string[]> {
    if (texts.length === 0) return [];
    await this.#writing;
    const record = await readRecord(this.#port, await this.#key());
    const prompts = new Set(stringsAt(record, "prompts"));
    const hasGoals = record && !record.isGuarded;
    const wordsOf = ({ text, isSummary }: Earlier) => {
      const words = typedWords(isSummary ? goalOf(text) : text);
      return (isSummary ? hasGoals : prompts.has(digestOf(words.trim()))) ? words : "";
    };
    return subjectsOf(texts.map(wordsOf));
  }

  async settle(): Promise<void> {
    await this.#writing;
  }

  #change(changesTo: (record: JsonObject | undefined) => object | undefined): void {
    this.#writing = this.#writing.then(async () => {
      const key = await this.#key();
      const record = await readRecord(this.#port, key);
      const changes = changesTo(record);
      if (changes) await writeRecord(this.#port, key, { ...record, ...changes });
    });
  }

  async #key(): Promise<string> {
    return `heard-${await sha256(this.#directory)}`;
  }
}
