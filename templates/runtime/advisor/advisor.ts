import type { Memory } from "../core/memory.ts";
import type { Tool } from "../core/plan.ts";
import type { Warning } from "../core/settings.ts";
import { oneLine } from "../core/text.ts";
import { Caps } from "./caps.ts";
import { type AdvisorCall, type Answer, consult, type Means, type ModelRequest, type Notes, until } from "./consult.ts";
import { AdvisorError, providerError } from "./error.ts";
import { inputSchema } from "./input.ts";
import { type CallRecord, substantialToolCalls } from "./metrics.ts";
import { type Choice, choose, type Model, nameOf, variantFault, withVariant } from "./models.ts";
import type { OpenCodeRules } from "./rules.ts";
import type { AdvisorSettings } from "./settings.ts";
import type { Session } from "./transcript.ts";

/** What the advisor needs from a host. */
export interface Backend {
  models(): Promise<readonly Model[]>;
  session(id: string): Promise<Session>;
  /** One request with no tools, which is never repeated. */
  generate(request: ModelRequest): Promise<Answer>;
}

/** Where the records for `pcgen report` go. Neither method throws. */
export interface Records {
  call(record: Omit<CallRecord, "host">): void;
  substantial(session: string): void;
}

/** What the advisor tells `pcgen doctor`. */
export interface AdvisorStatus {
  /** The connected model, as `provider/id#variant`. */
  readonly model: string | null;
  /** Why a consultation would fail. */
  readonly fault: { readonly type: string; readonly message: string } | null;
  readonly warnings: readonly Warning[];
}

/** After this long, the connected models are listed again, off the turn's path. */
const choiceLastsMs = 5000;
const maxSettled = 1000;

/** The `advisor` tool of one project folder. */
export class Advisor {
  readonly name = "advisor";
  readonly rules: OpenCodeRules;
  readonly shown: Tool["shown"];
  readonly #means: Means;
  readonly #backend: Backend;
  readonly #records: Records;
  readonly #closing = new AbortController();
  /** Sessions that need no further look for the report's coverage. */
  readonly #settled = new Set<string>();
  #choice: Choice | AdvisorError | undefined;
  #chosenAt = 0;

  constructor(rules: OpenCodeRules, settings: AdvisorSettings, memory: Memory, backend: Backend, records: Records) {
    this.rules = rules;
    this.shown = inputSchema(rules.questionHelp, settings.efforts);
    this.#backend = backend;
    this.#records = records;
    this.#means = {
      rules,
      settings,
      memory,
      caps: new Caps(rules),
      choose: () => this.#choose(),
      session: (id) => backend.session(id),
      generate: (request) => backend.generate(request),
    };
  }

  async #choose(): Promise<Choice | AdvisorError> {
    const { candidates } = this.#means.settings;
    if (candidates.length === 0) return new AdvisorError("model_unavailable", "A bad setting turns the advisor off.");
    this.#chosenAt = Date.now();
    this.#choice = await this.#backend.models().then(
      (models) => choose(candidates, models),
      () => new AdvisorError("provider_unavailable", "The host did not list its models."),
    );
    return this.#choice;
  }

  async status(): Promise<AdvisorStatus> {
    const choice = await this.#choose();
    const fault = choice instanceof AdvisorError ? choice : variantFault(choice);
    return {
      model: choice instanceof AdvisorError ? null : withVariant(choice),
      fault: fault ? { type: fault.type, message: fault.message } : null,
      warnings: this.#means.settings.warnings,
    };
  }

  /** Whether a model, given as `provider/id`, should see the tool and its instruction. */
  async offers(caller: string): Promise<boolean> {
    const choice = this.#choice ?? (await this.#choose());
    if (Date.now() - this.#chosenAt > choiceLastsMs) void this.#choose();
    return !(choice instanceof AdvisorError) && nameOf(choice) !== caller;
  }

  /** Records a person's session once it is substantial. `toolCalls` may count too many: it only spares a read. */
  async noteWork(id: string, toolCalls: () => number): Promise<void> {
    const choice = this.#choice;
    if (!choice || choice instanceof AdvisorError) return;
    if (this.#settled.has(id) || toolCalls() < substantialToolCalls) return;
    if (this.#settled.size >= maxSettled) this.#settled.clear();
    this.#settled.add(id);
    const session = await this.#backend.session(id).catch(() => undefined);
    if (!session || session.parent) return;
    const calls = session.entries.filter((entry) => entry.from === "tool" && entry.model !== nameOf(choice));
    if (calls.length >= substantialToolCalls) this.#records.substantial(id);
    else this.#settled.delete(id);
  }

  /** The advice or a notice. It throws an error that names its type, or what `call.ask` throws. */
  async run(call: AdvisorCall): Promise<string> {
    const started = Date.now();
    const signal = AbortSignal.any([call.signal, this.#closing.signal]);
    const notes: Notes = {};
    let declined = false;
    const ask = () =>
      call.ask().catch((error) => {
        declined = true;
        throw error;
      });
    try {
      return await until(signal, consult(this.#means, { ...call, signal, ask }, notes));
    } catch (error) {
      const stopped = (signal.aborted || declined) && new AdvisorError("aborted", "The call was stopped.");
      const { type, message } = stopped || (error instanceof AdvisorError ? error : providerError(String(error)));
      notes.errorType = type;
      notes.outcome = type === "no_session" || type === "no_transcript" ? type : "error";
      if (declined) throw error;
      // A provider's message can quote the key that it refused.
      throw new Error(`The advisor failed (${type}): ${oneLine(this.#means.memory.redact(message), 500)}`);
    } finally {
      const known = { sessionId: call.session, callerAgent: call.agent, latencyMs: Date.now() - started };
      this.#records.call({ outcome: "error", questionChars: 0, ...notes, ...known });
    }
  }

  /** Stops the consultations under way. */
  close(): void {
    this.#closing.abort();
  }
}
