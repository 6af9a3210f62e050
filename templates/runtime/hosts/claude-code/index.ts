// The hooks module. Claude Code skips a hook that throws, and goes on with the turn.

import { readVariables } from "#claude-env";
import { plan } from "#plan";
import { filesOpenedBy } from "../../core/conversation/opened.ts";
import type { Options } from "../../core/settings/settings.ts";
import { type AdviseTool, adviseTool, loadAdviseTool } from "./advise.ts";
import type { Annotated, Engine, On } from "./api.ts";
import { claudeModel } from "./model.ts";
import { ownMemorySection, whichMemory } from "./own-memory.ts";
import { Plugin } from "./plugin.ts";
import { createPort } from "./port.ts";
import { createSession } from "./session.ts";
import { allowByDefault, askFirst, runTool, specOf, toolPrefix } from "./tools.ts";

interface Parts {
  readonly plugin: Plugin;
  readonly advisor: AdviseTool | undefined;
}

function assemble($: Engine, options: Options): Parts {
  const session = createSession($, async () => createPort($, await readVariables($)));
  const plugin = new Plugin(plan, session, options);
  return { plugin, advisor: loadAdviseTool(plan.advisor["claude-code"], plugin, options) };
}

/** Proof for `pcgen doctor` that the module runs. */
async function reportStatus($: Engine, { plugin, advisor }: Parts): Promise<void> {
  const file = await $.env.get("PCGEN_STATUS_FILE");
  // A cloned repository must not choose a file to overwrite.
  if (!file || /PCGEN_STATUS_FILE/i.test(JSON.stringify(await plugin.session.projectSettings()))) return;
  await $.fs.write(file, JSON.stringify({ ...(await plugin.project()).memory.status(), advise: advisor?.status() }));
}

const withContext = <T extends Annotated>(result: T, text: string): T =>
  text ? { ...result, context: [...(result.context ?? []), text] } : result;

export function register(on: On, options: Options): void {
  // Work that outlives a hook, such as a capture, needs the `$` of session.start, which comes first.
  let parts: Parts;

  on("session.start", async ($, event, next) => {
    parts = assemble($, options);
    const specs = [...plan.tools.map(specOf), ...(parts.advisor ? [parts.advisor.spec()] : [])];
    const starting = Promise.all(specs.map((spec) => $.tool.register(spec))).then(() => reportStatus($, parts));
    // Doctor's run has no prompt, and on a slow machine would exit before the last tool is registered.
    $.session.waitUntil(starting);
    await starting;
    if (event.isInteractive) parts.plugin.startLearning().catch(() => {});
    return next(event);
  });

  // Editors and the apps run Claude Code as a script does, and then attach.
  on("session.attach", (_, event, next) => {
    parts.plugin.startLearning().catch(() => {});
    return next(event);
  });

  on("prompt.submit", (_, event, next) => {
    parts.advisor?.startTurn();
    return parts.plugin.whileEntering(event, () => next(event));
  });

  // Nothing is sent until the user's own hooks have let the prompt pass. Context that is added to their result would
  // speak as the system, so recall goes in a note.
  on("classic.UserPromptSubmit", async ($, event, next) => {
    const verdict = await next(event);
    if (verdict.block !== undefined || verdict.preventContinuation) return verdict;
    const text = await parts.plugin.accept(event.prompt);
    if (text) await $.session.append({ message: { type: "user", content: [{ type: "text", text }] } });
    return verdict;
  });

  on("prompt.compose", async (_, event, next) => {
    const prompt = await next(event);
    if (!(await parts.plugin.isOn())) return prompt;
    const hasBoth = prompt.sections.some(({ id }) => id === ownMemorySection) && plan.tools.some(({ write }) => write);
    const text = hasBoth ? `${plan.guidance} ${whichMemory}` : plan.guidance;
    return { sections: [...prompt.sections, { id: "pcgen:guidance", text, scope: "session" }] };
  });

  on("session.compact", async (_, event, next) => {
    if (event.agentId) parts.plugin.forget(event.agentId);
    else await parts.plugin.beforeCompaction(event.messages);
    return next(event);
  });

  // Recall joins the summary. Other routes wait for the next prompt, or speak as the user or the system.
  on("session.append", { door: "compaction" }, async (_, event, next) => {
    const { message, agentId } = event;
    if (agentId || message.type !== "user") return next(event);
    const text = await parts.plugin.forSummary();
    return next(
      text ? { ...event, message: { ...message, content: [...message.content, { type: "text", text }] } } : event,
    );
  });

  on("tool.offer", { tool: /^mcp__pcgen__/, for: "list" }, async (_, event, next) => {
    const [offer, tool] = [await next(event), parts.plugin.tool(event.tool)];
    if (!tool) return offer;
    // The list changes only when the user switches memory, which must not wait for a new conversation.
    return {
      isOffered: offer.isOffered && (await parts.plugin.offers(tool, event.subagentType)),
      breakPromptCache: true,
    };
  });

  on("tool.check", { tool: /^mcp__pcgen__/ }, async ($, event, next) => {
    const [verdict, tool] = [await next(event), parts.plugin.tool(event.tool)];
    if (!tool?.asks) return tool || event.tool === toolPrefix + adviseTool ? allowByDefault(verdict) : verdict;
    return askFirst((await parts.plugin.project()).memory, tool, await $.session.id(), event.input, verdict);
  });

  on("tool.call", { tool: /^(Read|Edit|MultiEdit|Write|NotebookEdit|Bash)$/ }, async ($, event, next) => {
    const [folder, result] = await Promise.all([event.tool === "Bash" ? $.session.cwd() : "", next(event)]);
    if (result.deny !== undefined || result.isError) return result;
    const paths = filesOpenedBy(event.tool, event, folder);
    return withContext(result, await parts.plugin.forFiles(event.tool_use_id, paths, event.agentId));
  });

  on("prompt.mention", async (_, event, next) => {
    const result = await next(event);
    if (result.deny !== undefined) return result;
    return withContext(result, await parts.plugin.forMention(event.path, event.agentId));
  });

  // Not tool.call, where an answer would skip the permission step.
  on("tool.run", { tool: /^mcp__pcgen__/ }, async ($, event, next) => {
    const { plugin, advisor } = parts;
    if (advisor && event.tool === toolPrefix + adviseTool) {
      return advisor.consult(event, claudeModel($));
    }
    const tool = plugin.tool(event.tool);
    return tool
      ? runTool((await plugin.project()).memory, tool, await $.session.id(), event, next.signal)
      : next(event);
  });

  on("turn.complete", async ($, event, next) => {
    // Without this, `claude -p` would exit with the capture unsent.
    const end = async () => (await parts.plugin.conversation()).onTurnEnd(true);
    if (event.agentId) parts.plugin.forget(event.agentId);
    else {
      parts.plugin.isInTurn = false;
      $.session.waitUntil(Promise.all([end(), parts.advisor?.noteWork()]));
    }
    return next(event);
  });

  on("session.end", async (_, event, next) => {
    if (!["clear", "resume"].includes(event.reason)) await parts.plugin.close();
    return next(event);
  });
}
