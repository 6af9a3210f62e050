// `pcgen mcp`: answers one request after another, several at a time, until pcgen says that the client has gone.

import { describe } from "../../commands/problem.ts";
import type { JsonObject } from "../../core/base/plan.ts";
import { Backoff } from "../../core/base/time.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import { noteStart } from "../../core/conversation/stored-ledger.ts";
import { vetCall } from "../../core/tools/tool.ts";
import { call, start } from "../../engine/calls.ts";
import { port } from "../../engine/port.ts";
import type { Adapter } from "./adapter.ts";
import { ownArguments, unseenParts } from "./approval.ts";
import { confirm } from "./hook.ts";
import { Plugin, type PluginInput } from "./plugin.ts";
import { learnPrivateParts } from "./private-prompts.ts";
import { rowsAt } from "./transcript.ts";

const pollMs = 250;

type Request = { readonly id: number; readonly directory: string } & (
  | { readonly kind: "describe" | "cancel" | "close" }
  | { readonly kind: "hook"; readonly event: JsonObject }
  | {
      readonly kind: "tool";
      readonly name: string;
      readonly args: unknown;
      readonly session: string;
      readonly isApproved?: boolean;
    }
);

/** Codex shows its default model only the first 250 characters, so the sentences about tools move up. */
function guidanceFor(guidance: string, isPlugin: boolean): string {
  const [first = "", ...rest] = guidance.split(/(?<=\.) /);
  const sentences = [first, ...rest.toSorted((a, b) => Number(b.includes("pc_")) - Number(a.includes("pc_")))];
  if (isPlugin) return sentences.join(" ");
  const general = sentences.filter((sentence) => !/powercontext-recall|Skill/.test(sentence));
  return [...general, "Nothing is recalled unasked, so search first."].join(" ");
}

/** Stores each prompt that a hook's process has heard of, once the host has accepted it. */
async function collectFor(plugin: Plugin, adapter: Adapter, memory: Memory): Promise<void> {
  const { capturePrompts, server } = memory.connection.settings;
  if (!capturePrompts || !server) return;
  await confirm(adapter, memory);
  for (let seen: string[] = []; ; await start("sleep", { ms: pollMs }).result) {
    if (!(await plugin.becomeSender(memory))) continue;
    await confirm(adapter, memory);
    const keys = await port.store.keys("prompt-");
    if (keys.some((key) => !seen.includes(key))) memory.captures.collect();
    seen = keys;
  }
}

export async function serve(input: PluginInput, isStartedByHost: boolean): Promise<void> {
  const { plan } = input;
  const plugin = new Plugin(input, isStartedByHost);
  const memories = new Map<string, Promise<Memory>>();
  const stops = new Map<number, AbortController>();
  const memoryIn = (directory: string) => {
    const memory = memories.get(directory) ?? plugin.memoryIn(directory);
    memories.set(directory, memory);
    return memory;
  };
  if (isStartedByHost) await noteStart(port, input);
  const { adapter } = plugin;
  const [backoff, knownPrivate] = [new Backoff(), new Set<string>()];
  /** A turn that is interrupted or fails has no further event. */
  const watch = async (memory: Memory) => {
    if (adapter && (await confirm(adapter, memory))) backoff.schedule(() => void watch(memory));
  };
  // Without this one, each hook sends its own prompt.
  if (adapter?.hasBriefHooks) collectFor(plugin, adapter, await memoryIn(input.directory)).catch(() => {});

  async function answer(request: Request, signal: AbortSignal): Promise<unknown> {
    const memory = await memoryIn(request.directory);
    if (request.kind === "hook")
      return plugin.hook(request.event, memory).finally(() => backoff.restart(pollMs, () => void watch(memory)));
    if (request.kind === "tool") {
      if (adapter) await learnPrivateParts(memory.connection, (place) => rowsAt(adapter, place), knownPrivate);
      const tool = plan.tools.find(({ name }) => name === request.name);
      const args = ownArguments(adapter, request.args);
      // The client's permission step is over by now.
      const vetted = tool && (await vetCall(memory.connection, tool, request.session, args));
      if (!vetted || !("send" in vetted)) return vetted;
      const unseen = adapter && !request.isApproved ? unseenParts(adapter, tool, args, vetted.preview) : [];
      return unseen.length > 0 ? { unseen } : vetted.send(signal);
    }
    const tools = plan.tools.map(({ name, description, shown, asks }) => ({ name, description, shown, asks }));
    return { tools, guidance: guidanceFor(plan.guidance, isStartedByHost), status: memory.status() };
  }

  for (;;) {
    const request = await start<Request>("receive", {}).result;
    const { id, kind } = request;
    if (kind === "close") break;
    if (kind === "cancel") {
      stops.get(id)?.abort();
      continue;
    }
    const stop = new AbortController();
    stops.set(id, stop);
    void answer(request, stop.signal)
      .then(
        (value) => ({ value }),
        (error) => ({ error: describe(error) }),
      )
      .then((outcome) => {
        stops.delete(id);
        call("reply", { id, outcome });
      });
  }
  backoff.stop();
  for (const loading of memories.values()) {
    const memory = await loading;
    if (adapter) await confirm(adapter, memory);
    if (adapter?.hasBriefHooks && memory.connection.settings.capturePrompts) memory.captures.collect();
    await memory.close();
  }
}
