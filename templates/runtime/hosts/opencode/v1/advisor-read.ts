// OpenCode 1.x's sessions, in the advisor's terms.

import type { Entry, SessionLog } from "../../../advisor/conversation.ts";
import type { Client, Message, MessageInfo } from "./api.ts";

const modelOf = (info: MessageInfo) => `${info.providerID}/${info.modelID}`;

function entriesOf({ info, parts }: Message): Entry[] {
  const { id } = info;
  const speaker = info.role === "user" ? "user" : info.summary === true ? "summary" : "agent";
  return parts.flatMap(({ type, text, synthetic, ignored, filename, prompt, tool, state }): Entry[] => {
    if (type === "text" && text && !ignored) return [{ from: synthetic ? "context" : speaker, id, text }];
    if (type === "subtask" && prompt) return [{ from: "user", id, text: prompt }];
    if (type === "file") return [{ from: "context", id, text: `Attached: ${filename ?? "a file"}` }];
    if (type !== "tool" || !tool || !state) return [];
    const status = state.status === "completed" || state.status === "error" ? state.status : "running";
    const output = state.output ?? state.error ?? "";
    return [{ from: "tool", name: tool, model: modelOf(info), input: state.input, status, output }];
  });
}

export async function sessionOf(client: Client, id: string): Promise<SessionLog> {
  const path = { id };
  const [session, messages] = await Promise.all([client.session.get({ path }), client.session.messages({ path })]);
  if (!session.data || !messages.data) throw new Error("no session");
  const answer = messages.data.findLast(({ info }) => info.role === "assistant");
  const model = answer && modelOf(answer.info);
  return { id, parent: session.data.parentID, model, entries: messages.data.flatMap(entriesOf) };
}
