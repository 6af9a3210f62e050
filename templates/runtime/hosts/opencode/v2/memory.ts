import { stringAt } from "../../../core/base/json.ts";
import type { StepMessage } from "../../../core/conversation/replayed-ledger.ts";
import { type OpenCodePlugin, withGuidance } from "../plugin.ts";
import { submittedTo } from "../submitted.ts";
import type { Context, ContextEvent, PromptEvent } from "./api.ts";

function stepOf({ messages }: ContextEvent): StepMessage[] {
  return messages.flatMap(({ id, role, content }) => {
    // Later parts hold attached files.
    const text = content[0]?.text ?? "";
    return id && role === "user" ? { id, text, isSummary: text.startsWith("<conversation-checkpoint>") } : [];
  });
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
    const blocks = await plugin.replay.onStep(event.sessionID, stepOf(event));
    for (const { id, content } of event.messages) {
      const block = id && blocks.get(id);
      // Some providers join a message's parts with nothing between them.
      if (block) content.push({ type: "text", text: `\n\n${block}` });
    }
  };
  await context.session.hook("prompt", plugin.guard("prompt", onPrompt));
  await context.session.hook("context", plugin.guard("context", onContext));
  await context.session.hook(
    "compaction",
    plugin.guard("compaction", (event: ContextEvent) => plugin.replay.onCompacted(event.sessionID, stepOf(event))),
  );
}
