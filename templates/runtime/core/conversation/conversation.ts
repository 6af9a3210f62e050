// The order of events in a conversation, for every host. An adapter translates its host's events into these.

import { byteLength } from "../base/text.ts";
import type { Entry } from "../entries/entry.ts";
import { findOutdated } from "../entries/outdated.ts";
import { type Prompt, wordsIn } from "../privacy/typed-words.ts";
import { type Block, blockOf, newIn, summaryOf, textOf } from "../recall/block.ts";
import type { Ledger } from "./ledger.ts";
import type { Memory } from "./memory.ts";

const maxSubjectLength = 600;

/** A prompt that was given while memory was on, as far as it may be sent. */
export interface Turn {
  /** The host's id for the message. */
  readonly message: string;
  readonly query: string;
  /** Empty once it is stored, and when it is not to be. */
  toStore: string;
}

/** Takes entries from the end of the longest block until all fit. */
function cutTo(maxBytes: number | undefined, blocks: Block[]): Block[] {
  while (maxBytes && byteLength(textOf(blocks)) > maxBytes) {
    const longest = blocks.reduce((a, b) => (a.text.length > b.text.length ? a : b));
    blocks[blocks.indexOf(longest)] = blockOf(longest.entries.slice(0, -1), longest.layout);
  }
  return blocks.filter(({ text }) => text);
}

export class Conversation<Kind extends Ledger = Ledger> {
  readonly id: string;
  readonly memory: Memory;
  readonly ledger: Kind;
  /** Whether memory was on at the last prompt. */
  isOn: boolean | undefined;
  #isChecking = false;

  constructor(id: string, memory: Memory, ledger: Kind) {
    this.id = id;
    this.memory = memory;
    this.ledger = ledger;
  }

  /** The host was given a prompt, and may yet refuse it. Nothing is sent. Undefined while memory is off. */
  async onTyped(message: string, prompt: Prompt): Promise<Turn | undefined> {
    const { memory, ledger } = this;
    const { query, toStore, hidden } = wordsIn(prompt);
    memory.connection.secrets.addPrivate(hidden);
    this.isOn = await memory.isOn();
    if (ledger.messagesBefore && (!this.isOn || hidden.length > 0)) memory.sentPrompts.withhold();
    if (this.isOn) return { message, query, toStore };
    this.#takeBack(() => true);
    return undefined;
  }

  /** The host has accepted the prompt, so it is stored whatever becomes of its turn. */
  onAccepted(turn: Turn): void {
    this.memory.captures.add({ session: this.id, message: turn.message, text: turn.toStore });
    turn.toStore = "";
  }

