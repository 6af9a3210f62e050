// The plugin as the engine runs it: for one event in `pcgen hook`, or for as long as `pcgen mcp` lasts.

import { stringAt } from "../../core/base/json.ts";
import type { JsonObject, Plan } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import { Problem } from "../../core/base/problem.ts";
import { stateFolder } from "../../core/base/state-folder.ts";
import { digestOf, sha256 } from "../../core/base/text.ts";
import { Conversation } from "../../core/conversation/conversation.ts";
import { Memory } from "../../core/conversation/memory.ts";
import { StoredLedger } from "../../core/conversation/stored-ledger.ts";
import type { Setup } from "../../core/server/load.ts";
import type { HostName } from "../../core/settings/settings.ts";
import { call } from "../../engine/calls.ts";
import { lock, port } from "../../engine/port.ts";
import { codex } from "../codex/adapter.ts";
import { geminiCli } from "../gemini-cli/adapter.ts";
import type { Adapter, HookEvent } from "./adapter.ts";
import { isBeforeTool, showWrite } from "./approval.ts";
import { Hang } from "./hang.ts";
import { type Carried, onEvent, type Stored } from "./hook.ts";

const adapters: { readonly [host in HostName]?: Adapter } = { codex, "gemini-cli": geminiCli };

const isOfTool = ({ kind }: HookEvent) => kind === "tool" || kind === "delegation";

const tryLock = async (name: string) => call<boolean>("tryLock", `${await stateFolder(port)}/senders/${name}.lock`);

export interface PluginInput {
  readonly plan: Plan;
  readonly host: HostName;
  readonly directory: string;
  readonly veto?: Setup["veto"] | null;
  readonly projectVariables: Setup["projectVariables"] | null;
}

export class Plugin {
  /** Undefined for an MCP client that pcgen does not know. */
  readonly adapter: Adapter | undefined;
  readonly #input: PluginInput;
  readonly #port: Port;
  readonly #notices: string[] = [];
  /** By session, the newest that is under way. */
  readonly #toolEvents = new Map<string, Promise<string>>();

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
    const restart = this.adapter?.restart ?? "restart your MCP client";
    const host = { name: this.#input.host, restart, sharesSession: !this.adapter };
    const { plan, veto, projectVariables } = this.#input;
    const fromHost = { veto: veto ?? undefined, projectVariables: projectVariables ?? [] };
    return Memory.load({ plan, port: this.#port, host, directory, options: {}, ...fromHost });
  }

  /** Answers one of the host's events. Codex and Gemini CLI take the same form. */
  async hook(input: JsonObject, memory: Memory, event = this.adapter?.eventOf(input)): Promise<object> {
    const [{ adapter }, id] = [this, stringAt(input, "session_id")];
    if (!id || !adapter) throw new Problem("the event names no session", "", true);
    if (isBeforeTool(input) && event?.kind !== "delegation") return showWrite(adapter, memory, input);
    if (!event) return {};
    const work = () => this.#follow(adapter, memory, id, event, stringAt(input, "transcript_path"));
    const text = await (isOfTool(event) ? this.#inTurn(adapter, id, work) : work());
    const hookEventName = stringAt(input, "event") ?? stringAt(input, "hook_event_name") ?? "BeforeAgent";
    return {
      systemMessage: this.#notices.splice(0).join("\n") || undefined,
      hookSpecificOutput: text ? { hookEventName, additionalContext: text } : undefined,
    };
  }

  async #follow(adapter: Adapter, memory: Memory, id: string, event: HookEvent, transcript: string | undefined) {
    const load = (name: string) => StoredLedger.load<Carried>(this.#port, this.#input, name);
    const own = await load(id);
    const { snapshot, delegated, filesRestUntil } = own.progress;
    if (snapshot && !own.isResumed) memory.connection.restore(snapshot);
    // What a subagent is given is not in the person's conversation.
    const agent = event.kind === "tool" && (event.agent ?? delegated?.agent);
    const ledger = agent ? await load(`${id} ${agent}`) : own;
    const { progress } = ledger;
    progress.filesRestUntil ??= filesRestUntil;
    ledger.maxBytes = adapter.maxBytes;
    const before = JSON.stringify(progress);
    const conversation = new Conversation(id, memory, ledger);
    const follow = () => onEvent(adapter, conversation, event, transcript);
    const isBriefPrompt = adapter.hasBriefHooks && event.kind === "prompt";
    const text = await (isBriefPrompt ? this.#mindingHangs(conversation, follow) : follow());
    if (isOfTool(event) && JSON.stringify(progress) === before) return text;
    if (adapter.hasBriefHooks) progress.snapshot = await memory.connection.snapshot();
    await ledger.save();
    return text;
  }

  /** A conversation that has met a hung Server does not wait for it again while another process tries it. */
  async #mindingHangs({ memory, ledger }: Stored, prompt: () => Promise<string>): Promise<string> {
    const { progress, isResumed } = ledger;
    if (progress.hasStalled && !isResumed && (await (await this.hangOf(memory)).goesOn())) memory.recalls.stayAway();
    const text = await prompt();
    progress.hasStalled = memory.recalls.isStalled;
    if (progress.hasStalled) await (await this.hangOf(memory)).report();
    return text;
  }

  /** Tools run side by side, and their events take turns at the conversation's record. */
  async #inTurn(adapter: Adapter, id: string, work: () => Promise<string>): Promise<string> {
    if (adapter.hasBriefHooks) {
      const { host, directory } = this.#input;
      await lock(`${await stateFolder(port)}/senders/${host}-tools-${digestOf(directory)}`).catch(() => {});
    }
    const turn = Promise.allSettled([this.#toolEvents.get(id)]).then(work);
    this.#toolEvents.set(id, turn);
    return turn.finally(() => this.#toolEvents.get(id) === turn && this.#toolEvents.delete(id));
  }

  /** Whether this process is the one that sends the host's captured prompts. It stays so until it ends. */
  async becomeSender(memory: Memory): Promise<boolean> {
    return tryLock(await this.#nameOfServer(memory));
  }

  async hangOf(memory: Memory): Promise<Hang> {
    const name = `${await this.#nameOfServer(memory)}-${digestOf(memory.connection.directory)}`;
    return new Hang(memory.connection, name, () => tryLock(`${name}-watcher`));
  }

  async #nameOfServer(memory: Memory): Promise<string> {
    const { serverUrl, tokenMark } = memory.status();
    return `${this.#input.host}-${(await sha256(`${serverUrl} ${tokenMark}`)).slice(0, 12)}`;
  }
}

/** Answers the one event of a process that the host has started for it. */
export async function hookOnce(input: PluginInput, event: JsonObject): Promise<object> {
  const plugin = new Plugin(input, true);
  const memory = await plugin.memoryIn(input.directory);
  memory.keeper.leave();
  if (event.hook_event_name === "AfterTool") return plugin.hook(event, memory);
  // The turn waits for this process, so it sends only when no other will.
  if (!(await plugin.becomeSender(memory).catch(() => true))) memory.captures.leave();
  const answer = await plugin.hook(event, memory);
  await memory.settle(false);
  return answer;
}
