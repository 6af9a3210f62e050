// Recall for hosts that rebuild the model's messages at each step and store nothing that a plugin adds.

import type { Prompt } from "./capture.ts";
import { recallFirst, subjectsOf } from "./earlier.ts";
import type { Memory } from "./memory.ts";
import type { Recalled } from "./prepared.ts";
import { byteLength } from "./text.ts";

export const maxReplayBytes = 32_000;
export const maxConversations = 100;
const maxWaitingTurns = 8;

/** A step's messages, as far as recall needs them. */
export interface Step {
  /** The ids of the messages that a block can be added to, oldest first. */
  readonly userMessages: readonly string[];
  /** What the user wrote, and the goal of any compaction summary, before this message. Oldest first. */
  textsBefore(message: string): readonly string[];
}

interface Turn {
  readonly message: string;
  readonly since: number;
  readonly found: Promise<Recalled | undefined>;
}

interface Conversation {
  /** By message id. Adding these again, unchanged, keeps the provider's prompt cache valid. */
  readonly blocks: Map<string, string>;
  /** Prompts that the model has not seen yet. */
  waiting: Turn[];
  /** The last block recalled. It outlives the message that it came with. */
  newest?: string | undefined;
  isOn: boolean;
  /** Earlier turns may have had recall that this process never saw. */
  mayBeResumed: boolean;
}

type Source = Pick<Memory, "recall" | "announce" | "isAnswering">;

export class Replay {
  readonly #memory: Source;
  /** Least recently prompted first. */
  readonly #conversations = new Map<string, Conversation>();

  constructor(memory: Source) {
    this.#memory = memory;
  }

  /** Starts a turn that began at `since`. The request runs while the host prepares the first step. */
  begin({ session, message, text }: Prompt, isOn: boolean, since = Date.now()): void {
    const known = isOn ? this.#conversations.get(session) : undefined;
    const conversation: Conversation = known ?? { blocks: new Map(), waiting: [], isOn, mayBeResumed: isOn };
    conversation.isOn = isOn;
    if (isOn) {
      const turn = { message, since, found: this.#memory.recall(text, since) };
      conversation.waiting = [...conversation.waiting, turn].slice(-maxWaitingTurns);
    }
    this.#conversations.delete(session);
    this.#conversations.set(session, conversation);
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

    // A queued prompt is not among the messages yet, and keeps waiting.
    for (const turn of conversation.waiting.filter(({ message }) => present.has(message))) {
      conversation.waiting = conversation.waiting.filter((other) => other !== turn);
      const earlier = () => this.#recallEarlierWork(conversation, turn, step);
      // Asking beside the prompt saves a round trip. After an outage, the prompt's own answer is awaited first.
      const beside = this.#memory.isAnswering ? earlier() : undefined;
      const found = (await turn.found) ?? (await (beside ?? earlier()));
      conversation.mayBeResumed &&= !this.#memory.isAnswering;
      if (found && place(conversation, turn.message, found.block)) this.#memory.announce(found);
    }
    if (conversation.newest && !conversation.blocks.has(last)) place(conversation, last, conversation.newest);
    return conversation.blocks;
  }

  /** A compaction may swallow a prompt before the model has seen it. Its recall then follows the summary. */
  async compact(session: string): Promise<void> {
    const conversation = this.#conversations.get(session);
    const found = await conversation?.waiting.at(-1)?.found;
    if (conversation && found) conversation.newest = found.block;
  }

  /** Drops every block, as after a memory was revised or retired. */
  outdate(): void {
    for (const conversation of this.#conversations.values()) {
      conversation.blocks.clear();
      conversation.newest = undefined;
    }
  }

  /** A resumed conversation may start with just "go on". */
  async #recallEarlierWork(conversation: Conversation, turn: Turn, step: Step): Promise<Recalled | undefined> {
    if (!conversation.mayBeResumed || !this.#memory.isAnswering) return undefined;
    return recallFirst(this.#memory, subjectsOf(step.textsBefore(turn.message)), turn.since);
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
