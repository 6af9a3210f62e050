// Which earlier texts of a conversation may become queries. A conversation also holds prompts that were written while
// memory was off, and messages that the host posted, and nothing in it tells them apart. So each prompt that was sent
// leaves a short digest in the store.

import { type Earlier, goalOf, subjectsOf } from "./earlier.ts";
import type { Port } from "./port.ts";
import { readRecord, stringsAt, writeRecord } from "./records.ts";
import { sha256 } from "./text.ts";
import { typedWords } from "./typed.ts";

const maxDigests = 1000;

/** FNV-1a. It is too short to give a text back, and quick enough for a whole conversation. */
function digestOf(text: string): string {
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
    this.#add("prompts", words.trim());
  }

  /** Notes a conversation that holds something which was not to be sent. Its summaries may repeat that. */
  guard(session: string): void {
    this.#add("guarded", session);
  }

  /** What to ask about, given a conversation's texts from the oldest on. */
  async subjects(session: string, texts: readonly Earlier[]): Promise<string[]> {
    if (texts.length === 0) return [];
    await this.#writing;
    const record = await readRecord(this.#port, await this.#key());
    const prompts = new Set(stringsAt(record, "prompts"));
    const hasGoals = record && !stringsAt(record, "guarded").includes(digestOf(session));
    const wordsOf = ({ text, isSummary }: Earlier) => {
      const words = typedWords(isSummary ? goalOf(text) : text);
      return (isSummary ? hasGoals : prompts.has(digestOf(words.trim()))) ? words : "";
    };
    return subjectsOf(texts.map(wordsOf));
  }

  async settle(): Promise<void> {
    await this.#writing;
  }

  #add(list: "prompts" | "guarded", text: string): void {
    this.#writing = this.#writing.then(async () => {
      const [key, digest] = [await this.#key(), digestOf(text)];
      const record = await readRecord(this.#port, key);
      const known = stringsAt(record, list);
      if (!known.includes(digest))
        await writeRecord(this.#port, key, { ...record, [list]: [...known, digest].slice(-maxDigests) });
    });
  }

  async #key(): Promise<string> {
    return `heard-${await sha256(this.#directory)}`;
  }
}
