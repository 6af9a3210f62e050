// The `advise` tool: the advisor's back end on Claude Code, which asks a model on the user's own login.

import { Advisor } from "../../advisor/advisor.ts";
import type { Call } from "../../advisor/backend.ts";
import type { Entry } from "../../advisor/conversation.ts";
import { questionOnly } from "../../advisor/input.ts";
import { recordsFolder } from "../../advisor/records.ts";
import { shortPrompt } from "../../advisor/short-prompt.ts";
import type { AdviseToolRules } from "../../core/base/advisor-rules.ts";
import { member, parseJson } from "../../core/base/json.ts";
import type { Options } from "../../core/settings/settings.ts";
import type { ModelError } from "../../model/error.ts";
import type { HostModel } from "../../model/host-model.ts";
import type { Row, ToolAnswer, ToolRun, ToolSpec, ToolUse } from "./api.ts";
import { readGoal } from "./goal.ts";
import type { Plugin } from "./plugin.ts";
import { argumentsOf } from "./tools.ts";

export const adviseTool = "advise";

const efforts = ["low", "medium", "high", "xhigh", "max"];
/** Claude Code's aliases. An id, on any provider, holds a digit or a separator. */
const modelName = /^(?:(?:opus|sonnet|haiku|fable|best|opusplan)(?:\[1m\])?|[\w[\]]*[\d.:/@-][\w.:/@[\]-]*)$/i;

const written = (option: unknown) => (typeof option === "string" ? option.trim() : "");

function entriesOf(rows: readonly Row[], isShown: (use: ToolUse) => boolean): Entry[] {
  return rows.flatMap(({ role, text, toolUses }): Entry[] => [
    ...(text ? [{ from: role === "user" ? "user" : "agent", text } as const] : []),
    ...toolUses.filter(isShown).map(({ tool, input, text, isError }): Entry => {
      const status = text === undefined ? "running" : isError ? "error" : "completed";
      return { from: "tool", name: tool, input, status, output: text ?? "" };
    }),
  ]);
}

export type AdviseTool = NonNullable<ReturnType<typeof loadAdviseTool>>;

/** Undefined while the user keeps Claude Code's built-in advisor. An unknown value gives an option's default. */
export function loadAdviseTool(rules: AdviseToolRules, plugin: Pick<Plugin, "project" | "session">, options: Options) {
  if (!/^(pcgen|claudetto)$/i.test(written(options.advisor))) return undefined;
  const { session } = plugin;
  const { description } = rules;
  const [named, level] = [written(options.advisorModel), written(options.advisorEffort).toLowerCase()];
  const model = modelName.test(named) ? named : rules.model;
  const effort = efforts.includes(level) ? level : rules.effort;
  // A long question is cut to the context's size, not refused.
  const inputs = questionOnly(rules.questionHelp);
  let turn = 0;
  let writing = Promise.resolve();

  /** The sandbox cannot append, so each session has a file of its own that is written whole. */
  async function recordsOf(id: string) {
    const { port } = await plugin.project();
    const file = `${await recordsFolder(port)}/claude-code-${id.replace(/[^\w-]/g, "_")}.jsonl`;
    return { file, text: (await port.readFile(file)) ?? "" };
  }

  const advisor = new Advisor<Call & { run: ToolRun; hostModel: HostModel }>(rules, {
    host: "claude-code",
    inputs,
    project: () => plugin.project(),
    model: async () => ({ provider: "", id: model, variant: effort, variants: efforts, limit: {} }),
    session: async (id) => ({
      id,
      entries: entriesOf(await session.rows(), ({ tool }) => !tool.endsWith(`__${adviseTool}`)),
    }),
    async conversation({ session: id, run, forRecord }) {
      const entries = entriesOf(await session.rows(run.agentId), (use) => use.tool_use_id !== run.tool_use_id);
      const earlier = { inTurn: 0, inSession: forRecord.priorConsultations ?? 0 };
      return { chain: [{ id, entries }], turn: String(turn), earlier };
    },
    async prompt(material) {
      const { port, root } = await plugin.project();
      return shortPrompt(material, rules, await readGoal(port, root));
    },
    hostModel: (call) => call.hostModel,
    record(line, id) {
      const append = () => recordsOf(id).then(({ file, text }) => session.writeFile(file, text + line));
      writing = writing.then(append, append);
      return writing;
    },
  });

  return {
    spec: (): ToolSpec => ({
      name: adviseTool,
      description,
      inputSchema: inputs.schema,
      isDeferred: false,
      isReadOnly: true,
    }),
    status: () => ({ model, effort }),
    /** Called for each user message. A compaction is none, and neither is a subagent's task. */
    startTurn: () => void turn++,
    noteWork: async () => advisor.noteWork(await session.id()),
    async consult(run: ToolRun, hostModel: HostModel): Promise<ToolAnswer> {
      const id = await session.id();
      // The requests that the session has made, in this process or before a resume.
      const { text } = await recordsOf(id).catch(() => ({ text: "" }));
      const sent = text.split("\n").filter((line) => Number(member(parseJson(line), "transcriptChars")) > 0);
      const caller = run.agentId ? { callerAgent: "subagent" } : { callerModel: await session.model() };
      const forRecord = { ...caller, model, effort, priorConsultations: sent.length };
      return advisor.run({ args: argumentsOf(run), session: id, forRecord, run, hostModel }).then(
        (result) => ({ result }),
        ({ type, message }: ModelError) => ({
          deny: type === "invalid_input" ? message : `${message} Go on without it, or ask the user.`,
        }),
      );
    },
  };
}
