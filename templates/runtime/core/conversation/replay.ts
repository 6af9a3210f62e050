// Recall for hosts that rebuild the model's messages at each step and store nothing that a plugin adds.

import type { Prompt } from "../capture/capture.ts";
import type { Entry } from "../entries/entry.ts";
import type { Block } from "../recall/block.ts";
import { type Earlier, recallFirst } from "./earlier.ts";
import { Given } from "./given.ts";
import type { Memory } from "./memory.ts";

export const maxConversations = 100;
const maxWaitingTurns = 64;

/** A step's messages, as far as recall needs them. */
export interface Step {
  /** The ids of the messages that a block can be added to, oldest first. */
  readonly userMessages: readonly string[];
  /** The user's messages, and any compaction summary, before this message. Oldest first. */
  textsBefore(message: string): readonly Earlier[];
}

interface Turn {
  readonly prompt: Prompt;
  /** Is given the words that may be sent, once the host has accepted the prompt. */
  readonly onAccepted: ((words: string) => void) | undefined;
  /** Set from then on. */
  found?: Promise<Block | undefined>;
}

interface Conversation {
  readonly given: Given;
  /** Prompts that the model has not seen yet. */
  waiting: Turn[];
  isOn: boolean;
  /** Earlier turns may have had recall that this process never saw. */
  mayBeResumed: boolean;
  /** The briefing's message and entries. Undefined while one is owed. */
  briefed?: { readonly message: string; readonly entries: readonly Entry[] } | undefined;
  wasCompacted: boolean;
  isChecking: boolean;
}

type Source = Pick<
  Memory,
  "hear" | "subjects" | "recall" | "brief" | "outdatedAmong" | "announce" | "isAnswering" | "isVerbatim"
>;

export class Replay {
  readonly #memory: Source;
  /** Least recently prompted first. */
  readonly #conversations = new Map<string, Conversation>();

  constructor(memory: Source) {
    this.#memory = memory;
  }

