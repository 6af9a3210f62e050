import type { Step } from "../../../core/conversation/replay.ts";
import { type OpenCodePlugin, withGuidance } from "../plugin.ts";
import type { Client, Hooks, Message, Part } from "./api.ts";
import { watchPosts } from "./posted.ts";

/** The slash command that these parts were expanded from, as it was typed. */
function commandOf(parts: readonly Part[]): string | undefined {
  return parts.find(({ metadata }) => metadata?.pcgenCommand)?.metadata?.pcgenCommand;
}

function writtenText(parts: readonly Part[]): string {
  const written = parts.filter((part) => part.type === "text" && !part.synthetic && !part.ignored);
  return commandOf(parts) ?? written.map((part) => part.text).join("\n");
}

function stepOf(messages: readonly Message[]): Step {
  return {
    userMessages: messages.filter(({ info }) => info.role === "user").map(({ info }) => info.id),
    textsBefore: (id) =>
      messages
        .filter(({ info }) => info.id !== id && (info.role === "user" || info.summary === true))
        .map(({ info, parts }) => ({ text: writtenText(parts), isSummary: info.role !== "user" })),
  };
}

export function memoryHooks(plugin: OpenCodePlugin, client: Client): Hooks {
  /** Sessions whose next transform feeds the summariser, whose answer is stored. */
  const compacting = new Set<string>();
  const wasPosted = watchPosts(client);
  return {
    // An expansion looks typed, but can hold a shell's output. The mark is stored, so it outlasts a restart.
    "command.execute.before"(input, { parts }) {
      const part = parts.find(({ type }) => type === "text");
      if (part) part.metadata = { ...part.metadata, pcgenCommand: `/${input.command} ${input.arguments}` };
    },
    async "chat.message"(_, { message, parts }) {
      const session = message.sessionID;
      const isPosted = parts.map(({ text = "" }) => wasPosted(text)).includes(true);
      await plugin.begin({ session, message: message.id, text: isPosted ? "" : writtenText(parts) }, async () => {
        if (commandOf(parts)) return true;
        const { data } = await client.session.get({ path: { id: session } });
        return !data || data.parentID !== undefined;
      });
      if (await plugin.offersMemory(session)) return;
      message.tools = { ...message.tools, ...Object.fromEntries(plugin.plan.tools.map(({ name }) => [name, false])) };
    },
    "experimental.session.compacting"({ sessionID }) {
      compacting.add(sessionID);
      return plugin.replay.compact(sessionID);
    },
    // With nothing to summarise, the transform gets no message that names the session.
    "chat.params"({ sessionID, agent }) {
      if (agent === "compaction") compacting.delete(sessionID);
    },
    async "experimental.chat.messages.transform"(_, { messages }) {
      const session = messages[0]?.info.sessionID;
      if (session === undefined) return;
      if (compacting.delete(session)) return plugin.replay.compact(session, stepOf(messages).userMessages);
      const blocks = await plugin.replay.blocks(session, stepOf(messages));
      for (const { info, parts } of messages) {
        const text = blocks.get(info.id);
        const id = `prt_recall_${info.id}`;
        if (!text || parts.some((part) => part.id === id)) continue;
        parts.push({ id, sessionID: session, messageID: info.id, type: "text", synthetic: true, text });
      }
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }) {
      if (sessionID && (await plugin.offersMemory(sessionID)))
        system[0] = withGuidance(system[0] ?? "", plugin.plan.guidance);
    },
    dispose: () => plugin.close(),
  };
}
