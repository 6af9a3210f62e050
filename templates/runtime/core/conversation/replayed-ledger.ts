// For a host that stores nothing that a plugin adds. Adding the blocks again, unchanged, keeps the provider's prompt
// cache valid.

import { type Entry, keyOf } from "../entries/entry.ts";
import { type Block, isAmong, textOf, without } from "../recall/block.ts";
import type { Ledger, Message, Progress } from "./ledger.ts";

/** One that a block can be added to. */
export interface StepMessage extends Message {
  readonly id: string;
}

/** A tool's call whose result is in the conversation. */
export interface StepCall {
  readonly id: string;
  readonly tool: string;
  readonly input: unknown;
}

export class ReplayedLedger implements Ledger {
  readonly progress: Progress = {};
  /** By message id, oldest first. */
  readonly #blocks = new Map<string, readonly Block[]>();
  /** Which of those ids are calls. */
  readonly #calls = new Set<string>();
  #messages: readonly StepMessage[] = [];

  /** Lets go of all other blocks, and tells whether a message had any. A host may drop old results by itself. */
  keepOnly(messages: readonly StepMessage[], calls: readonly StepCall[] = []): boolean {
    const ids = new Set([...messages, ...calls].map(({ id }) => id));
    const lost = [...this.#blocks.keys()].filter((id) => !ids.has(id) && this.#blocks.delete(id));
    this.#messages = messages;
    if (lost.length > 0) this.progress.settled = undefined;
    return lost.filter((id) => !this.#calls.delete(id)).length > 0;
  }

  /** The text to add to each message and result. */
  texts(): ReadonlyMap<string, string> {
    return new Map([...this.#blocks].map(([message, blocks]) => [message, textOf(blocks)]));
  }

  has(key: string): boolean {
    return isAmong(key, this.entries().map(keyOf));
  }

  add(message: string, blocks: readonly Block[]): void {
    if (blocks.length > 0) this.#blocks.set(message, [...(this.#blocks.get(message) ?? []), ...blocks]);
  }

  addToResult(call: string, blocks: readonly Block[]): void {
    this.#calls.add(call);
    this.add(call, blocks);
  }

  messagesBefore(message: string): Message[] {
    return this.#messages.filter(({ id, isSummary }) => isSummary || id !== message);
  }

  entries(): Entry[] {
    return [...this.#blocks.values()].flat().flatMap(({ entries }) => entries);
  }

  takeBack(entries: readonly Entry[]): void {
    const keys = new Set(entries.map(keyOf));
    for (const [message, blocks] of this.#blocks) {
      const kept = blocks.map((block) => without(block, keys)).filter(({ text }) => text);
      if (kept.length > 0) this.#blocks.set(message, kept);
      else this.#blocks.delete(message);
    }
  }
}
