import { isArray, member, stringAt } from "../../../core/base/json.ts";
import type { Json } from "../../../core/base/plan.ts";
import type { StepCall, StepMessage } from "../../../core/conversation/replayed-ledger.ts";
import type { Prompt } from "../../../core/privacy/typed-words.ts";
import { type OpenCodePlugin, withGuidance } from "../plugin.ts";
import { submittedTo } from "../submitted.ts";
import type { Client, Hooks, Message, Part } from "./api.ts";
import { watchPosts } from "./posted.ts";

const writtenText = (parts: readonly Part[]) =>
  parts.flatMap((part) => (part.type === "text" && !part.synthetic && !part.ignored ? part.text : [])).join("\n");

/** A summary is the assistant's message, so the user's message before it stands in. */
function stepOf(messages: readonly Message[]): StepMessage[] {
  const step: StepMessage[] = [];
  for (const { info, parts } of messages) {
    if (info.role === "user") step.push({ id: info.id, text: writtenText(parts) });
    else if (info.summary === true) step.push({ id: step.at(-1)?.id ?? "", text: writtenText(parts), isSummary: true });
  }
  return step;
}

/** The host clears the results of old calls. */
const callsOf = (messages: readonly Message[]): StepCall[] =>
  messages
    .flatMap(({ parts }) => parts)
    .flatMap(({ id, tool, state }) =>
      tool && state?.status === "completed" && !state.time?.compacted ? { id, tool, input: state.input } : [],
    );

function withBlock(part: Part, block: string | undefined): Part {
  if (!block || !part.state || part.state.output?.endsWith(block)) return part;
  return { ...part, state: { ...part.state, output: `${part.state.output}\n\n${block}` } };
}

function promptOf(text: string, body: Json | undefined): Prompt {
  const [command, parts] = [stringAt(body, "command"), member(body, "parts")];
  if (command) return { text, typed: `/${command} ${stringAt(body, "arguments") ?? ""}`, isCommand: true };
  return { text, typed: isArray(parts) ? writtenText(parts as unknown as Part[]) : undefined };
}

export function memoryHooks(plugin: OpenCodePlugin, client: Client): Hooks {
  /** Sessions whose next transform feeds the summariser, whose answer is stored. */
  const compacting = new Set<string>();
  const wasPosted = watchPosts(client);
  return {
    async "chat.message"(_, { message, parts }) {
      const session = message.sessionID;
      const body = submittedTo(session, plugin.memory.connection.notices);
      const prompt = promptOf(writtenText(parts), body);
      const isSubagent = async () => (await client.session.get({ path: { id: session } })).data?.parentID !== undefined;
      const model = message.model && { provider: message.model.providerID, id: message.model.modelID };
      await plugin.begin(session, message.id, wasPosted(body) ? { text: "" } : prompt, isSubagent, model);
      if (await plugin.offersMemory(session)) return;
      message.tools = { ...message.tools, ...Object.fromEntries(plugin.plan.tools.map(({ name }) => [name, false])) };
    },
    event({
      event: {
        type,
        properties: { info, sessionID },
      },
    }) {
      if (type === "message.updated" && info) plugin.replay.onAccepted(info.sessionID ?? "", info.id);
      if (type === "session.idle") plugin.replay.onTurnEnd(sessionID ?? "");
    },
    "experimental.session.compacting"({ sessionID }) {
      compacting.add(sessionID);
      plugin.replay.onCompacted(sessionID);
    },
    // With nothing to summarise, the transform gets no message that names the session.
    "chat.params"({ sessionID, agent }) {
      if (agent === "compaction") compacting.delete(sessionID);
    },
    async "experimental.chat.messages.transform"(_, { messages }) {
      const session = messages[0]?.info.sessionID;
      if (session === undefined) return;
      if (compacting.delete(session)) return plugin.replay.onCompacted(session, stepOf(messages));
      const blocks = await plugin.replay.onStep(session, stepOf(messages), callsOf(messages));
      for (const { info, parts } of messages) {
        for (const [at, part] of parts.entries()) parts[at] = withBlock(part, blocks.get(part.id));
        const text = blocks.get(info.id);
        const id = `prt_recall_${info.id}`;
        if (!text || parts.some((part) => part.id === id)) continue;
        // The person's words come last, since a model answers those. Some providers join parts with nothing between.
        parts.unshift({
          id,
          sessionID: session,
          messageID: info.id,
          type: "text",
          synthetic: true,
          text: `${text}\n\n`,
        });
      }
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      if (sessionID && (await plugin.offersMemory(sessionID)))
        system[0] = withGuidance(system[0] ?? "", plugin.plan.guidance);
    },
    dispose: () => plugin.memory.close(),
  };
}
