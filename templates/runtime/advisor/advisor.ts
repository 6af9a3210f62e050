// A consultation on any host, from the agent's arguments to the text that it gets back.

import type { Limits } from "../core/base/advisor-rules.ts";
import { codePoints, oneLine } from "../core/base/text.ts";
import { ModelError, until } from "../model/error.ts";
import { ask, type ModelRequest } from "../model/host-model.ts";
import type { Backend, Call } from "./backend.ts";
import { Caps, notAsked } from "./caps.ts";
import { cleanerOf } from "./material.ts";
import { memoryOn } from "./memory.ts";
import { nameOf, variantFault } from "./models.ts";
import { type CallRecord, callLine, sessionLine, substantialToolCalls } from "./records.ts";

const maxSettled = 1000;

type Rules = Limits & Pick<ModelRequest, "system" | "maxTokens">;

export class Advisor<HostCall extends Call = Call> {
  readonly #rules: Rules;
  readonly #backend: Backend<HostCall>;
  readonly #caps: Caps;
  /** Each stops one consultation that is under way. */
  readonly #stops = new Set<() => void>();
  /** Sessions that need no further look for the report's coverage. */
  readonly #settled = new Set<string>();

  constructor(rules: Rules, backend: Backend<HostCall>) {
    this.#rules = rules;
    this.#backend = backend;
    this.#caps = new Caps(rules);
  }

  /** The advice or a notice. It throws an error that names its type, or what `call.ask` throws. */
  async run(call: HostCall): Promise<string> {
    const started = Date.now();
    const { root, memory } = await this.#backend.project();
    const notes = { directory: root, ...call.forRecord };
    const abort = new AbortController();
    const stop = () => abort.abort(new ModelError("aborted", "The call was stopped."));
    if (call.signal?.aborted) stop();
    call.signal?.addEventListener("abort", stop);
    this.#stops.add(stop);
    try {
      return await until(abort.signal, this.#consult(call, abort.signal, notes));
    } catch (error) {
      const { type, message, cause } = error instanceof ModelError ? error : new ModelError("api_error", String(error));
      notes.errorType = type;
      notes.outcome = type === "no_session" || type === "no_transcript" ? type : "error";
      // The host knows its own refusal, and ends the step.
      if (cause) throw cause;
      // A provider's message can quote the key that it refused.
      throw new ModelError(type, `The advisor failed (${type}): ${oneLine(memory.redact(message), 500)}`);
    } finally {
      this.#stops.delete(stop);
      call.signal?.removeEventListener("abort", stop);
      const line = callLine(this.#backend.host, call.session, { ...notes, latencyMs: Date.now() - started });
      await this.#record(line, call.session, "call");
    }
  }

  /** Fills in `notes` as it goes, so that a failure is recorded with all that was known by then. */
  async #consult(call: HostCall, signal: AbortSignal, notes: CallRecord): Promise<string> {
    const backend = this.#backend;
    const input = backend.inputs.read(call.args);
    const { question, mode, trigger } = input;
    Object.assign(notes, { mode, trigger, questionChars: codePoints(question) });
    notes.effort ??= input.effort;
    const [conversation, chosen] = await Promise.all([backend.conversation(call), backend.model()]);
    const { chain, turn, earlier } = conversation;
    const caller = chain.at(-1)?.model;
    Object.assign(notes, { rootSessionId: chain[0].id, priorConsultations: earlier.inSession });
    notes.callerModel ??= caller;
    if (chosen instanceof ModelError) throw chosen;
    const model = { ...chosen, variant: input.effort ?? chosen.variant };
    Object.assign(notes, { model: nameOf(model), effort: model.variant });
    if (caller === nameOf(model)) {
      notes.outcome = "skipped_model";
      return `${notAsked}: you are the advisor model, ${caller}. Go on with your own judgement.`;
    }
    const fault = variantFault(model);
    if (fault) throw fault;
    await call.ask?.().catch((cause) => Promise.reject(new ModelError("aborted", "It was refused.", { cause })));
    signal.throwIfAborted();
    const refusal = this.#caps.take(chain[0].id, turn, earlier);
    if (refusal) {
      notes.outcome = "skipped_cap";
      return refusal;
    }

    const { memory } = await backend.project();
    const { prompt, transcriptChars } = await backend.prompt({
      ...input,
      ...conversation,
      model,
      memory: (limit) => memoryOn(memory, question, limit),
      clean: cleanerOf((text) => memory.redact(text)),
    });
    notes.transcriptChars = transcriptChars;
    const { system, maxTokens, timeoutMs } = this.#rules;
    const request = { parent: call.session, model, system, prompt, maxTokens, signal };
    const { text, error, ...cost } = await ask(backend.hostModel(call), request, timeoutMs);
    const { model: name, inputTokens, outputTokens } = Object.assign(notes, cost);
    if (error) throw error;
    if (!text.trim()) throw new ModelError("empty_reply", `${name} gave an empty reply.`);
    notes.outcome = "advisor_response";
    const isCounted = inputTokens !== undefined && outputTokens !== undefined;
    const tokens = isCounted ? `${inputTokens} tokens in, ${outputTokens} out` : "tokens not reported";
    return `${text.trim()}\n\n(Advice from ${name}${model.variant ? `#${model.variant}` : ""}; ${tokens}.)`;
  }

  /** Records a person's session once it is substantial. `toolCalls` may count too many: it only spares a read. */
  async noteWork(id: string, toolCalls = () => Infinity): Promise<void> {
    if (this.#settled.has(id) || toolCalls() < substantialToolCalls) return;
    if (this.#settled.size >= maxSettled) this.#settled.clear();
    this.#settled.add(id);
    const backend = this.#backend;
    const [session, chosen] = await Promise.all([backend.session(id).catch(() => undefined), backend.model()]);
    if (session?.parent) return;
    const own = chosen instanceof ModelError ? "" : nameOf(chosen);
    const calls = session?.entries.filter((entry) => entry.from === "tool" && entry.model !== own) ?? [];
    if (calls.length >= substantialToolCalls) await this.#record(sessionLine(backend.host, id), id, "session");
    else this.#settled.delete(id);
  }

  /** Advice that was paid for must not be lost over its record. */
  async #record(line: string, session: string, kind: "call" | "session"): Promise<void> {
    try {
      await this.#backend.record(line, session, kind);
    } catch (error) {
      (await this.#backend.project()).port.log("warn", `The advisor's use was not recorded: ${error}`);
    }
  }

  /** Stops the consultations under way. */
  close(): void {
    for (const stop of this.#stops) stop();
  }
}
