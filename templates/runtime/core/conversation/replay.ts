// The conversations of a host that rebuilds the model's messages at each step. Such a host tells of a prompt before it
// has accepted it, and of an undo not at all, so both are read off the steps.

import type { ModelName } from "../capture/journal.ts";
import type { Prompt } from "../privacy/typed-words.ts";
import { Conversation, type Turn } from "./conversation.ts";
import type { Memory } from "./memory.ts";
import { filesOpenedBy } from "./opened.ts";
import { ReplayedLedger, type StepCall, type StepMessage } from "./replayed-ledger.ts";

export const maxConversations = 100;
const maxWaitingTurns = 64;

interface Session {
  readonly conversation: Conversation<ReplayedLedger>;
  /** Prompts that the model has not seen yet. */
  waiting: Turn[];
  /** From a compaction until the next step: the messages that it was given. */
  compacted?: readonly string[] | undefined;
  /** The calls of the last step. */
  calls?: ReadonlySet<string>;
  /** Memory has been off since that step. What was opened meanwhile is not looked up later either. */
  wasOff?: boolean;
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

  async onTyped(id: string, message: string, prompt: Prompt, model?: ModelName): Promise<void> {
    const session = this.#sessions.get(id) ?? {
      conversation: new Conversation(id, this.#memory, new ReplayedLedger()),
      waiting: [],
    };
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    for (const oldest of [...this.#sessions.keys()].slice(0, -maxConversations)) this.#sessions.delete(oldest);
    const turn = await session.conversation.onTyped(message, prompt, model);
    session.wasOff ||= !turn;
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

  /** Such a host waits for what is being stored at its exit. A session that had no prompt is not the person's. */
  onTurnEnd(id: string): void {
    if (this.#sessions.has(id)) this.#memory.watcher?.onTurnEnd();
  }

  onEntriesChanged(args: unknown): void {
    for (const { conversation } of this.#sessions.values()) conversation.onEntriesChanged(args);
  }

  /** The text to add to each message and each tool's result in this step. */
  async onStep(
    id: string,
    messages: readonly StepMessage[],
    calls: readonly StepCall[] = [],
  ): Promise<ReadonlyMap<string, string>> {
    const [session, last] = [this.#sessions.get(id), messages.at(-1)?.id];
    if (!session?.conversation.isOn || last === undefined) return new Map();
    const [{ conversation, waiting, compacted, calls: before, wasOff }, since] = [session, Date.now()];
    const isPresent = ({ message }: Turn) => messages.some(({ id }) => id === message);
    // A queued prompt is not among the messages yet, and keeps waiting.
    const due = waiting.filter((turn) => isPresent(turn) || compacted?.includes(turn.message));
    Object.assign(session, { waiting: waiting.filter((turn) => !due.includes(turn)), compacted: undefined });
    const hasLost = conversation.ledger.keepOnly(messages, calls);
    if (compacted) await conversation.onCompacted(due.length === 0 ? last : undefined);
    else if (hasLost) conversation.onUndone();
    for (const turn of due) await conversation.onPrompt(turn, isPresent(turn) ? turn.message : last);
    Object.assign(session, { calls: new Set(calls.map(({ id }) => id)), wasOff: false });
    const seen = wasOff ? session.calls : before;
    const opening = calls
      .filter(({ id }) => !seen?.has(id))
      .map(({ id, tool, input }) => ({ id, paths: filesOpenedBy(tool, input) }))
      .filter(({ paths }) => paths.length > 0);
    if (seen) for (const { id, paths } of opening) await conversation.onFileOpened(id, paths, since);
    // The files of a resumed conversation get one block together, at the newest.
    else
      await conversation.onFilesResumed(
        opening.at(-1)?.id ?? "",
        opening.flatMap(({ paths }) => paths).reverse(),
        since,
      );
    return conversation.ledger.texts();
  }
}
