import type { Tool } from "../../core/base/plan.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import { actionOf, localToolOf } from "../../core/tools/local.ts";
import { permissionFor } from "../../core/tools/replace.ts";
import { vetCall } from "../../core/tools/tool.ts";
import type { ToolAnswer, ToolRun, ToolSpec, Verdict } from "./api.ts";

/** Claude Code puts this before the name of each tool that the plugin registers. */
export const toolPrefix = "mcp__pcgen__";

export function specOf({ name, description, shown, write }: Tool): ToolSpec {
  const traits = write ? {} : ({ isReadOnly: true, isConcurrencySafe: true } as const);
  return { name, description, inputSchema: shown, isDeferred: false, ...traits };
}

export function argumentsOf(run: ToolRun): { readonly [name: string]: unknown } {
  const { tool: _tool, tool_use_id: _id, agentId: _agent, requestMeta: _meta, $shadowed, ...args } = run;
  return { ...args, ...$shadowed };
}

/** Claude Code asks before every plugin tool. This lifts that default, and no decision that somebody made. */
export function allowByDefault(verdict: Verdict): Verdict {
  const { decision, rule, hook, plugin, ceiling } = verdict;
  return decision === "ask" && !(rule || hook || plugin || ceiling) ? { decision: "allow" } : verdict;
}

/** The plugin's own ask goes to a person, where Claude Code's could be settled by auto mode's classifier. */
export async function askFirst(memory: Memory, tool: Tool, session: string, args: unknown, verdict: Verdict) {
  // A rule that allows this tool alone does not allow what another one does.
  const isBeyondRule = verdict.rule === toolPrefix + tool.name && permissionFor(tool, args) !== tool.name;
  if (verdict.decision !== "ask" && !(verdict.decision === "allow" && isBeyondRule)) return verdict;
  const vetted = await vetCall(memory.connection, tool, session, args);
  if (!("send" in vetted)) return { decision: "deny", reason: vetted.text } as const;
  // The arguments of a local tool do not say what it does, and an editor is not given the reason below.
  if (localToolOf(tool)) memory.connection.port.notify("info", `${tool.name} would ${actionOf(tool)}.`);
  return {
    decision: "ask",
    reason: `${tool.name} would ${actionOf(tool)}, which needs the user's approval.`,
  } as const;
}

/** Claude Code's permission step is over by now. */
export async function runTool(memory: Memory, tool: Tool, session: string, run: ToolRun, signal: AbortSignal) {
  const { ok, text } = await memory.run(tool, { session, args: argumentsOf(run), signal });
  return (ok ? { result: text } : { deny: text }) satisfies ToolAnswer;
}
