// The advisor's back end on Pi.

import type { Entry } from "../../advisor/conversation.ts";
import { nameOf } from "../../advisor/models.ts";
import type { HostModel } from "../../model/host-model.ts";
import { loadAdvisorTool } from "../node/advisor.ts";
import { type Context, type Model, textIn } from "./api.ts";

const usualLevels = ["minimal", "low", "medium", "high"];

/** A model has the two highest levels only if it names them. */
const levelsOf = ({ reasoning, thinkingLevelMap: named = {} }: Model) =>
  [...usualLevels, "xhigh", "max"].filter(
    (level) => reasoning && (named[level] === undefined ? usualLevels.includes(level) : named[level] !== null),
  );

function entriesOf({ sessionManager }: Context): Entry[] {
  const branch = sessionManager.getBranch();
  const results = new Map(branch.map(({ message }) => [message?.toolCallId, message]));
  return branch.flatMap(({ type, message, summary = "" }): Entry | Entry[] => {
    if (type === "compaction") return { from: "summary", text: summary };
    if (message?.role === "user") return { from: "user", id: String(message.timestamp), text: textIn(message) };
    if (message?.role !== "assistant" || typeof message.content !== "object") return [];
    return message.content.flatMap((part): Entry | [] => {
      if (part.type !== "toolCall") return part.type === "text" ? { from: "agent", text: part.text } : [];
      const [result, model] = [results.get(part.id), `${message.provider}/${message.model}`];
      const status = !result ? "running" : result.isError ? "error" : "completed";
      return {
        from: "tool",
        name: part.name,
        model,
        input: part.arguments,
        status,
        output: result ? textIn(result) : "",
      };
    });
  });
}

export function loadAdvisor(plugin: Parameters<typeof loadAdvisorTool>[0], context: Context, hostModel: HostModel) {
  return loadAdvisorTool(plugin, {
    name: "pi",
    hostModel,
    models: async () =>
      context.modelRegistry.getAvailable().map((model) => {
        const limit = { context: model.contextWindow, output: model.maxTokens };
        return { provider: model.provider, id: model.id, variants: levelsOf(model), limit };
      }),
    session: async (id) => ({ id, model: context.model && nameOf(context.model), entries: entriesOf(context) }),
  });
}
