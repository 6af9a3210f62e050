import { stringAt } from "../../../core/base/json.ts";
import type { StepCall, StepMessage } from "../../../core/conversation/replayed-ledger.ts";
import { type OpenCodePlugin, withGuidance } from "../plugin.ts";
import { submittedTo } from "../submitted.ts";
import type { Context, ContextEvent, PromptEvent, RequestPart } from "./api.ts";

function stepOf({ messages }: ContextEvent): StepMessage[] {
  return messages.flatMap(({ id, role, content }) => {
    // Later parts hold attached files.
    const text = content[0]?.text ?? "";
    return id && role === "user" ? { id, text, isSummary: text.startsWith("<conversation-checkpoint>") } : [];
  });
}

/** By the part that holds the result. Some providers give many calls the same id. */
function callsOf({ messages }: ContextEvent): Map<RequestPart, StepCall> {
  const [made, calls] = [new Map<string | undefined, StepCall>(), new Map<RequestPart, StepCall>()];
  for (const { id, content } of messages) {
    for (const part of content) {
      if (part.type === "tool-call")
        made.set(part.id, { id: `${id} ${part.id}`, tool: part.name ?? "", input: part.input });
      const call = ["text", "content"].includes(part.result?.type ?? "") && made.get(part.id);
      if (call) calls.set(part, call);
    }
  }
  return calls;
}

function withBlock(part: RequestPart, text: string | undefined): RequestPart {
  if (!text || !part.result) return part;
  const { type, value } = part.result;
  return {
    ...part,
    result: { type, value: Array.isArray(value) ? [...value, { type: "text", text }] : `${value}\n\n${text}` },
  };
}

/** Joins text to the last system part, since another part can become a second system message. */
export function addGuidance({ system }: ContextEvent, guidance: string): void {
  const last = system.pop();
  system.push({ ...last, type: "text", text: withGuidance(last?.text ?? "", guidance) });
}

export async function addMemory(plugin: OpenCodePlugin, context: Context): Promise<void> {
  const onPrompt = ({ sessionID, messageID, prompt: { text } }: PromptEvent) => {
    const body = submittedTo(sessionID, plugin.memory.connection.notices);
    const [command, words] = [stringAt(body, "name"), stringAt(body, "text")];
    const prompt = { text, typed: command ? `/${command} ${words ?? ""}` : words, isCommand: Boolean(command) };
    return plugin.begin(sessionID, messageID, prompt, async () =>
      Boolean((await context.session.get({ sessionID })).parentID),
    );
  };
  const watchInbox = async () => {
    for await (const { data } of context.event.subscribe({ types: ["session.inbox.delivered"] }))
      plugin.replay.onAccepted(data.sessionID, data.inboxID);
  };
  void plugin.guard("inbox", watchInbox)();
  const onContext = async (event: ContextEvent) => {
    if (!(await plugin.offersMemory(event.sessionID))) {
      for (const { name } of plugin.plan.tools) delete event.tools[name];
      return;
    }
    addGuidance(event, plugin.plan.guidance);
    const calls = callsOf(event);
    const blocks = await plugin.replay.onStep(event.sessionID, stepOf(event), [...calls.values()]);
    plugin.memory.captures.nameModel(event.sessionID, { provider: event.model.providerID, id: event.model.id });
    for (const { id, content } of event.messages) {
      for (const [at, part] of content.entries()) content[at] = withBlock(part, blocks.get(calls.get(part)?.id ?? ""));
      const block = id && blocks.get(id);
      // The person's words come last, since a model answers those. Some providers join parts with nothing between.
      if (block) content.unshift({ type: "text", text: `${block}\n\n` });
    }
  };
  await context.session.hook("prompt", plugin.guard("prompt", onPrompt));
  await context.session.hook("context", plugin.guard("context", onContext));
  await context.session.hook(
    "compaction",
    plugin.guard("compaction", (event: ContextEvent) => plugin.replay.onCompacted(event.sessionID, stepOf(event))),
  );
}
