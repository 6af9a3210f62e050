// A small host for each kind of ledger, so that one suite of conversations runs over all.

import { Conversation } from "../core/conversation/conversation.ts";
import { Replay } from "../core/conversation/replay.ts";
import { noteStart, StoredLedger } from "../core/conversation/stored-ledger.ts";
import { TranscriptLedger } from "../core/conversation/transcript-ledger.ts";
import { pass, timed, type World } from "./world.ts";

const textsOfLines = (frame) => frame.match(/(?<=^- \[[^\]]*\] ).*/gm) ?? [];

abstract class Host {
  /** The user's messages and the summaries, each with the text that was added to it. */
  messages = [];
  world: World;
  memory;
  #count = 0;

  constructor(world: World) {
    this.world = world;
  }

  abstract prompt(message, prompt): Promise<unknown>;
  abstract compacted(summary, before): Promise<unknown>;
  abstract opened(calls): Promise<unknown>;
  async undone() {}

  /** Starts the host, or starts it again with the same conversation. */
  async start(env = {}) {
    Object.assign(this.world.env, env);
    await pass(100);
    this.memory = await this.world.load();
    return this;
  }

  /** What the model is given now: for each message that has any, its entries. */
  async given() {
    const filled = this.messages.filter(({ added }) => added);
    return Object.fromEntries(filled.map(({ text, added }) => [text, textsOfLines(added).join(" + ")]));
  }

  async say(text, prompt = { typed: text }) {
    await timed(this.prompt({ id: `m${this.#count++}`, text }, { text, ...prompt }));
    await pass(300);
    return this.given();
  }

  /** The model reads these files, side by side. Gives what each result gains, and how long that took. */
  async read(...paths) {
    const calls = paths.map((path) => ({ id: `c${this.#count++}`, text: path, path }));
    this.messages.push(...calls);
    const { waited } = await timed(this.opened(calls));
    return { added: calls.map(({ added }) => textsOfLines(added ?? "").join(" + ")), text: calls[0].added, waited };
  }

  async compact(text = "summary") {
    const [before, summary] = [this.messages, { id: `m${this.#count++}`, text, isSummary: true }];
    this.messages = [summary];
    await timed(this.compacted(summary, before));
    return this.given();
  }

  undo() {
    this.messages.pop();
    return this.undone();
  }
}

export class ReplayingHost extends Host {
  replay: Replay;

  override async start(env = {}) {
    await super.start(env);
    this.replay = new Replay(this.memory);
    return this;
  }

  async prompt(message, prompt) {
    await this.replay.onTyped("s", message.id, prompt);
    this.messages.push(message);
    await this.step();
  }

  async compacted(_, before) {
    this.replay.onCompacted("s", before);
    await this.step();
  }

  opened() {
    return this.step();
  }

  async step() {
    const calls = this.messages
      .filter(({ path }) => path)
      .map(({ id, path }) => ({ id, tool: "read", input: { path } }));
    const added = await this.replay.onStep(
      "s",
      this.messages.filter(({ path }) => !path),
      calls,
    );
    for (const message of this.messages) message.added = added.get(message.id);
  }

  override async given() {
    await timed(this.step());
    return super.given();
  }
}

async function turn(conversation, messages, message, prompt) {
  const typed = await conversation.onTyped(message.id, prompt);
  messages.push({ ...message, added: typed && (await conversation.onPrompt(typed)) });
}

async function open(conversation, call) {
  call.added = await conversation.onFileOpened(call.id, [call.path]);
}

export class ReadingHost extends Host {
  conversation;

  override async start(env = {}) {
    await super.start(env);
    const sent = async () => this.messages.flatMap(({ text, added = "" }) => [text, added]);
    this.conversation = new Conversation(
      "s",
      this.memory,
      new TranscriptLedger({ sent, messages: async () => this.messages }),
    );
    return this;
  }

  prompt(message, prompt) {
    return turn(this.conversation, this.messages, message, prompt);
  }

  opened(calls) {
    return Promise.all(calls.map((call) => open(this.conversation, call)));
  }

  async compacted(summary, before) {
    this.conversation.ledger.compacting = before;
    summary.added = await this.conversation.onCompacted(summary.id);
    this.conversation.ledger.compacting = undefined;
  }
}

const place = { host: "codex", directory: "/srv/app" };

export class StoringHost extends Host {
  override async start(env = {}) {
    await super.start(env);
    await noteStart(this.world.port, place);
    await pass(100);
    return this;
  }

  /** Nothing but the store links one event to the next. */
  async #event(work) {
    const ledger = await StoredLedger.load(this.world.port, place, "s");
    await work(new Conversation("s", this.memory, ledger));
    await ledger.save();
  }

  prompt(message, prompt) {
    return this.#event((conversation) => turn(conversation, this.messages, message, prompt));
  }

  async opened(calls) {
    for (const call of calls) await this.#event((conversation) => open(conversation, call));
  }

  compacted(summary) {
    return this.#event(async (conversation) => {
      summary.added = await conversation.onCompacted(summary.id);
    });
  }

  override undone() {
    return this.#event((conversation) => {
      conversation.ledger.dropLast();
      conversation.onUndone();
    });
  }
}
