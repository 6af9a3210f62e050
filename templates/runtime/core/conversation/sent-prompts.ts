// Which earlier messages of a conversation may become queries. A conversation also holds prompts that were written while
// memory was off, and messages that the host posted, and nothing in it tells them apart. So each prompt that was sent
// leaves a short digest in the store.

import type { Port } from "../base/port.ts";
import { readRecord, stringsAt, writeRecord } from "../base/records.ts";
import { digestOf, sha256 } from "../base/text.ts";
import { typedWords } from "../privacy/typed-words.ts";
import type { Message } from "./ledger.ts";

const maxDigests = 1000;

/** The line of a compaction summary that states the goal, or "". The rest may quote files, so it is never sent. */
export function goalOf(summary: string): string {
  return /^(?:#+ (?:Goal|Objective)|[#* ]*1\.[* ]+Primary Request and Intent[*:]*)\s+(.+)/m.exec(summary)?.[1] ?? "";
}

/** Those of one folder. */
export class SentPrompts {
  readonly #port: Port;
  readonly #folder: Promise<string>;
  #isWithheld = false;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(port: Port, directory: string) {
    this.#port = port;
    this.#folder = sha256(directory);
  }

  add(words: string): void {
    this.#inTurn(async (folder) => {
      const record = await readRecord(this.#port, `heard-${folder}`);
      const [known, digest] = [stringsAt(record, "prompts"), digestOf(words.trim())];
      if (known.includes(digest)) return;
      await writeRecord(this.#port, `heard-${folder}`, { ...record, prompts: [...known, digest].slice(-maxDigests) });
    });
  }

  /**
   * Notes that a conversation holds something which was not to be sent. Its summaries may repeat that, and a fork of it
   * has another id, so no summary in this folder becomes a query again. In a record of its own, no process can lose it.
   */
  withhold(): void {
    this.#inTurn(async (folder) => {
      this.#isWithheld ||= await writeRecord(this.#port, `withheld-${folder}`, {});
    });
  }

  /** What to ask about, given a conversation's messages from the oldest on: the newest two, then the first. */
  async subjects(messages: readonly Message[]): Promise<string[]> {
    if (messages.length === 0) return [];
    const [folder] = await Promise.all([this.#folder, this.#writing]);
    const [record, withheld] = await Promise.all([
      readRecord(this.#port, `heard-${folder}`),
      readRecord(this.#port, `withheld-${folder}`),
    ]);
    const prompts = new Set(stringsAt(record, "prompts"));
    const hasGoals = record && !record.isGuarded && !withheld;
    const allowed = messages.flatMap(({ text, isSummary }) => {
      const words = typedWords(isSummary ? goalOf(text) : text);
      return words.trim() && (isSummary ? hasGoals : prompts.has(digestOf(words.trim()))) ? words : [];
    });
    return [...new Set([...allowed.slice(-2).reverse(), ...allowed.slice(0, 1)])];
  }

  async settle(): Promise<void> {
    await this.#writing;
  }

  #inTurn(write: (folder: string) => Promise<unknown>): void {
    this.#writing = this.#writing.then(async () => write(await this.#folder));
  }
}