  /** Notes a prompt. Another plugin may still refuse it, so nothing is sent until it is among a step's messages. */
  begin(prompt: Prompt, isOn: boolean, onAccepted?: Turn["onAccepted"]): void {
    const { session } = prompt;
    const conversation = (isOn ? this.#conversations.get(session) : undefined) ?? this.#newConversation(isOn);
    conversation.isOn = isOn;
    if (isOn) conversation.waiting = [...conversation.waiting, { prompt, onAccepted }].slice(-maxWaitingTurns);
    else this.#memory.hear(prompt, false);
    this.#conversations.delete(session);
    this.#conversations.set(session, conversation);
    const [oldest] = this.#conversations.keys();
    if (oldest !== undefined && this.#conversations.size > maxConversations) this.#conversations.delete(oldest);
  }

  #newConversation(isOn: boolean): Conversation {
    const given = new Given(this.#memory.isVerbatim);
    return { given, waiting: [], isOn, mayBeResumed: isOn, wasCompacted: false, isChecking: false };
  }

  /** Whether memory was on at the session's last prompt. Undefined when none was seen. */
  isOn(session: string): boolean | undefined {
    return this.#conversations.get(session)?.isOn;
  }

  /** The text to add to each message in this step. */
  async blocks(session: string, step: Step): Promise<ReadonlyMap<string, string>> {
    const conversation = this.#conversations.get(session);
    const last = step.userMessages.at(-1);
    if (!conversation?.isOn || last === undefined) return new Map();
    const { given } = conversation;
    const present = new Set(step.userMessages);
    const wasCut = given.keepOnly(present) || conversation.wasCompacted;
    if (conversation.briefed && !present.has(conversation.briefed.message)) conversation.briefed = undefined;
    conversation.wasCompacted = false;

    // A queued prompt is not among the messages yet, and keeps waiting.
    const since = Date.now();
    const due = this.#accept(conversation, present, since);
    conversation.waiting = conversation.waiting.filter((turn) => !due.includes(turn));
    for (const turn of due) {
      const { message } = turn.prompt;
      const [found, briefing] = await Promise.all([
        this.#found(conversation, turn, step, since),
        this.#briefing(conversation, message, since),
      ]);
      const earlier = given.entries();
      const [briefed, recalled] = [given.add(message, briefing), given.add(message, found)];
      given.newest = found ?? given.newest;
      // A briefing that follows a compaction is not new to the user.
      this.#memory.announce(wasCut ? recalled : [...briefed, ...recalled], found);
      void this.#check(conversation, earlier, found);
    }
    if (wasCut) {
      if (due.length === 0) given.add(last, await this.#briefing(conversation, last, since));
      given.add(last, given.newest);
    }
    return given.texts();
  }

  /** A compaction may swallow a prompt before the model has seen it. Its recall then follows the summary. */
  async compact(session: string, userMessages: readonly string[] = []): Promise<void> {
    const conversation = this.#conversations.get(session);
    if (!conversation) return;
    conversation.wasCompacted = true;
    conversation.briefed = undefined;
    const found = await this.#accept(conversation, new Set(userMessages), Date.now()).at(-1)?.found;
    if (found) conversation.given.newest = found;
  }

  /** Drops from every conversation the entries that a tool call, with these arguments, has revised or retired. */
  outdate(args: unknown): void {
    const named = JSON.stringify(args ?? {});
    // Memory that came without an id may be the very entry.
    const isNamed = ({ id, kind }: Entry) => (id ? named.includes(id) : kind === "memory");
    for (const conversation of this.#conversations.values()) {
      this.#drop(
        conversation,
        conversation.given.entries().filter((entry) => this.#memory.isVerbatim || isNamed(entry)),
      );
    }
  }

  /** Starts the recall and the capture of the waiting prompts that the host has stored, and gives those. */
  #accept({ waiting }: Conversation, present: ReadonlySet<string>, since: number): Turn[] {
    const stored = waiting.filter(({ prompt }) => present.has(prompt.message));
    for (const turn of stored.filter(({ found }) => !found)) {
      const words = this.#memory.hear(turn.prompt, true);
      turn.found = this.#memory.recall(words, since);
      turn.onAccepted?.(words);
    }
    return stored;
  }

  /** No prompt may lead to the new text of a briefing's entry, so the briefing is owed again. */
  #drop(conversation: Conversation, entries: readonly Entry[]): void {
    conversation.given.drop(entries);
    const isDropped = ({ text }: Entry) => entries.some((entry) => entry.text === text);
    if (conversation.briefed?.entries.some(isDropped)) conversation.briefed = undefined;
  }

  /** The briefing, if one is owed. After a failure it stays owed. */
  async #briefing(conversation: Conversation, message: string, since: number): Promise<Block | undefined> {
    if (conversation.briefed) return undefined;
    const briefing = await this.#memory.brief(since);
    if (briefing && !briefing.isPartial) conversation.briefed = { message, entries: briefing.entries };
    return briefing;
  }

  /** A resumed conversation may start with just "go on". Its earlier prompts then count. */
  async #found(conversation: Conversation, turn: Turn, step: Step, since: number): Promise<Block | undefined> {
    const { message } = turn.prompt;
    const earlier = async () =>
      conversation.mayBeResumed && this.#memory.isAnswering
        ? recallFirst(this.#memory, await this.#memory.subjects(step.textsBefore(message)), since)
        : undefined;
    // Asking beside the prompt saves a round trip. After an outage, the prompt's own answer is awaited first.
    const beside = this.#memory.isAnswering ? earlier() : undefined;
    const found = (await turn.found) ?? (await (beside ?? earlier()));
    conversation.mayBeResumed &&= !this.#memory.isAnswering;
    return found;
  }

  /** Drops what was revised or forgotten from outside. The entries that were just found need no check. */
  async #check(conversation: Conversation, earlier: readonly Entry[], found: Block | undefined): Promise<void> {
    const now = new Map(found?.entries.map((entry) => [entry.id, entry]));
    const isSuperseded = ({ id, text, revision = 0 }: Entry) =>
      id && (now.get(id)?.revision ?? 0) > revision && now.get(id)?.text !== text;
    conversation.given.drop(earlier.filter(isSuperseded));
    if (conversation.isChecking) return;
    conversation.isChecking = true;
    const unseen = earlier.filter(({ id }) => id && !now.has(id));
    this.#drop(conversation, await this.#memory.outdatedAmong(unseen.reverse()));
    conversation.isChecking = false;
  }
}
