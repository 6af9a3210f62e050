// Gemini CLI's transcript as the advisor reads it. A later row replaces an earlier one with its id, or takes some back.

import type { Entry, SessionLog } from "../../advisor/conversation.ts";
import { isArray, member, stringAt } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";

const listIn = (value: Json | undefined) => (isArray(value) ? value : []);

const isAdded = (text: string) => /^<(hook|session)_context>/.test(text);

function textIn(content: Json | undefined): string {
  const texts = typeof content === "string" ? [content] : listIn(content).map((part) => stringAt(part, "text") ?? "");
  return texts.filter((text) => !isAdded(text)).join("");
}

function callOf(call: Json): Entry {
  const response = member(listIn(member(call, "result"))[0], "functionResponse", "response");
  const output = stringAt(response, "output") ?? stringAt(response, "error") ?? "";
  return {
    from: "tool",
    name: (stringAt(call, "name") ?? "").replace(/^mcp_pcgen_/, ""),
    input: member(call, "args"),
    status: !response ? "running" : stringAt(call, "status") === "success" ? "completed" : "error",
    output: output.replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, ""),
  };
}

function entriesOf(message: Json): Entry[] {
  const [type, text] = [stringAt(message, "type"), textIn(member(message, "content"))];
  if (type === "user") return text ? [{ from: "user", id: stringAt(message, "id") ?? "", text }] : [];
  if (type !== "gemini") return [];
  return [...(text ? [{ from: "agent", text } as const] : []), ...listIn(member(message, "toolCalls")).map(callOf)];
}

export function sessionIn(rows: readonly Json[]): Omit<SessionLog, "id"> {
  const byId = new Map<Json | undefined, Json>();
  for (const row of rows) {
    const [id, rewoundTo] = [stringAt(row, "id"), stringAt(row, "$rewindTo")];
    if (id) byId.set(id, row);
    for (const removed of listIn(member(row, "$patch", "removeIds"))) byId.delete(removed);
    if (!rewoundTo) continue;
    const ids = [...byId.keys()];
    for (const undone of ids.slice(Math.max(0, ids.indexOf(rewoundTo)))) byId.delete(undone);
  }
  const messages = [...byId.values()];
  const model = messages.map((message) => stringAt(message, "model")).findLast(Boolean);
  return { entries: messages.flatMap(entriesOf), ...(model && { model }) };
}
