import { canonical, isObject } from "../../../core/base/json.ts";
import type { Tool } from "../../../core/base/plan.ts";
import { asShown } from "../../../core/tools/arguments.ts";
import { permissionFor } from "../../../core/tools/replace.ts";
import { hasNested, type OpenCodePlugin } from "../plugin.ts";
import type { Call, Context, Rule } from "./api.ts";

/** Rule 0 of every agent allows everything and the last match wins, so here ours yield to all other rules. */
function askByDefault(context: Context, tools: readonly Tool[]): Promise<unknown> {
  const rules = tools
    .filter(({ asks }) => asks)
    .map(({ name }): Rule => ({ action: name, resource: "*", effect: "ask" }));
  return context.agent.transform((agents) => {
    for (const { id } of agents.list()) agents.update(id, ({ permissions }) => void permissions.splice(1, 0, ...rules));
  });
}

export async function addTools(plugin: OpenCodePlugin, context: Context): Promise<void> {
  const { tools } = plugin.plan;
  // Added at the first call. During setup it would miss the agents that the user's config defines.
  let defaults: Promise<unknown> | undefined;
  const ask = async (action: string, call: Call, preview: string) => {
    defaults ??= askByDefault(context, tools);
    await defaults;
    await context.permission.assert({
      sessionID: call.sessionID,
      agent: call.agent,
      action,
      resources: [preview || "*"],
      save: ["*"],
      metadata: { preview },
      source: { type: "tool", messageID: call.messageID, id: call.id },
    });
  };
  // The host shows a call as the model sent it, so lines that came as a list are hidden.
  const sentNested = new Set<string>();
  // The host holds arguments to the shown schema, where the core takes other forms too.
  await context.tool.hook("execute.before", (event) => {
    const tool = tools.find(({ name }) => name === event.tool);
    if (!tool || !isObject(event.input)) return;
    const shown = asShown(tool, event.input);
    if (hasNested(event.input)) sentNested.add(canonical(shown));
    event.input = shown;
  });
  await context.tool.transform((editor) => {
    for (const tool of tools) {
      editor.add({
        name: tool.name,
        description: tool.description,
        input: tool.shown,
        options: { codemode: false },
        execute: async (args, call) => ({
          content: await plugin.run(
            tool,
            {
              args,
              session: call.sessionID,
              signal: call.signal,
              ask: (preview) => ask(permissionFor(tool, args), call, preview),
            },
            (isObject(args) && sentNested.delete(canonical(args))) || hasNested(args),
          ),
        }),
      });
    }
  });
}
