// Recall for hosts that rebuild the model's messages at each step and store nothing that a plugin adds.

import type { Prompt } from "./capture.ts";
import type { Memory, Recalled } from "./memory.ts";
import { byteLength, keepEnds } from "./text.ts";

export const maxReplayBytes = 32_000;
export const maxConversations = 100;
const maxWaitingTurns = 8;
const earlierTexts = 3;
const earlierTextLength = 1000;

/** A step's messages, as far as recall needs them. */
export interface Step {
  /** The ids of the messages that a block can be added to, oldest first. */
  readonly userMessages: readonly string[];
  /** What the user wrote, and any compaction summary, before this message. Oldest first. */
  textsBefore(message: string): readonly string[];
}

interface Turn {
  readonly prompt: Prompt;
  /** Not yet asked in a conversation's first turn, which waits to see whether there is a history. */
  found: Promise<Recalled | undefined> | undefined;
}

interface Conversation {
  /** By message id. Adding these again, unchanged, keeps the provider's prompt cache valid. */
  readonly blocks: Map<string, string>;
  /** Prompts that the model has not seen yet. */
  waiting: Turn[];
  /** The last block recalled. It outlives the message that it came with. */
  newest?: string | undefined;
  isOn: boolean;
}

type Source = Pick<Memory, "recall" | "announce" | "redact">;

export class Replay {
  readonly #memory: Source;
  /** Least recently prompted first. */
  readonly #conversations = new Map<string, Conversation>();

  constructor(memory: Source) {
    this.#memory = memory;
  }

  /** Starts a turn. The request runs while the host prepares the first step. */
  begin(prompt: Prompt, isOn: boolean): void {
    const known = this.#conversations.get(prompt.session);
    const conversation = known && isOn ? known : { blocks: new Map(), waiting: [], isOn };
    conversation.isOn = isOn;
    if (isOn) {
      const turn = { prompt, found: known && this.#memory.recall(prompt.text) };
      conversation.waiting = [...conversation.waiting, turn].slice(-maxWaitingTurns);
    }
    this.#conversations.delete(prompt.session);
    this.#conversations.set(prompt.session, conversation);
    const [oldest] = this.#conversations.keys();
    if (oldest !== undefined && this.#conversations.size > maxConversations) this.#conversations.delete(oldest);
  }

  /** Whether memory was on at the session's last prompt. Undefined when none was seen. */
  isOn(session: string): boolean | undefined {
    return this.#conversations.get(session)?.isOn;
  }

  /** The block to add to each message in this step. */
  async blocks(session: string, step: Step): Promise<ReadonlyMap<string, string>> {
    const conversation = this.#conversations.get(session);
    const last = step.userMessages.at(-1);
    if (!conversation || last === undefined) return new Map();
    const present = new Set(step.userMessages);
    for (const message of conversation.blocks.keys()) if (!present.has(message)) conversation.blocks.delete(message);

    // A queued prompt is not among the messages yet. Nor is one that was compacted before its first step.
    const arrived = conversation.waiting.filter(({ prompt }) => present.has(prompt.message));
    const due = arrived.length === 0 && conversation.blocks.size === 0 ? conversation.waiting.slice(0, 1) : arrived;
    conversation.waiting = conversation.waiting.filter((turn) => !due.includes(turn));
    const results = await Promise.all(due.map(({ prompt, found }) => found ?? this.#recallResumed(prompt, step)));
    for (const [index, found] of results.entries()) {
      const message = due[index]?.prompt.message ?? last;
      if (found && place(conversation, present.has(message) ? message : last, found.block))
        this.#memory.announce(found);
    }
    if (conversation.newest && !conversation.blocks.has(last)) place(conversation, last, conversation.newest);
    return conversation.blocks;
  }

  /** Drops every block, as after a memory was revised or retired. */
  outdate(): void {
    for (const conversation of this.#conversations.values()) {
      conversation.blocks.clear();
      conversation.newest = undefined;
    }
  }

  /** In a resumed conversation the prompt may be just "go on", so the query also says what the work was. */
  #recallResumed(prompt: Prompt, step: Step): Promise<Recalled | undefined> {
    const earlier = step.textsBefore(prompt.message).filter((text) => text.trim());
    const brief = earlier.slice(-earlierTexts).map((text) => keepEnds(this.#memory.redact(text), earlierTextLength));
    return this.#memory.recall([...brief, prompt.text].join("\n"));
  }
}

/** Adds a block unless the conversation has it. Dropping all at the bound breaks the cache once, not at every turn. */
function place(conversation: Conversation, message: string, block: string): boolean {
  conversation.newest = block;
  const held = [...conversation.blocks.values()];
  if (held.includes(block)) return false;
  if (byteLength(held.join("") + block) > maxReplayBytes) conversation.blocks.clear();
  conversation.blocks.set(message, block);
  return true;
}
