import { Failure } from "../base/failure.ts";
import type { Tool } from "../base/plan.ts";

import { within } from "../base/time.ts";
import { Capture } from "../capture/capture.ts";
import { CatalogKeeper } from "../entries/catalog-keeper.ts";
import type { Block } from "../recall/block.ts";
import { Recall } from "../recall/recall.ts";
import type { Connection } from "../server/connection.ts";
import { loadConnection, type Setup } from "../server/load.ts";
import { type Status, statusOf } from "../server/status.ts";
import { type ToolCall, type ToolResult, vetCall } from "../tools/tool.ts";
import { SentPrompts } from "./sent-prompts.ts";

/** What works between the turns. */
export interface Watcher {
  onTurnEnd(): void;
  close(): Promise<void>;
}

/** One project's memory, as an adapter uses it. No fault of the Server makes a method throw. */
export class Memory {
  readonly connection: Connection;
  readonly captures: Capture;
  readonly recalls: Recall;
  readonly keeper: CatalogKeeper;
  readonly sentPrompts: SentPrompts;
  watcher: Watcher | undefined;
  /** The lines of the host's own memory. A lesson that one of them says is not given. */
  toldElsewhere: (() => Promise<readonly string[]>) | undefined;

  private constructor(connection: Connection) {
    this.connection = connection;
    this.captures = new Capture(connection);
    this.keeper = new CatalogKeeper(connection);
    this.sentPrompts = new SentPrompts(connection.port, connection.directory);
    this.recalls = new Recall(connection, () => this.captures.resumeSoon());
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

  recall(...query: Parameters<Recall["ask"]>): Promise<Block | undefined> {
    return this.recalls.ask(...query);
  }

  /** Throws only what `call.ask` throws. */
  async run(tool: Tool, { session, args, signal, ask }: ToolCall): Promise<ToolResult> {
    const vetted = await vetCall(this.connection, tool, session, args);
    if (!("send" in vetted)) return vetted;
    await ask?.(vetted.preview);
    return vetted.send(signal);
  }

  /** The text without anything secret-shaped, and without the Server's token. */
  redact(text: string): string {
    return this.connection.secrets.redact(text);
  }

  /** Waits for captures and flushes, at most for the turn's time budget, and not at all for a hung Server. */
  async settle(withFlush = true): Promise<void> {
    const captures = this.recalls.isStalled ? this.captures.keep() : this.captures.settle(withFlush);
    await within(this.connection.settings.httpBudgetMs, Promise.all([captures, this.sentPrompts.settle()]));
  }

  /** Sends what is left, within the time budget, and stops all timers. */
  async close(): Promise<void> {
    this.recalls.stop();
    this.keeper.stop();
    await within(
      this.connection.settings.httpBudgetMs,
      Promise.all([this.captures.settle(), this.sentPrompts.settle(), this.watcher?.close()]),
    );
    this.captures.stop();
  }
}
