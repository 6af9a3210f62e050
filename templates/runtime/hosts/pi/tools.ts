import { nameOf } from "../../advisor/models.ts";
import { isObject } from "../../core/base/json.ts";
import type { Tool } from "../../core/base/plan.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import type { Replay } from "../../core/conversation/replay.ts";
import { asShown } from "../../core/tools/arguments.ts";
import { actionOf } from "../../core/tools/local.ts";
import { pagesOf } from "../../core/tools/preview.ts";
import type { AdvisorTool } from "../node/advisor.ts";
import type { Context, ToolSpec } from "./api.ts";

const resultOf = (text: string) => ({ content: [{ type: "text", text } as const], details: {} });

/** The rows that the dialog's frame, its choices and Pi's footer take. */
const frameRows = 16;

/** Pi has no permission step, so this is it. */
async function ask(tool: Tool, preview: string, { hasUI, ui }: Context, signal: AbortSignal | undefined) {
  const { name } = tool;
  if (!hasUI) throw new Error(`Nothing was sent: ${name} needs the user's approval, and nobody can be asked here.`);
  const title = `${actionOf(tool).replace(/^./, (first) => first.toUpperCase())}? (${name})`;
  // Pi cuts a dialog that is taller than the terminal, and it cannot be scrolled.
  const { isTTY, rows, columns } = process.stdout;
  const pages = isTTY ? pagesOf(preview, Math.max(rows - frameRows, 1), Math.max(columns - 4, 8)) : [preview];
  for (const [at, page] of pages.entries()) {
    const part = pages.length > 1 ? ` Part ${at + 1} of ${pages.length}` : "";
    if (!(await ui.confirm(title + part, page, { signal }))) throw new Error("Nothing was sent: the user refused.");
  }
}

export function toolSpec(tool: Tool, memory: Memory, replay: Replay): ToolSpec {
  return {
    name: tool.name,
    label: tool.name,
    description: tool.description,
    parameters: tool.shown,
    prepareArguments: (args) => (isObject(args) ? asShown(tool, args) : args),
    // Pi shows one dialog at a time.
    executionMode: tool.asks ? "sequential" : undefined,
    async execute(_id, args, signal, _onUpdate, context) {
      const result = await memory.run(tool, {
        session: context.sessionManager.getSessionId(),
        args,
        signal,
        ask: tool.asks ? (preview) => ask(tool, preview, context, signal) : undefined,
      });
      if (result.outdatesRecall) replay.onEntriesChanged(result.outdated ?? args);
      if (!result.ok) throw new Error(result.text);
      return resultOf(result.text);
    },
  };
}

export function advisorSpec({ name, rules, shown, advisor }: AdvisorTool): ToolSpec {
  return {
    name,
    label: name,
    description: rules.description,
    parameters: shown,
    async execute(_id, args, signal, _onUpdate, { sessionManager, model }) {
      const forRecord = { callerModel: model && nameOf(model) };
      return resultOf(await advisor.run({ args, session: sessionManager.getSessionId(), signal, forRecord }));
    },
  };
}
