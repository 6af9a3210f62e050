import { Failure } from "../base/failure.ts";
import type { Tool } from "../base/plan.ts";

import { within } from "../base/time.ts";
import { Capture } from "../capture/capture.ts";
import type { Entry } from "../entries/entry.ts";
import { findOutdated } from "../entries/outdated.ts";
import { type Block, blockOf } from "../recall/block.ts";
import type { Briefing } from "../recall/briefing.ts";
import { Recall } from "../recall/recall.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { loadConnection, type Setup } from "../server/load.ts";
import { type Status, statusOf } from "../server/status.ts";
import { runTool, type ToolCall, type ToolResult, type Vetted, vetCall } from "../tools/tool.ts";
import { SentPrompts } from "./sent-prompts.ts";

/** One project's memory, as an adapter uses it. No fault of the Server makes a method throw. */
export class Memory {
  readonly connection: Connection;
  readonly captures: Capture;
  readonly #recall: Recall;
  readonly sentPrompts: SentPrompts;

  private constructor(connection: Connection) {
    this.connection = connection;
    this.captures = new Capture(connection);
    this.sentPrompts = new SentPrompts(connection.port, connection.directory);
    this.#recall = new Recall(connection, () => this.captures.resume());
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
      this.captures.follow(access !== undefined);
      return access !== undefined;
    } catch (error) {
      this.connection.health.lost(Failure.from(error));
      return false;
    }
  }

  /** What the Server knows on a subject, within the time budget of a turn that began at `since`. */
  async recall(subject: string, since = Date.now(), maxBytes = Infinity): Promise<Block | undefined> {
    if (!subject) return undefined;
    const block = await this.#inTurn(since, (access, deadline) =>
      this.#recall.ask(access, subject, deadline, maxBytes),
    );
    return block?.text ? block : undefined;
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
    if (entries.length === 0 || this.connection.settings.isVerbatim || !this.connection.health.isAnswering) return [];
    try {
      const access = await this.connection.open();
      return access ? await findOutdated(this.connection, access, entries) : [];
    } catch (error) {
      this.connection.notices.failed("The check of earlier recall", Failure.from(error));
      return [];
    }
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
  async settle(withFlush = true): Promise<void> {
    const captures = this.#recall.isStalled ? this.captures.keep() : this.captures.settle(withFlush);
    await within(this.connection.settings.httpBudgetMs, Promise.all([captures, this.sentPrompts.settle()]));
  }

  /** Sends what is left, within the time budget, and stops all timers. */
  async close(): Promise<void> {
    this.#recall.stop();
    await within(
      this.connection.settings.httpBudgetMs,
      Promise.all([this.captures.settle(), this.sentPrompts.settle()]),
    );
    this.captures.stop();
  }
}
