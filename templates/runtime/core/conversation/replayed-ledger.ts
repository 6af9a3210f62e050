// For a host that stores nothing that a plugin adds. Adding the blocks again, unchanged, keeps the provider's prompt
// cache valid.

import type { Entry } from "../entries/entry.ts";
import { type Block, isAmong, textOf, without } from "../recall/block.ts";
import type { Ledger, Message, Progress } from "./ledger.ts";

/** One that a block can be added to. */
export interface StepMessage extends Message {
  readonly id: string;
}

export class ReplayedLedger implements Ledger {
  readonly progress: Progress = {};
  /** By message id, oldest first. */
  readonly #blocks = new Map<string, readonly Block[]>();
  #messages: readonly StepMessage[] = [];

  /** Lets go of the blocks of all other messages, and tells whether there were any. */
  keepOnly(messages: readonly StepMessage[]): boolean {
    this.#messages = messages;
    const ids = new Set(messages.map(({ id }) => id));
    return [...this.#blocks.keys()].filter((id) => !ids.has(id) && this.#blocks.delete(id)).length > 0;
  }

  /** The text to add to each message. */
  texts(): ReadonlyMap<string, string> {
    return new Map([...this.#blocks].map(([message, blocks]) => [message, textOf(blocks)]));
  }

  has(text: string): boolean {
    return isAmong(
      text,
      this.entries().map((entry) => entry.text),
    );
  }

  add(message: string, blocks: readonly Block[]): void {
    if (blocks.length > 0) this.#blocks.set(message, [...(this.#blocks.get(message) ?? []), ...blocks]);
  }

  messagesBefore(message: string): Message[] {
    return this.#messages.filter(({ id, isSummary }) => isSummary || id !== message);
  }

  entries(): Entry[] {
    return [...this.#blocks.values()].flat().flatMap(({ entries }) => entries);
  }

  takeBack(entries: readonly Entry[]): void {
    const texts = new Set(entries.map(({ text }) => text));
    for (const [message, blocks] of this.#blocks) {
      const kept = blocks.map((block) => without(block, texts)).filter(({ text }) => text);
      if (kept.length > 0) this.#blocks.set(message, kept);
      else this.#blocks.delete(message);
    }
  }
}
