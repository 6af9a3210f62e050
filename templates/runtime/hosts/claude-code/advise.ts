// The `advise` tool: the advisor's back end on Claude Code, which asks a model on the user's own login.

import { Advisor } from "../../advisor/advisor.ts";
import type { Answer, Call } from "../../advisor/backend.ts";
import type { Entry } from "../../advisor/conversation.ts";
import { AdvisorError } from "../../advisor/error.ts";
import { questionOnly } from "../../advisor/input.ts";
import { type ErrorType, recordsFolder } from "../../advisor/records.ts";
import { shortPrompt } from "../../advisor/short-prompt.ts";
import type { AdviseToolRules } from "../../core/base/advisor-rules.ts";
import { member, parseJson } from "../../core/base/json.ts";
import type { Options } from "../../core/settings/settings.ts";
import type { Completion, CompletionRequest, Row, ToolAnswer, ToolRun, ToolSpec, ToolUse } from "./api.ts";
import { readGoal } from "./goal.ts";
import type { Plugin } from "./plugin.ts";
import { argumentsOf } from "./tools.ts";

export const adviseTool = "advise";

const efforts = ["low", "medium", "high", "xhigh", "max"];
/** Claude Code's aliases. An id, on any provider, holds a digit or a separator. */
const modelName = /^(?:(?:opus|sonnet|haiku|fable|best|opusplan)(?:\[1m\])?|[\w[\]]*[\d.:/@-][\w.:/@[\]-]*)$/i;
const errorTypes: { readonly [kind: string]: ErrorType } = {
  authentication_failed: "auth",
  billing_error: "insufficient_credit",
  invalid_request: "invalid_input",
  model_not_found: "model_unavailable",
  overloaded: "provider_unavailable",
  rate_limit: "rate_limit",
};

type Complete = (request: CompletionRequest) => Promise<Completion>;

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

async function generate(complete: Complete, request: CompletionRequest): Promise<Answer> {
  const reply = await complete(request).catch((error) => {
    // Only a request that Claude Code will not send throws, as for a model that an organization blocks.
    throw new AdvisorError("model_unavailable", `Claude Code would not ask ${request.model} (${error}).`);
  });
  const { model = request.model, usage } = reply;
  if (reply.isAnswered || reply.reason === "empty-reply") {
    const inputTokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
    return { text: reply.isAnswered ? reply.text : "", model, inputTokens, outputTokens: usage.output_tokens };
  }
  if (reply.reason !== "api-error") throw new AdvisorError("aborted", "The call was interrupted.");
  const cause = `The request to ${model} met an API error (${reply.status ?? "no response"}, ${reply.error}).`;
  return { text: "", model, error: new AdvisorError(errorTypes[reply.error] ?? "api_error", cause) };
}

export type AdviseTool = NonNullable<ReturnType<typeof loadAdviseTool>>;

/** Undefined while the user keeps Claude Code's built-in advisor. An unknown value gives an option's default. */
export function loadAdviseTool(rules: AdviseToolRules, plugin: Pick<Plugin, "project" | "session">, options: Options) {
  if (!/^(pcgen|claudetto)$/i.test(written(options.advisor))) return undefined;
  const { session } = plugin;
  const { description, maxTokens } = rules;
  const [named, level] = [written(options.advisorModel), written(options.advisorEffort).toLowerCase()];
  const model = modelName.test(named) ? named : rules.model;
  const effort = efforts.includes(level) ? level : rules.effort;
  // The advisor's own timer has to come first: it knows a timeout for what it is. This one ends the request.
  const timeoutMs = rules.timeoutMs + 1000;
  const system = [{ text: rules.system, cache: true } as const];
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

  const advisor = new Advisor<Call & { run: ToolRun; complete: Complete }>(rules, {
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
    generate: ({ prompt }, { complete }) => generate(complete, { model, effort, maxTokens, timeoutMs, system, prompt }),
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
    async consult(run: ToolRun, complete: Complete): Promise<ToolAnswer> {
      const id = await session.id();
      // The requests that the session has made, in this process or before a resume.
      const { text } = await recordsOf(id).catch(() => ({ text: "" }));
      const sent = text.split("\n").filter((line) => Number(member(parseJson(line), "transcriptChars")) > 0);
      const caller = run.agentId ? { callerAgent: "subagent" } : { callerModel: await session.model() };
      const forRecord = { ...caller, model, effort, priorConsultations: sent.length };
      return advisor.run({ args: argumentsOf(run), session: id, forRecord, run, complete }).then(
        (result) => ({ result }),
        ({ type, message }: AdvisorError) => ({
          deny: type === "invalid_input" ? message : `${message} Go on without it, or ask the user.`,
        }),
      );
    },
  };
}
