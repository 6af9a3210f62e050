// The plugin as the engine runs it: for one event in `pcgen hook`, or for as long as `pcgen mcp` lasts.

import { stringAt } from "../../core/base/json.ts";
import type { JsonObject, Plan } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import { Problem } from "../../core/base/problem.ts";
import { stateFolder } from "../../core/base/state-folder.ts";
import { sha256 } from "../../core/base/text.ts";
import { Conversation } from "../../core/conversation/conversation.ts";
import { Memory } from "../../core/conversation/memory.ts";
import { StoredLedger } from "../../core/conversation/stored-ledger.ts";
import type { Setup } from "../../core/server/load.ts";
import type { HostName } from "../../core/settings/settings.ts";
import { call } from "../../engine/calls.ts";
import { port } from "../../engine/port.ts";
import { codex } from "../codex/adapter.ts";
import { geminiCli } from "../gemini-cli/adapter.ts";
import type { Adapter } from "./adapter.ts";
import { isBeforeTool, showWrite } from "./approval.ts";
import { type Carried, onEvent } from "./hook.ts";

const adapters: { readonly [host in HostName]?: Adapter } = { codex, "gemini-cli": geminiCli };

export interface PluginInput {
  readonly plan: Plan;
  readonly host: HostName;
  readonly directory: string;
  readonly veto?: Setup["veto"];
  readonly projectVariables: Setup["projectVariables"];
}

export class Plugin {
  /** Undefined for an MCP client that pcgen does not know. */
  readonly adapter: Adapter | undefined;
  readonly #input: PluginInput;
  readonly #port: Port;
  readonly #notices: string[] = [];

  constructor(input: PluginInput, isStartedByHost: boolean) {
    this.#input = input;
    this.adapter = isStartedByHost ? adapters[input.host] : undefined;
    if (isStartedByHost && !this.adapter)
      throw new Problem(`${input.host} runs its own plugin, and has no hook here`, "", true);
    const log: Port["log"] = (level, message) => {
      const line = `${new Date().toISOString()} ${level} ${message}\n`;
      const name = `${isStartedByHost ? input.host : "mcp"}.log`;
      stateFolder(port)
        .then((folder) => call("appendLog", { folder, name, line }))
        .catch(() => {});
    };
    this.#port = { ...port, log, notify: (_, message) => void (this.adapter && this.#notices.push(message)) };
  }

  async memoryIn(directory: string): Promise<Memory> {
    const host = { name: this.#input.host, restart: this.adapter?.restart ?? "restart your MCP client" };
    return Memory.load({ ...this.#input, port: this.#port, host, directory, options: {} });
  }

  /** Answers one of the host's events. Codex and Gemini CLI take the same form. */
  async hook(input: JsonObject, memory: Memory): Promise<object> {
    const [{ adapter }, id] = [this, stringAt(input, "session_id")];
    if (!id || !adapter) throw new Problem("the event names no session", "", true);
    if (isBeforeTool(input)) return showWrite(adapter, memory, input);
    const event = adapter.eventOf(input);
    if (!event) return {};
    const ledger = await StoredLedger.load<Carried>(this.#port, this.#input, id);
    const { progress } = ledger;
    ledger.maxBytes = adapter.maxBytes;
    if (progress.snapshot && !ledger.isResumed) memory.connection.restore(progress.snapshot);
    const text = await onEvent(
      adapter,
      new Conversation(id, memory, ledger),
      event,
      stringAt(input, "transcript_path"),
    );
    if (adapter.hasBriefHooks) progress.snapshot = await memory.connection.snapshot();
    await ledger.save();
    const hookEventName = stringAt(input, "event") ?? "BeforeAgent";
    return {
      systemMessage: this.#notices.splice(0).join("\n") || undefined,
      hookSpecificOutput: text ? { hookEventName, additionalContext: text } : undefined,
    };
  }

  /** Whether this process is the one that sends the host's captured prompts. It stays so until it ends. */
  async becomeSender(memory: Memory): Promise<boolean> {
    const { serverUrl, tokenMark } = memory.status();
    const name = `${this.#input.host}-${(await sha256(`${serverUrl} ${tokenMark}`)).slice(0, 12)}.lock`;
    return call("tryLock", `${await stateFolder(port)}/senders/${name}`);
  }
}

/** Answers the one event of a process that the host has started for it. */
export async function hookOnce(input: PluginInput, event: JsonObject): Promise<object> {
  const plugin = new Plugin(input, true);
  const memory = await plugin.memoryIn(input.directory);
  // The turn waits for this process, so it sends only when no other will.
  if (!(await plugin.becomeSender(memory).catch(() => true))) memory.captures.leave();
  const answer = await plugin.hook(event, memory);
  await memory.settle(false);
  return answer;
}
