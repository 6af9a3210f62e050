import type { Step } from "../../../core/conversation/replay.ts";
import { type OpenCodePlugin, withGuidance } from "../plugin.ts";
import type { Context, ContextEvent, PromptEvent } from "./api.ts";

function stepOf({ messages }: ContextEvent): Step {
  const users = messages.filter(({ role }) => role === "user");
  return {
    userMessages: users.flatMap(({ id }) => id ?? []),
    // Later parts hold attached files.
    textsBefore: (message) =>
      users
        .filter(({ id }) => id !== message)
        .map(({ content }) => content[0]?.text ?? "")
        .map((text) => ({ text, isSummary: text.startsWith("<conversation-checkpoint>") })),
  };
}

/** Joins text to the last system part, since another part can become a second system message. */
export function addGuidance({ system }: ContextEvent, guidance: string): void {
  const last = system.pop();
  system.push({ ...last, type: "text", text: withGuidance(last?.text ?? "", guidance) });
}

export async function addMemory(plugin: OpenCodePlugin, context: Context): Promise<void> {
  const onPrompt = ({ sessionID, messageID, prompt }: PromptEvent) =>
    plugin.begin({ session: sessionID, message: messageID, text: prompt.text }, async () =>
      Boolean((await context.session.get({ sessionID })).parentID),
    );
  const onContext = async (event: ContextEvent) => {
    if (!(await plugin.offersMemory(event.sessionID))) {
      for (const { name } of plugin.plan.tools) delete event.tools[name];
      return;
    }
    addGuidance(event, plugin.plan.guidance);
    const blocks = await plugin.replay.blocks(event.sessionID, stepOf(event));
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
    plugin.guard("compaction", (event: ContextEvent) =>
      plugin.replay.compact(event.sessionID, stepOf(event).userMessages),
    ),
  );
}
