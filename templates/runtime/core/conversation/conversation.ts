// The order of events in a conversation, for every host. An adapter translates its host's events into these.

import { byteLength } from "../base/text.ts";
import { afterRecallMs, pause } from "../base/time.ts";
import type { TypedTo } from "../capture/journal.ts";
import type { Entry } from "../entries/entry.ts";
import { findOutdated } from "../entries/outdated.ts";
import { type Prompt, wordsIn } from "../privacy/typed-words.ts";
import { type Block, newIn, summaryOf, textOf } from "../recall/block.ts";
import { cutTo } from "../recall/room.ts";
import { entriesForFiles, noteGiven } from "./file-entries.ts";
import type { Ledger } from "./ledger.ts";
import { isLesson, lessonsBlock, lessonsFor, lessonsLine } from "./lessons.ts";
import type { Memory } from "./memory.ts";
import { preferencesFor, takeOwed } from "./preferences.ts";

const maxSubjectLength = 600;
const maxResumedFiles = 20;

/** A prompt that was given while memory was on, as far as it may be sent. */
export interface Turn {
  /** The host's id for the message. */
  readonly message: string;
  readonly query: string;
  /** Empty once it is stored, and when it is not to be. */
  toStore: string;
  readonly model?: TypedTo;
}

export class Conversation<Kind extends Ledger = Ledger> {
  readonly id: string;
  readonly memory: Memory;
  readonly ledger: Kind;
  /** Whether memory was on at the last prompt. */
  isOn: boolean | undefined;
  #isChecking = false;
  /** Tools run side by side, and their files take turns, so that no entry comes with two. */
  #opening: Promise<unknown> = Promise.resolve();

  constructor(id: string, memory: Memory, ledger: Kind) {
    this.id = id;
    this.memory = memory;
    this.ledger = ledger;
  }

  /** The host was given a prompt, and may yet refuse it. Nothing is sent. Undefined while memory is off. */
  async onTyped(message: string, prompt: Prompt, model?: TypedTo): Promise<Turn | undefined> {
    const { memory, ledger } = this;
    const { query, toStore, hidden } = wordsIn(prompt);
    memory.connection.secrets.addPrivate(hidden);
    this.isOn = await memory.isOn();
    if (ledger.messagesBefore && (!this.isOn || hidden.length > 0)) memory.sentPrompts.withhold();
    if (this.isOn) return { message, query, toStore, model };
    this.#takeBack(() => true);
    return undefined;
  }

