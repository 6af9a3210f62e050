// Codex and Gemini CLI show only the start of a call when they ask for approval. So a hook prints all of a write just
// before they ask, and Codex asks again about what that could not show.

import { canonical, isObject, member, stringAt } from "../../core/base/json.ts";
import type { JsonObject, Tool } from "../../core/base/plan.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import { actionOf, localToolOf } from "../../core/tools/local.ts";
import { pagesOf } from "../../core/tools/preview.ts";
import { vetCall } from "../../core/tools/tool.ts";
import type { Adapter } from "./adapter.ts";

/** What a small terminal has, less the margins. */
const columns = 74;

/** The newest writes that this process has shown. */
const shown: string[] = [];
const maxShown = 50;

const callOf = ({ name }: Tool, args: unknown) => canonical([name, isObject(args) ? args : {}]);

/** A call's arguments, without the one that the host adds. */
export const ownArguments = (adapter: Adapter | undefined, args: unknown) =>
  isObject(args) ? Object.fromEntries(Object.entries(args).filter(([name]) => name !== adapter?.ownArgument)) : args;

export const isBeforeTool = (event: JsonObject) =>
  event.event === "PreToolUse" || event.hook_event_name === "BeforeTool";

/** The answer to the event before a tool's call. */
export async function showWrite(adapter: Adapter, memory: Memory, event: JsonObject): Promise<object> {
  const [name = "", session = "", thread = session] = ["tool_name", "session_id", "threadId"].map((key) =>
    stringAt(event, key),
  );
  const tool = memory.connection.plan.tools.find((one) => one.asks && name.replace(/^mcp_+pcgen_+/, "") === one.name);
  // What a hook says to a subagent does not appear beside the question.
  if (!tool || thread !== session) return {};
  const args = ownArguments(adapter, member(event, "tool_input"));
  const vetted = await vetCall(memory.connection, tool, session, args);
  if (!("send" in vetted)) return {};
  if (shown.push(callOf(tool, args)) > maxShown) shown.shift();
  return { systemMessage: `${tool.name} would ${actionOf(tool)}:\n${vetted.preview}` };
}

/** The parts of a write that the person has yet to be shown and asked about. */
export function unseenParts(adapter: Adapter, tool: Tool, args: unknown, preview: string): string[] {
  const { rows } = adapter;
  // The arguments of a local tool do not say where they go.
  const isAllSaid = isObject(args) && adapter.showsWhole?.(args) && !localToolOf(tool);
  if (!rows || !tool.write || isAllSaid) return [];
  const wasSeen = shown.includes(callOf(tool, args)) && pagesOf(preview, rows.aboveApproval, columns).length === 1;
  return wasSeen ? [] : pagesOf(preview, rows.inQuestion, columns);
}
