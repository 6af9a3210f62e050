// OpenCode 2.x's sessions, in the advisor's terms.

import type { Entry, SessionLog } from "../../../advisor/conversation.ts";
import type { Context, ModelRef, StoredMessage, StoredPart } from "./api.ts";

const modelOf = (model: ModelRef | undefined) => `${model?.providerID}/${model?.id}`;

function answerEntries({ id, model }: StoredMessage, { type, text, name, state }: StoredPart): Entry[] {
  if (type === "text" && text) return [{ from: "agent", id, text }];
  if (type !== "tool" || !name || !state) return [];
  const status = state.status === "completed" || state.status === "error" ? state.status : "running";
  const output = [state.error?.message, ...(state.content ?? []).map((part) => part.text)].filter(Boolean).join("\n");
  return [{ from: "tool", name, model: modelOf(model), input: state.input, status, output }];
}

function entriesOf(message: StoredMessage): Entry[] {
  const { id, type, text, summary, command, output, files = [], content = [] } = message;
  const context = (text: string): Entry => ({ from: "context", id, text });
  switch (type) {
    case "user":
      return [
        { from: "user", id, text: text ?? "" },
        ...files.map(({ name }) => context(`Attached: ${name ?? "a file"}`)),
      ];
    case "assistant":
      return content.flatMap((part) => answerEntries(message, part));
    case "compaction":
      return summary ? [{ from: "summary", id, text: summary }] : [];
    case "shell":
      return [context(`The user ran:\n${command}\nResult:\n${output?.output ?? ""}`)];
    default:
      return text ? [context(text)] : [];
  }
}

/** It starts at the last compaction: the host shows plugins nothing older. */
export async function sessionOf({ session }: Context, id: string): Promise<SessionLog> {
  const request = { sessionID: id };
  const [{ parentID }, messages] = await Promise.all([session.get(request), session.context(request)]);
  const answer = messages.findLast(({ type }) => type === "assistant");
  return { id, parent: parentID, model: answer && modelOf(answer.model), entries: messages.flatMap(entriesOf) };
}
