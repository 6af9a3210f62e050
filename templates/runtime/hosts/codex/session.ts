// Codex's transcript as the advisor reads it. Its finished items show a script's calls too, and nothing that hooks add.

import type { Entry, SessionLog } from "../../advisor/conversation.ts";
import { isArray, member, stringAt } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";

const textIn = (parts: Json | undefined) =>
  (isArray(parts) ? parts : []).map((part) => stringAt(part, "text") ?? "").join("");

function entryOf(item: Json | undefined): Entry | undefined {
  const status = stringAt(item, "status") === "completed" ? "completed" : "error";
  const call = (name: string, input: unknown, output = ""): Entry => ({ from: "tool", name, input, status, output });
  switch (stringAt(item, "type")) {
    case "UserMessage":
      return { from: "user", id: stringAt(item, "id") ?? "", text: textIn(member(item, "content")) };
    case "AgentMessage":
      return { from: "agent", text: textIn(member(item, "content")) };
    case "CommandExecution": {
      const command = member(item, "command");
      return call(
        "shell",
        { command: isArray(command) ? command.at(-1) : command },
        stringAt(item, "aggregated_output"),
      );
    }
    case "FileChange":
      return call("apply_patch", member(item, "changes"), stringAt(item, "stderr") || stringAt(item, "stdout"));
    case "McpToolCall": {
      const [server, tool = ""] = [stringAt(item, "server"), stringAt(item, "tool")];
      const output = textIn(member(item, "result", "content")) || stringAt(member(item, "error"), "message");
      return call(server === "pcgen" ? tool : `${server}.${tool}`, member(item, "arguments"), output);
    }
  }
  return undefined;
}

export function sessionIn(rows: readonly Json[]): Omit<SessionLog, "id"> {
  const entries: Entry[] = [];
  let model: string | undefined;
  for (const row of rows) {
    const payload = member(row, "payload");
    if (stringAt(row, "type") === "turn_context") model = stringAt(payload, "model");
    const entry = stringAt(payload, "type") === "item_completed" ? entryOf(member(payload, "item")) : undefined;
    if (entry) entries.push(entry.from === "tool" && model ? { ...entry, model } : entry);
  }
  return { entries, ...(model && { model }) };
}
