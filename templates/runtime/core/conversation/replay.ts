// The conversations of a host that rebuilds the model's messages at each step. Such a host tells of a prompt before it
// has accepted it, and of an undo not at all, so both are read off the steps.

import type { Prompt } from "../privacy/typed-words.ts";
import { Conversation, type Turn } from "./conversation.ts";
import type { Memory } from "./memory.ts";
import { ReplayedLedger, type StepMessage } from "./replayed-ledger.ts";

export const maxConversations = 100;
const maxWaitingTurns = 64;

interface Session {
  readonly conversation: Conversation<ReplayedLedger>;
  /** Prompts that the model has not seen yet. */
  waiting: Turn[];
  /** From a compaction until the next step: the messages that it was given. */
  compacted?: readonly string[] | undefined;
}

export class Replay {
  readonly #memory: Memory;
  /** Least recently prompted first. */
  readonly #sessions = new Map<string, Session>();

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** Whether memory was on at the session's last prompt. Undefined when none was seen. */
  isOn(id: string): boolean | undefined {
    return this.#sessions.get(id)?.conversation.isOn;
  }

  async onTyped(id: string, message: string, prompt: Prompt): Promise<void> {
    const session = this.#sessions.get(id) ?? {
      conversation: new Conversation(id, this.#memory, new ReplayedLedger()),
      waiting: [],
    };
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    for (const oldest of [...this.#sessions.keys()].slice(0, -maxConversations)) this.#sessions.delete(oldest);
    const turn = await session.conversation.onTyped(message, prompt);
    session.waiting = turn ? [...session.waiting, turn].slice(-maxWaitingTurns) : [];
  }

  /** The host has stored the message. Its turn may be stopped before any step. */
  onAccepted(id: string, message: string): void {
    const session = this.#sessions.get(id);
    for (const turn of session?.waiting ?? []) if (turn.message === message) session?.conversation.onAccepted(turn);
  }

  /** A compaction may swallow a prompt before the model has seen it. Its recall then follows the summary. */
  onCompacted(id: string, messages: readonly StepMessage[] = []): void {
    const session = this.#sessions.get(id);
    if (session) session.compacted = messages.map((message) => message.id);
  }

  onEntriesChanged(args: unknown): void {
    for (const { conversation } of this.#sessions.values()) conversation.onEntriesChanged(args);
  }

  /** The text to add to each message in this step. */
  async onStep(id: string, messages: readonly StepMessage[]): Promise<ReadonlyMap<string, string>> {
    const [session, last] = [this.#sessions.get(id), messages.at(-1)?.id];
    if (!session?.conversation.isOn || last === undefined) return new Map();
    const { conversation, waiting, compacted } = session;
    const isPresent = ({ message }: Turn) => messages.some(({ id }) => id === message);
    // A queued prompt is not among the messages yet, and keeps waiting.
    const due = waiting.filter((turn) => isPresent(turn) || compacted?.includes(turn.message));
    Object.assign(session, { waiting: waiting.filter((turn) => !due.includes(turn)), compacted: undefined });
    const hasLost = conversation.ledger.keepOnly(messages);
    if (compacted) await conversation.onCompacted(due.length === 0 ? last : undefined);
    else if (hasLost) conversation.onUndone();
    for (const turn of due) await conversation.onPrompt(turn, isPresent(turn) ? turn.message : last);
    return conversation.ledger.texts();
  }
}