  /**
   * The prompt is on its way to the model. Gives what the Server knows and the conversation lacks. `meanwhile` runs while the
   * Server works.
   */
  async onPrompt(turn: Turn, message = turn.message, meanwhile?: () => Promise<void>): Promise<string> {
    const { memory, ledger } = this;
    return this.#give(message, turn.query, () => {
      if (ledger.messagesBefore && turn.query) memory.sentPrompts.add(turn.query);
      this.onAccepted(turn);
      // The host may be killed once the model has the prompt.
      return Promise.all([memory.captures.keep(), meanwhile?.()]);
    });
  }

  /** A summary has replaced the conversation. With a message to add it to, gives at once what the work still needs. */
  async onCompacted(message?: string): Promise<string> {
    this.ledger.clear?.();
    Object.assign(this.ledger.progress, { briefedAt: 0, wasCut: true });
    return message === undefined ? "" : this.#give(message, "");
  }

  /** Prompts were taken back, and what came with them. The ledger already knows which. */
  onUndone(): void {
    Object.assign(this.ledger.progress, { briefedAt: 0, subject: undefined });
  }

  /** A tool call with these arguments has revised or retired entries. Memory that came without an id may be one. */
  onEntriesChanged(args: unknown): void {
    const named = JSON.stringify(args ?? {});
    this.#takeBack(({ id, kind }) => (id ? named.includes(id) : kind === "memory"));
  }

  /** The host may exit after this, so it waits for what is being stored. */
  onTurnEnd(withFlush: boolean): Promise<void> {
    return this.memory.settle(withFlush);
  }

  async #give(message: string, query: string, meanwhile?: () => unknown): Promise<string> {
    const { memory, ledger } = this;
    const [{ progress }, { health, client, notices, secrets }, since] = [ledger, memory.connection, Date.now()];
    const [wasAnswering, wasCut] = [health.isAnswering, progress.wasCut];
    const brief = () => (progress.briefedAt ? undefined : memory.recalls.brief(since));
    const [recalling, briefing] = [memory.recall(query, since), brief()];
    // All else is done while the Server works.
    await Promise.race([recalling, client?.nextRequest()]);
    const working = meanwhile?.();
    // After an outage, the prompt's own answer shows first whether more is worth asking.
    if (!wasAnswering && query) await recalling;
    const isAway = !health.isAnswering && query !== "";
    const [found, earlier, wasUndone] = await Promise.all([
      recalling,
      isAway ? undefined : this.#recallEarlier(message, since),
      isAway ? undefined : ledger.read?.(),
      working,
    ]);
    if (wasUndone) this.onUndone();
    const briefed = await (briefing ?? brief());

    const held = ledger.entries?.() ?? [];
    // A resumed conversation may start with just "go on". Its earlier prompts count only then.
    const matches = found ?? (wasCut ? undefined : earlier?.block);
    const blocks = [briefed, matches, wasCut ? earlier?.block : undefined];
    const added = cutTo(
      ledger.maxBytes,
      newIn((text) => ledger.has(text), blocks),
    );
    ledger.add(message, added);

    if (briefed && !briefed.isPartial) progress.briefedAt = Date.now();
    if (health.isAnswering) Object.assign(progress, { wasCut: false, isCaughtUp: true });
    progress.subject = found ? secrets.redactEnds(query, maxSubjectLength) : (earlier?.subject ?? progress.subject);
    // What returns after a compaction is not new to the user.
    const isNews = ({ text }: Entry) => !wasCut || found?.entries.some((entry) => entry.text === text);
    notices.recalled(summaryOf(added.flatMap(({ entries }) => entries).filter(isNews), matches));
    if (query) void this.#checkHeld(held, found);
    return textOf(added);
  }

  /** Recall for the work before this message, after a compaction or a resume. It asks anew, as entries change. */
  async #recallEarlier(message: string, since: number) {
    const { memory, ledger } = this;
    const { wasCut, isCaughtUp, subject } = ledger.progress;
    if (isCaughtUp && !wasCut) return undefined;
    const subjects =
      wasCut && subject ? [subject] : await memory.sentPrompts.subjects((await ledger.messagesBefore?.(message)) ?? []);
    // They are asked about apart, so that a long one cannot drown the rest.
    const answers = subjects.map(async (subject) => ({ subject, block: await memory.recall(subject, since) }));
    return (await Promise.all(answers)).find(({ block }) => block);
  }

  /** Takes back what was revised or forgotten from outside. No turn waits for it, and what was just found needs no check. */
  async #checkHeld(held: readonly Entry[], found: Block | undefined): Promise<void> {
    const now = new Map(found?.entries.map((entry) => [entry.id, entry]));
    const isSuperseded = ({ id, text, revision = 0 }: Entry) =>
      id && (now.get(id)?.revision ?? 0) > revision && now.get(id)?.text !== text;
    this.ledger.takeBack?.(held.filter(isSuperseded));
    if (this.#isChecking) return;
    this.#isChecking = true;
    const outdated = await findOutdated(this.memory.connection, held.filter(({ id }) => id && !now.has(id)).reverse());
    this.#takeBack((entry) => outdated.includes(entry));
    this.#isChecking = false;
  }

  /** No prompt may lead to an entry's new text, so the briefing is owed again. */
  #takeBack(isMeant: (entry: Entry) => boolean): void {
    const entries = this.ledger.entries?.().filter(isMeant) ?? [];
    if (entries.length === 0) return;
    this.ledger.takeBack?.(entries);
    this.ledger.progress.briefedAt = 0;
  }
}
