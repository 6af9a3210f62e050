// `pcgen mcp`: answers one request after another, several at a time, until pcgen says that the client has gone.

import { describe } from "../../commands/problem.ts";
import type { JsonObject } from "../../core/base/plan.ts";
import { Backoff } from "../../core/base/time.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import { noteStart } from "../../core/conversation/stored-ledger.ts";
import { vetCall } from "../../core/tools/tool.ts";
import { hostModelOf } from "../../engine/models/models.ts";
import { port } from "../../engine/port.ts";
import { answerEach } from "../../engine/requests.ts";
import { learnOn } from "../../learning/learner.ts";
import { Advise, adviseName, adviseRules } from "./advise.ts";
import { ownArguments, unseenParts } from "./approval.ts";
import { confirm } from "./hook.ts";
import { Plugin, type PluginInput } from "./plugin.ts";
import { learnPrivateParts } from "./private-prompts.ts";
import { rowsAt } from "./transcript.ts";
import { callerOf } from "./turns.ts";

const pollMs = 250;

type Request = { readonly directory: string } & (
  | { readonly kind: "describe" }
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

export interface Client {
  readonly isStartedByHost: boolean;
  /** It is a host's terminal interface or an editor, and neither a one-shot run nor doctor's probe. */
  readonly hasPerson: boolean;
}

export async function serve(input: PluginInput, { isStartedByHost, hasPerson }: Client): Promise<void> {
  const { plan } = input;
  const plugin = new Plugin(input, isStartedByHost);
  const memories = new Map<string, Promise<Memory>>();
  const memoryIn = (directory: string) => {
    const memory = memories.get(directory) ?? plugin.memoryIn(directory);
    memories.set(directory, memory);
    return memory;
  };
  if (isStartedByHost) await noteStart(port, input);
  const { adapter } = plugin;
  const rules = adviseRules(plan, input.host);
  const advise = adapter && rules && new Advise(input, adapter, rules);
  const [backoff, knownPrivate] = [new Backoff(), new Set<string>()];
  /** An editor starts this process for one conversation, so the last that was certain holds while several run. */
  let caller: string | undefined;
  let turnFolder = input.directory;
  /** A turn that is interrupted or fails has no further event. */
  const watch = async (memory: Memory) => {
    if (adapter && (await confirm(adapter, memory))) backoff.schedule(() => void watch(memory));
  };
  const startedAt = Date.now();
  const learnIn = (memory: Memory) => {
    if (hasPerson && !memory.watcher) learnOn(memory, hostModelOf(input.host, memory.connection.directory), startedAt);
  };
  if (adapter?.startsOnlyForPerson) learnIn(await memoryIn(input.directory));

  async function answer(request: Request, signal: AbortSignal): Promise<unknown> {
    if (request.kind === "hook") {
      const event = adapter?.eventOf(request.event);
      // A tool's event names the folder that the command ran in, which may be another project's.
      if (event?.kind !== "tool") turnFolder = request.directory;
      const memory = await memoryIn(turnFolder);
      // Codex starts this process for each subagent and each thread of its own too, which have no such prompt.
      if (event?.kind === "prompt" && request.event.transcript_path) learnIn(memory);
      advise?.onHook(memory, request.event, event);
      return plugin.hook(request.event, memory, event).finally(() => backoff.restart(pollMs, () => void watch(memory)));
    }
    const memory = await memoryIn(request.directory);
    if (request.kind === "tool") {
      if (adapter) await learnPrivateParts(memory.connection, (place) => rowsAt(adapter, place), knownPrivate);
      const tool = plan.tools.find(({ name }) => name === request.name);
      const args = ownArguments(adapter, request.args);
      caller = (await callerOf(adapter, memory.connection)) ?? caller;
      if (advise && request.name === adviseName)
        return advise.run(memory, { args, session: caller ?? request.session, signal });
      // The client's permission step is over by now.
      const vetted = tool && (await vetCall(memory.connection, tool, caller ?? request.session, args));
      if (!vetted || !("send" in vetted)) return vetted;
      const unseen = adapter && !request.isApproved ? unseenParts(adapter, tool, args, vetted.preview) : [];
      return unseen.length > 0 ? { unseen } : vetted.send(signal);
    }
    const tools = plan.tools.map(({ name, description, shown, asks }) => ({ name, description, shown, asks }));
    if (advise) tools.push(advise.tool);
    const guidance = guidanceFor(advise ? `${rules.instruction} ${plan.guidance}` : plan.guidance, isStartedByHost);
    return { tools, guidance, status: { ...memory.status(), advise: advise?.status } };
  }

  await answerEach(answer, describe);
  backoff.stop();
  advise?.close();
  for (const loading of memories.values()) {
    const memory = await loading;
    if (adapter) await confirm(adapter, memory);
    await memory.close();
  }
}
