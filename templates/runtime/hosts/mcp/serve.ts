// `pcgen mcp`: answers one request after another, several at a time, until pcgen says that the client has gone.

import { describe } from "../../commands/problem.ts";
import { isObject } from "../../core/base/json.ts";
import type { JsonObject } from "../../core/base/plan.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import { noteStart } from "../../core/conversation/noted.ts";
import { call, start } from "../../engine/calls.ts";
import { port } from "../../engine/port.ts";
import { Plugin, type PluginInput } from "./plugin.ts";

const pollMs = 250;

type Request = { readonly id: number; readonly directory: string } & (
  | { readonly kind: "describe" | "cancel" | "close" }
  | { readonly kind: "hook"; readonly event: JsonObject }
  | { readonly kind: "tool"; readonly name: string; readonly args: unknown; readonly session: string }
);

/** Codex shows its default model only the first 250 characters, so the sentences about tools move up. */
function guidanceFor(guidance: string, isPlugin: boolean): string {
  const [first = "", ...rest] = guidance.split(/(?<=\.) /);
  const sentences = [first, ...rest.toSorted((a, b) => Number(b.includes("pc_")) - Number(a.includes("pc_")))];
  if (isPlugin) return sentences.join(" ");
  const general = sentences.filter((sentence) => !/powercontext-recall|Skill/.test(sentence));
  return [...general, "Nothing is recalled unasked, so search first."].join(" ");
}

/** Sends each prompt that a hook's process puts into the store. */
async function collectFor(plugin: Plugin, memory: Memory): Promise<void> {
  if (!memory.captures || !memory.status().serverUrl) return;
  for (let seen: string[] = []; ; await start("sleep", { ms: pollMs }).result) {
    if (!(await plugin.becomeSender(memory))) continue;
    const keys = await port.store.keys("prompt-");
    if (keys.some((key) => !seen.includes(key))) memory.collect();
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
  const isCollector = plugin.adapter?.hasBriefHooks;
  // Without this one, each hook sends its own prompt.
  if (isCollector) collectFor(plugin, await memoryIn(input.directory)).catch(() => {});

  async function answer(request: Request, signal: AbortSignal): Promise<unknown> {
    const memory = await memoryIn(request.directory);
    if (request.kind === "hook") return plugin.hook(request.event, async () => memory);
    if (request.kind === "tool") {
      const tool = plan.tools.find(({ name }) => name === request.name);
      const args = isObject(request.args)
        ? Object.fromEntries(Object.entries(request.args).filter(([name]) => name !== plugin.adapter?.ownArgument))
        : request.args;
      // The client's permission step is over by now.
      return tool && memory.run(tool, { session: request.session, args, signal, ask: async () => {} });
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
  for (const loading of memories.values()) {
    const memory = await loading;
    if (isCollector && memory.captures) memory.collect();
    await memory.close();
  }
}
