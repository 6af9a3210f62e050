import { Failure } from "../base/failure.ts";
import type { Tool } from "../base/plan.ts";

import { within } from "../base/time.ts";
import { Capture, type Prompt } from "../capture/capture.ts";
import type { Entry } from "../entries/entry.ts";
import { findOutdated } from "../entries/outdated.ts";
import { splitPrivate } from "../privacy/private-parts.ts";
import { typedWords } from "../privacy/typed-words.ts";
import { type Block, blockOf, summaryOf } from "../recall/block.ts";
import type { Briefing } from "../recall/briefing.ts";
import { Recall } from "../recall/recall.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { loadConnection, type Setup } from "../server/load.ts";
import { type Status, statusOf } from "../server/status.ts";
import { runTool, type ToolCall, type ToolResult, type Vetted, vetCall } from "../tools/tool.ts";
import type { Earlier } from "./earlier.ts";
import { Heard } from "./heard.ts";

/** The longest that a capture waits for its turn's recall, which the Server answers later while it is storing. */
const headStartMs = 250;

/** One project's memory, as an adapter uses it. No fault of the Server makes a method throw. */
export class Memory {
  readonly connection: Connection;
  readonly #capture: Capture;
  readonly #recall: Recall;
  readonly #heard: Heard;
  #newestRecall: Promise<unknown> = Promise.resolve();

  private constructor(connection: Connection) {
    this.connection = connection;
    this.#capture = new Capture(connection);
    this.#heard = new Heard(connection.port, connection.directory);
    this.#recall = new Recall(connection, () => this.#capture.resume());
  }

  static async load(setup: Setup): Promise<Memory> {
    return new Memory(await loadConnection(setup));
  }

  status(): Status {
    return statusOf(this.connection);
  }

  /** Whether memory is on for this project now. Call it at each prompt: the first call reports bad settings. */
  async isOn(): Promise<boolean> {
    const { settings, notices } = this.connection;
    for (const { message } of settings.warnings) notices.once(message);
    try {
      const access = await this.connection.open();
      this.#capture.follow(access !== undefined);
      return access !== undefined;
    } catch (error) {
      this.connection.health.lost(Failure.from(error));
      return false;
    }
  }

  /**
   * The words of a prompt that may be sent: none while memory is off, and otherwise those that the person typed and
   * did not mark as private. Call it once the host has accepted the prompt.
   */
  hear({ text }: Prompt, isOn: boolean): string {
    const [words, { hidden }] = [typedWords(text), splitPrivate(text)];
    this.connection.secrets.addPrivate(hidden);
    if (!isOn || hidden.length > 0) this.#heard.guard();
    if (isOn && words) this.#heard.note(words);
    return isOn ? words : "";
  }

  /** What a conversation's earlier texts allow to be asked about. */
  subjects(texts: readonly Earlier[]): Promise<string[]> {
    return this.#heard.subjects(texts);
  }

  /** What the Server knows on a subject, within the time budget of a turn that began at `since`. */
  recall(subject: string, since = Date.now(), maxBytes = Infinity): Promise<Block | undefined> {
    const found = this.#inTurn(since, (access, deadline) => this.#recall.ask(access, subject, deadline, maxBytes));
    this.#newestRecall = found.catch(() => undefined);
    return found.then((block) => (block?.text ? block : undefined));
  }

  /** What a conversation should know unasked, which may be an empty block. Undefined when the Server fails. */
  async brief(since = Date.now()): Promise<Briefing | undefined> {
    if (this.connection.settings.briefBytes === 0) return blockOf([]);
    return this.#inTurn(since, (access, deadline) => this.#recall.brief(access, deadline));
  }

  async #inTurn<T>(since: number, ask: (access: Access, deadline: number) => Promise<T>): Promise<T | undefined> {
    const deadline = since + this.connection.settings.httpBudgetMs;
    const access = deadline > Date.now() && (await this.connection.open().catch(() => undefined));
    return access ? ask(access, deadline) : undefined;
  }

  /** Those of the entries that the Server confirms to be revised or forgotten. Give the newest first. */
  async outdatedAmong(entries: readonly Entry[]): Promise<readonly Entry[]> {
    if (entries.length === 0 || this.isVerbatim || !this.isAnswering) return [];
    try {
      const access = await this.connection.open();
      return access ? await findOutdated(this.connection, access, entries) : [];
    } catch (error) {
      this.connection.notices.failed("The check of earlier recall", Failure.from(error));
      return [];
    }
  }

  /** Whether recall is the Server's prepared context alone, as the Server wrote it. */
  get isVerbatim(): boolean {
    return this.connection.settings.isVerbatim;
  }

  /** Whether the last recall got an answer, which tells an empty result from a failed one. */
  get isAnswering(): boolean {
    return this.connection.health.isAnswering;
  }

  /** Tells the user that the model was given these blocks, for a prompt that found `matches`. */
  announce(added: readonly Block[], matches: Block | undefined): void {
    const summary = summaryOf(added, matches);
    if (summary) this.connection.notices.recalled(summary);
  }

  get captures(): boolean {
    return this.connection.settings.capturePrompts;
  }

  /** Queues the words that `hear` gave for a person's prompt, and returns at once. Start the turn's recall first. */
  capture(prompt: Prompt): void {
    if (this.captures) this.#capture.add(prompt, within(headStartMs, this.#newestRecall));
  }

  /** From now on, prompts are only put into the store. Another process will `collect` them. */
  leaveCaptures(): void {
    this.#capture.leave();
  }

  /** Sends the prompts that other processes have put into the store. */
  collect(): void {
    this.#capture.collect();
  }

  /** Throws only what `call.ask` throws. */
  run(tool: Tool, call: ToolCall): Promise<ToolResult> {
    return runTool(this.connection, tool, call);
  }

  /** For a host whose permission step comes before the tool runs. */
  vet(tool: Tool, session: string, args: unknown): Promise<Vetted | ToolResult> {
    return vetCall(this.connection, tool, session, args);
  }

  /** The text without anything secret-shaped, and without the Server's token. */
  redact(text: string): string {
    return this.connection.secrets.redact(text);
  }

  /** The same for the two ends of a long text, which is quicker. */
  redactEnds(text: string, limit: number): string {
    return this.connection.secrets.redactEnds(text, limit);
  }

  /** Waits for captures and flushes, at most for the turn's time budget, and not at all for a hung Server. */
  async settle({ withFlush = true } = {}): Promise<void> {
    const captures = this.#recall.isStalled ? this.#capture.keep() : this.#capture.settle(withFlush);
    await within(this.connection.settings.httpBudgetMs, Promise.all([captures, this.#heard.settle()]));
  }

  /** Sends what is left, within the time budget, and stops all timers. */
  async close(): Promise<void> {
    this.#recall.stop();
    await within(this.connection.settings.httpBudgetMs, Promise.all([this.#capture.settle(), this.#heard.settle()]));
    this.#capture.stop();
  }
}
