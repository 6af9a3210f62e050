// The `advisor` tool on OpenCode 1.x.

import type { HostModel } from "../../../model/host-model.ts";
import { type AdvisorTool, loadAdvisorTool } from "../../node/advisor.ts";
import { advisorHost, type OpenCodePlugin, withGuidance } from "../plugin.ts";
import { sessionOf } from "./advisor-read.ts";
import type { Client, Hooks, Message, MessageInfo, Rule } from "./api.ts";
import { modelsOf } from "./model.ts";

function matches(pattern: string, name: string): boolean {
  const form = pattern
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replaceAll("*", ".*")
    .replaceAll("?", ".");
  return new RegExp(`^${form}$`).test(name);
}

/** OpenCode drops a tool that the last matching rule denies, and tells no hook. */
function denial(client: Client, tool: string): (prompt: MessageInfo) => Promise<boolean> {
  let agents: Map<string, readonly Rule[]> | undefined;
  let last: { readonly id: string; readonly isDenied: boolean } | undefined;
  return async ({ id, agent = "", sessionID }) => {
    if (last?.id === id) return last.isDenied;
    agents ??= new Map((await client.app.agents()).data?.map(({ name, permission }) => [name, permission]));
    const session = await client.session.get({ path: { id: sessionID } });
    const rules = [...(agents.get(agent) ?? []), ...(session.data?.permission ?? [])];
    const rule = rules.findLast(({ permission }) => matches(permission, tool));
    last = { id, isDenied: rule?.pattern === "*" && rule.action === "deny" };
    return last.isDenied;
  };
}

/** A compaction moves messages, so the last in the list need not be the newest. */
function newestPrompt(messages: readonly Message[]): MessageInfo | undefined {
  let newest: MessageInfo | undefined;
  for (const { info } of messages) {
    if (info.role === "user" && (info.time?.created ?? 0) >= (newest?.time?.created ?? 0)) newest = info;
  }
  return newest;
}

function offerHooks(plugin: OpenCodePlugin, client: Client, tool: AdvisorTool): Hooks {
  const { name, rules, shown, advisor, models } = tool;
  const isDenied = denial(client, name);
  return {
    tool: {
      [name]: {
        description: rules.description,
        args: shown.properties,
        execute: (args, { sessionID, agent, abort, ask }) =>
          advisor.run({
            args,
            session: sessionID,
            forRecord: { callerAgent: agent },
            signal: abort,
            ask: () => ask({ permission: name, patterns: ["*"], always: ["*"], metadata: {} }),
          }),
      },
    },
    "tool.definition"({ toolID }, output) {
      if (toolID === name) output.jsonSchema = shown;
    },
    // A step takes its tools and system prompt from its own copy of the newest prompt, which is not stored.
    // Unlike `chat.message`, this also covers the prompt that the host writes after a compaction.
    async "experimental.chat.messages.transform"(_, { messages }) {
      const prompt = newestPrompt(messages);
      if (!prompt || plugin.sideSessions.has(prompt.sessionID) || prompt.tools?.[name] === false) return;
      const caller = `${prompt.model?.providerID}/${prompt.model?.modelID}`;
      if (!(await models.offers(caller)) || (await isDenied(prompt))) {
        prompt.tools = { ...prompt.tools, [name]: false };
        return;
      }
      prompt.system = withGuidance(prompt.system ?? "", rules.instruction);
      const toolCalls = () => messages.flatMap(({ parts }) => parts).filter(({ type }) => type === "tool").length;
      void advisor.noteWork(prompt.sessionID, toolCalls);
    },
    dispose: () => advisor.close(),
  };
}

export async function addAdvisor(
  plugin: OpenCodePlugin,
  client: Client,
  hostModel: HostModel,
): Promise<{ tool?: AdvisorTool; hooks: Hooks[] }> {
  const tool = await loadAdvisorTool(plugin, {
    ...(await advisorHost(plugin.port)),
    models: () => modelsOf(client),
    session: (id) => sessionOf(client, id),
    hostModel,
  });
  return { tool, hooks: tool ? [offerHooks(plugin, client, tool)] : [] };
}
