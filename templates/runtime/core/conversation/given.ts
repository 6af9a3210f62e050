// The blocks that one conversation has been given. Adding them again, unchanged, keeps the provider's prompt cache valid.

import { byteLength } from "../base/text.ts";
import type { Entry } from "../entries/entry.ts";
import { type Block, newIn, textOf, without } from "../recall/block.ts";

/** The bound on blocks that are kept as the Server wrote them, which repeat each other's entries. */
export const maxVerbatimBytes = 32_000;

export class Given {
  /** The last recall that found something. It outlives the message that it came with. */
  newest: Block | undefined;
  readonly #isVerbatim: boolean;
  /** By message id, oldest first. */
  readonly #blocks = new Map<string, readonly Block[]>();

  constructor(isVerbatim: boolean) {
    this.#isVerbatim = isVerbatim;
  }

  /** The text to add to each message. */
  texts(): ReadonlyMap<string, string> {
    return new Map([...this.#blocks].map(([message, blocks]) => [message, textOf(blocks)]));
  }

  /** Oldest first. */
  entries(): Entry[] {
    return [...this.#blocks.values()].flat().flatMap(({ entries }) => entries);
  }

  /** Lets go of the blocks of all other messages, and tells whether there were any. */
  keepOnly(messages: ReadonlySet<string>): boolean {
    const gone = [...this.#blocks.keys()].filter((message) => !messages.has(message));
    for (const message of gone) this.#blocks.delete(message);
    return gone.length > 0;
  }

  /** Adds to a message what the conversation lacks of a block, and returns that, if anything. */
  add(message: string, block: Block | undefined): Block[] {
    if (!block?.text) return [];
    const held = this.entries().map(({ text }) => text);
    const added = this.#isVerbatim ? this.#makeRoomFor(block) : newIn(held, [block]);
    this.#set(message, [...(this.#blocks.get(message) ?? []), ...added]);
    return added;
  }

  /** Takes entries back. All other text stays as it is. */
  drop(entries: readonly Entry[]): void {
    if (entries.length === 0) return;
    const texts = new Set(entries.map(({ text }) => text));
    for (const [message, blocks] of this.#blocks) {
      const kept = blocks.map((block) => without(block, texts));
      this.#set(message, kept);
    }
    this.newest = this.newest && without(this.newest, texts);
  }

  #set(message: string, blocks: readonly Block[]): void {
    const filled = blocks.filter(({ text }) => text);
    if (filled.length > 0) this.#blocks.set(message, filled);
    else this.#blocks.delete(message);
  }

  /** Dropping all at the bound breaks the cache once, not at every turn. */
  #makeRoomFor(found: Block): Block[] {
    const held = [...this.#blocks.values()].flat().map(({ text }) => text);
    if (held.includes(found.text)) return [];
    if (byteLength(held.join("") + found.text) > maxVerbatimBytes) this.#blocks.clear();
    return [found];
  }
}