  /** The host has accepted the prompt, so it is stored whatever becomes of its turn. */
  onAccepted(turn: Turn): void {
    this.memory.captures.add({ session: this.id, message: turn.message, text: turn.toStore, model: turn.model });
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

  /**
   * A tool has read or changed these files. Gives the entries about them that the conversation lacks. A path is absolute,
   * or as seen from the host's folder.
   */
  onFileOpened(call: string, paths: readonly string[], since = Date.now()): Promise<string> {
    return this.#open(call, paths, since, true);
  }

  /** The same for the files of turns that this process did not see, the newest first. */
  onFilesResumed(call: string, paths: readonly string[], since: number): Promise<string> {
    return this.#open(call, [...new Set(paths)].slice(0, maxResumedFiles), since, false);
  }

  /** A summary has replaced the conversation. With a message to add it to, gives at once what the work still needs. */
  async onCompacted(message?: string): Promise<string> {
    this.ledger.clear?.();
    Object.assign(this.ledger.progress, { briefedAt: 0, wasCut: true, wasEverCut: true, settled: undefined });
    return message === undefined ? "" : this.#give(message, "");
  }

  /** Prompts were taken back, and what came with them. The ledger already knows which. */
  onUndone(): void {
    Object.assign(this.ledger.progress, { briefedAt: 0, subject: undefined, settled: undefined });
  }

  /** A tool call with these arguments has revised or retired entries. Memory that came without an id may be one. */
  onEntriesChanged(args: unknown): void {
    const named = JSON.stringify(args ?? {});
    this.#takeBack(({ id, kind }) => (id ? named.includes(id) : kind === "memory"));
  }

  /** The host may exit after this, so it waits for what is being stored. */
  onTurnEnd(withFlush: boolean): Promise<void> {
    this.memory.watcher?.onTurnEnd();
    return this.memory.settle(withFlush);
  }

  async #open(call: string, paths: readonly string[], since: number, mayWait: boolean): Promise<string> {
    const { memory, ledger } = this;
    if (this.isOn === false || paths.length === 0) return "";
    const opening = this.#opening.then(async () => {
      const block = await entriesForFiles(memory, ledger, paths, since, mayWait);
      if (!block?.text) return "";
      (ledger.addToResult ?? ledger.add).call(ledger, call, [block]);
      memory.connection.notices.recalled(summaryOf(block.entries, block));
      return block.text;
    });
    this.#opening = opening.catch(() => {});
    return opening;
  }

  async #give(message: string, query: string, meanwhile?: () => unknown): Promise<string> {
    const { memory, ledger } = this;
    const [{ progress }, { health, client, notices, secrets }, since] = [ledger, memory.connection, Date.now()];
    const [wasAnswering, wasCut] = [health.isAnswering, progress.wasCut];
    const brief = () => (progress.briefedAt ? undefined : memory.recalls.brief(since));
    const [recalling, briefing] = [memory.recall(query, since), brief()];
    const reading = Promise.all([preferencesFor(memory, ledger), lessonsFor(memory, this.id, progress.wasEverCut)]);
    // All else is done while the Server works.
    await Promise.race([recalling, client?.nextRequest()]);
    const working = meanwhile?.();
    // After an outage, the prompt's own answer shows first whether more is worth asking.
    if (!wasAnswering && query) await recalling;
    const isAway = !health.isAnswering && query !== "";
    const [preferences, waiting] = await reading;
    const [found, earlier, wasUndone] = await Promise.all([
      recalling,
      isAway ? undefined : this.#recallEarlier(message, since),
      isAway && !preferences?.length && waiting.entries.length === 0 ? undefined : ledger.read?.(),
      working,
    ]);
    if (wasUndone) this.onUndone();
    // One that was kept comes back as an entry.
    this.#takeBack((entry) => isLesson(entry) && !waiting.entries.some(({ text }) => text === entry.text));
    const briefed = await (briefing ?? brief());

    const held = ledger.entries?.() ?? [];
    // A resumed conversation may start with just "go on". Its earlier prompts count only then.
    const matches = found ?? (wasCut ? undefined : earlier?.block);
    const blocks = [briefed, matches, wasCut ? earlier?.block : undefined];
    const fresh = newIn((key) => ledger.has(key), blocks);
    const own = takeOwed(ledger, preferences);
    const room = ledger.maxBytes && ledger.maxBytes - byteLength(own.map(({ text }) => `${text}\n\n`).join(""));
    const { blocks: added, isOwed } = cutTo(room, fresh, briefed);
    const all = [...own, ...added, ...lessonsBlock(ledger, waiting, room && room - byteLength(textOf(added)))];
    ledger.add(message, all);
    noteGiven(progress, added, health.isAnswering);
    memory.keeper.onPrompt(progress, since);

    if (briefed && !briefed.isPartial && !isOwed) progress.briefedAt = Date.now();
    if (health.isAnswering) Object.assign(progress, { wasCut: false, isCaughtUp: true });
    progress.subject = found ? secrets.redactEnds(query, maxSubjectLength) : (earlier?.subject ?? progress.subject);
    // What returns after a compaction is not new to the user.
    const isNews = ({ text }: Entry) => !wasCut || found?.entries.some((entry) => entry.text === text);
    const news = added.flatMap(({ entries }) => entries).filter(isNews);
    notices.recalled([summaryOf(news, matches), lessonsLine(ledger, waiting)].filter(Boolean).join(". "));
    if (query) void this.#checkHeld(held, found);
    return textOf(all);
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
    await pause(afterRecallMs);
    const outdated = await findOutdated(this.memory.connection, held.filter(({ id }) => id && !now.has(id)).reverse());
    this.#takeBack((entry) => outdated.includes(entry));
    this.#isChecking = false;
  }

  /** No prompt may lead to an entry's new text, so the briefing is owed again. */
  #takeBack(isMeant: (entry: Entry) => boolean): void {
    const entries = this.ledger.entries?.().filter(isMeant) ?? [];
    if (entries.length === 0) return;
    this.ledger.takeBack?.(entries);
    Object.assign(this.ledger.progress, { briefedAt: 0, settled: undefined });
  }
}
