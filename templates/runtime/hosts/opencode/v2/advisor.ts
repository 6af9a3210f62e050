// The `advisor` tool on OpenCode 2.x.

import type { HostModel } from "../../../model/host-model.ts";
import { type AdvisorTool, loadAdvisorTool } from "../../node/advisor.ts";
import { advisorHost, type OpenCodePlugin } from "../plugin.ts";
import { sessionOf } from "./advisor-read.ts";
import type { Call, Context, ContextEvent } from "./api.ts";
import { addGuidance } from "./memory.ts";
import { modelsOf } from "./model.ts";

async function offer(plugin: OpenCodePlugin, context: Context, tool: AdvisorTool): Promise<void> {
  const { name, rules, shown, advisor, models } = tool;
  const execute = async (args: unknown, { sessionID, agent, signal, messageID, id }: Call) => {
    const source = { type: "tool", messageID, id } as const;
    const ask = () =>
      context.permission.assert({
        sessionID,
        agent,
        action: name,
        resources: ["*"],
        save: ["*"],
        metadata: {},
        source,
      });
    return { content: await advisor.run({ args, session: sessionID, forRecord: { callerAgent: agent }, signal, ask }) };
  };
  await context.tool.transform((tools) =>
    tools.add({ name, description: rules.description, input: shown, options: { codemode: false }, execute }),
  );
  const onRequest = async (event: ContextEvent) => {
    const { tools, model, messages, sessionID } = event;
    if (!(name in tools) || !(await models.offers(`${model.providerID}/${model.id}`))) {
      delete tools[name];
      return;
    }
    addGuidance(event, rules.instruction);
    const toolCalls = () =>
      messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool-call").length;
    void advisor.noteWork(sessionID, toolCalls);
  };
  // A compaction and a one-off generation are sent the agent's tools too.
  for (const hook of ["context", "compaction", "generate"] as const) {
    await context.session.hook(hook, plugin.guard(hook, onRequest));
  }
}

export async function addAdvisor(
  plugin: OpenCodePlugin,
  context: Context,
  hostModel: HostModel,
): Promise<AdvisorTool | undefined> {
  const tool = await loadAdvisorTool(plugin, {
    ...(await advisorHost(plugin.port)),
    models: () => modelsOf(context),
    session: (id) => sessionOf(context, id),
    hostModel,
  });
  if (!tool) return undefined;
  await offer(plugin, context, tool);
  return tool;
}
