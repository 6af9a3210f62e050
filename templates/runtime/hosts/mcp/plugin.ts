// The plugin as the engine runs it: for as long as `pcgen mcp` lasts, or for one event that a person gives to `pcgen hook`.

import { stringAt } from "../../core/base/json.ts";
import type { JsonObject, Plan } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import { Problem } from "../../core/base/problem.ts";
import { stateFolder } from "../../core/base/state-folder.ts";
import { Conversation } from "../../core/conversation/conversation.ts";
import { Memory } from "../../core/conversation/memory.ts";
import { StoredLedger } from "../../core/conversation/stored-ledger.ts";
import type { Setup } from "../../core/server/load.ts";
import type { HostName } from "../../core/settings/settings.ts";
import { call } from "../../engine/calls.ts";
import { port } from "../../engine/port.ts";
import { codex } from "../codex/adapter.ts";
import { geminiCli } from "../gemini-cli/adapter.ts";
import type { Adapter, HookEvent } from "./adapter.ts";
import { isBeforeTool, showWrite } from "./approval.ts";
import { type Carried, onEvent } from "./hook.ts";

const adapters: { readonly [host in HostName]?: Adapter } = { codex, "gemini-cli": geminiCli };

const isOfTool = ({ kind }: HookEvent) => kind === "tool" || kind === "delegation";

export interface PluginInput {
  readonly plan: Plan;
  readonly host: HostName;
  readonly directory: string;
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
    const [{ plan }, projectVariables] = [this.#input, this.#input.projectVariables ?? []];
    return Memory.load({ plan, port: this.#port, host, directory, options: {}, projectVariables });
  }

  /** Answers one of the host's events. Codex and Gemini CLI take the same form. */
  async hook(input: JsonObject, memory: Memory, event = this.adapter?.eventOf(input)): Promise<object> {
    const [{ adapter }, id] = [this, stringAt(input, "session_id")];
    if (!id || !adapter) throw new Problem("the event names no session", "", true);
    if (isBeforeTool(input) && event?.kind !== "delegation") return showWrite(adapter, memory, input);
    if (!event) return {};
    const work = () => this.#follow(adapter, memory, id, event, stringAt(input, "transcript_path"));
    const text = await (isOfTool(event) ? this.#inTurn(id, work) : work());
    const hookEventName = stringAt(input, "event") ?? stringAt(input, "hook_event_name") ?? "BeforeAgent";
    return {
      systemMessage: this.#notices.splice(0).join("\n") || undefined,
      hookSpecificOutput: text ? { hookEventName, additionalContext: text } : undefined,
    };
  }

  async #follow(adapter: Adapter, memory: Memory, id: string, event: HookEvent, transcript: string | undefined) {
    const load = (name: string) => StoredLedger.load<Carried>(this.#port, this.#input, name);
    const own = await load(id);
    const { delegated, filesRestUntil } = own.progress;
    // What a subagent is given is not in the person's conversation.
    const agent = event.kind === "tool" && (event.agent ?? delegated?.agent);
    const ledger = agent ? await load(`${id} ${agent}`) : own;
    const { progress } = ledger;
    progress.filesRestUntil ??= filesRestUntil;
    ledger.maxBytes = adapter.maxBytes;
    const before = JSON.stringify(progress);
    const conversation = new Conversation(id, memory, ledger);
    const text = await onEvent(adapter, conversation, event, transcript);
    if (isOfTool(event) && JSON.stringify(progress) === before) return text;
    await ledger.save();
    return text;
  }

  /** Tools run side by side, and their events take turns at the conversation's record. */
  #inTurn(id: string, work: () => Promise<string>): Promise<string> {
    const turn = Promise.allSettled([this.#toolEvents.get(id)]).then(work);
    this.#toolEvents.set(id, turn);
    return turn.finally(() => this.#toolEvents.get(id) === turn && this.#toolEvents.delete(id));
  }
}

export async function hookOnce(input: PluginInput, event: JsonObject): Promise<object> {
  const plugin = new Plugin(input, true);
  const memory = await plugin.memoryIn(input.directory);
  return plugin.hook(event, memory).finally(() => memory.close());
}
