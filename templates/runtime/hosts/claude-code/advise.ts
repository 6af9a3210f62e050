// The `advise` tool: one question, one request to a model of the user's choice, on the user's own login.

import { Caps } from "../../advisor/caps.ts";
import { memoryOn } from "../../advisor/evidence.ts";
import { type CallRecord, callLine, type ErrorType, sessionLine, substantialToolCalls } from "../../advisor/metrics.ts";
import type { ClaudeCodeRules } from "../../advisor/rules.ts";
import type { Options } from "../../core/settings.ts";
import { oneLine } from "../../core/text.ts";
import { buildContext } from "./advise-context.ts";
import { AdviceLog } from "./advise-log.ts";
import type { Completion, CompletionRequest, ToolAnswer, ToolRun, ToolSpec } from "./api.ts";
import { readGoal } from "./goal.ts";
import type { Plugin, Project } from "./plugin.ts";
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
type Outcome = { readonly answer: ToolAnswer } & Pick<CallRecord, "outcome"> & Partial<CallRecord>;

const written = (option: unknown) => (typeof option === "string" ? option.trim() : "");

function failed(errorType: ErrorType, cause: string): Outcome {
  return { answer: { deny: `No advice: ${cause}. Go on without it, or ask the user.` }, outcome: "error", errorType };
}

export class Advisor {
  readonly #rules: ClaudeCodeRules;
  readonly #plugin: Pick<Plugin, "project" | "session">;
  readonly #model: string;
  readonly #effort: string;
  readonly #caps: Caps;
  readonly #log: AdviceLog;
  #turn = 0;
  #notedSession: string | undefined;

  /** Undefined while the user keeps Claude Code's built-in advisor. An unknown value gives an option's default. */
  static chosen(rules: ClaudeCodeRules, plugin: Pick<Plugin, "project" | "session">, options: Options) {
    return /^(pcgen|claudetto)$/i.test(written(options.advisor)) ? new Advisor(rules, plugin, options) : undefined;
  }

  private constructor(rules: ClaudeCodeRules, plugin: Pick<Plugin, "project" | "session">, options: Options) {
    const [model, effort] = [written(options.advisorModel), written(options.advisorEffort).toLowerCase()];
    this.#rules = rules;
    this.#plugin = plugin;
    this.#model = modelName.test(model) ? model : rules.model;
    this.#effort = efforts.includes(effort) ? effort : rules.effort;
    this.#caps = new Caps(rules);
    this.#log = new AdviceLog(plugin.session);
  }

  spec(): ToolSpec {
    const question = { type: "string", description: this.#rules.questionHelp };
    const inputSchema = { type: "object", properties: { question }, required: ["question"] };
    return { name: adviseTool, description: this.#rules.description, inputSchema, isDeferred: false, isReadOnly: true };
  }

  status(): { readonly model: string; readonly effort: string } {
    return { model: this.#model, effort: this.#effort };
  }

  /** Called for each user message. A compaction is none, and neither is a subagent's task. */
  startTurn(): void {
    this.#turn++;
  }

  /** Records a session once it has done enough work to have used advice. */
  async noteWork(): Promise<void> {
    const { session } = this.#plugin;
    const id = await session.id();
    if (this.#notedSession === id) return;
    const uses = (await session.rows()).flatMap(({ toolUses }) => toolUses);
    if (uses.filter(({ tool }) => !tool.endsWith(`__${adviseTool}`)).length < substantialToolCalls) return;
    this.#notedSession = id;
    await this.#log.append((await this.#plugin.project()).port, id, sessionLine("claude-code", id));
  }

  async consult(run: ToolRun, complete: Complete): Promise<ToolAnswer> {
    const started = Date.now();
    const { session } = this.#plugin;
    const [project, sessionId] = await Promise.all([this.#plugin.project(), session.id()]);
    const question = written(argumentsOf(run).question);
    const priorConsultations = await this.#log.consultations(project.port, sessionId);
    const { answer, ...outcome } =
      this.#refuse(question, sessionId, priorConsultations) ?? (await this.#ask(project, run, question, complete));
    const caller = run.agentId ? { callerAgent: "subagent" } : { callerModel: await session.model() };
    const record = {
      sessionId,
      ...caller,
      directory: project.root,
      questionChars: question.length,
      priorConsultations,
    };
    const line = callLine({
      host: "claude-code",
      ...record,
      ...this.status(),
      ...outcome,
      latencyMs: Date.now() - started,
    });
    await this.#log.append(project.port, sessionId, line);
    return answer;
  }

  #refuse(question: string, session: string, inSession: number): Outcome | undefined {
    if (!question) {
      const deny = "The question is empty. Say what you tried, what failed and what you need.";
      return { answer: { deny }, outcome: "error", errorType: "invalid_input" };
    }
    const refusal = this.#caps.take(session, String(this.#turn), { inTurn: 0, inSession });
    return refusal ? { answer: { result: refusal }, outcome: "skipped_cap" } : undefined;
  }

  async #ask({ root, port, memory }: Project, run: ToolRun, question: string, complete: Complete): Promise<Outcome> {
    const { maxContextBytes, memoryBytes, maxTokens, timeoutMs, system } = this.#rules;
    const [goal, rows] = await Promise.all([readGoal(port, root), this.#plugin.session.rows(run.agentId)]);
    const prompt = await buildContext(
      {
        question,
        goal,
        rows,
        callId: run.tool_use_id,
        memory: (limit) => memoryOn(memory, question, limit),
        redact: (text) => memory.redact(text),
      },
      maxContextBytes,
      memoryBytes,
    );
    const started = Date.now();
    try {
      const reply = await complete({
        ...this.status(),
        maxTokens,
        timeoutMs,
        system: [{ text: system, cache: true }],
        prompt,
      });
      return { ...this.#read(reply, Date.now() - started >= timeoutMs), transcriptChars: prompt.length };
    } catch (error) {
      // Only a request that Claude Code will not send throws, as for a model that an organization blocks.
      const reason = oneLine(memory.redact(String(error)), 300);
      return failed("model_unavailable", `Claude Code would not ask ${this.#model} (${reason})`);
    }
  }

  #read(reply: Completion, isLate: boolean): Outcome {
    const { model = this.#model, usage } = reply;
    const inputTokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
    const cost = { model, inputTokens, outputTokens: usage.output_tokens };
    if (reply.isAnswered) {
      const result = `${reply.text.trim()}\n\n(Advice from ${model}: ${inputTokens} tokens in, ${usage.output_tokens} out.)`;
      return { answer: { result }, outcome: "advisor_response", ...cost };
    }
    if (reply.reason === "api-error") {
      const cause = `the request to ${model} met an API error (${reply.status ?? "no response"}, ${reply.error})`;
      return { ...failed(errorTypes[reply.error] ?? "api_error", cause), model };
    }
    if (reply.reason === "empty-reply") return { ...failed("empty_reply", `${model} gave an empty reply`), ...cost };
    const why = isLate ? `at the limit of ${this.#rules.timeoutMs} ms` : "as it was interrupted";
    return { ...failed(isLate ? "timeout" : "aborted", `the call to ${model} ended too soon, ${why}`), model };
  }
}
