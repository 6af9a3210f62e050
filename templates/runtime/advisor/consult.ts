// One consultation, from the agent's arguments to the text that it gets back.

import type { Memory } from "../core/memory.ts";
import { byteLength, codePoints } from "../core/text.ts";
import { type Caps, notAsked } from "./caps.ts";
import { AdvisorError } from "./error.ts";
import { memoryOn } from "./evidence.ts";
import { readInput } from "./input.ts";
import type { CallRecord } from "./metrics.ts";
import { type Choice, nameOf, variantFault, windowBytes, withVariant } from "./models.ts";
import { compose } from "./prompt.ts";
import type { OpenCodeRules } from "./rules.ts";
import type { AdvisorSettings } from "./settings.ts";
import { consultations, readChain, type Session } from "./transcript.ts";
import type { Usage } from "./usage.ts";

export interface AdvisorCall {
  readonly args: unknown;
  readonly session: string;
  readonly agent: string;
  readonly signal: AbortSignal;
  /** The host's permission step, which prompts only when a rule of the user's says so. */
  ask(): Promise<void>;
}

export interface ModelRequest {
  /** The session that asks. */
  readonly parent: string;
  readonly model: Choice;
  readonly prompt: string;
  /** After this fires, nothing more may be sent. */
  readonly signal: AbortSignal;
}

export interface Answer extends Usage {
  readonly text: string;
}

export interface Means {
  readonly rules: OpenCodeRules;
  readonly settings: AdvisorSettings;
  readonly memory: Memory;
  readonly caps: Caps;
  choose(): Promise<Choice | AdvisorError>;
  session(id: string): Promise<Session>;
  generate(request: ModelRequest): Promise<Answer>;
}

/** What is known for the metrics so far. */
export type Notes = { -readonly [Field in keyof CallRecord]?: CallRecord[Field] };

/** Memory may take this share of a small window. */
const memoryShare = 1 / 8;

/** Rejects as soon as the signal fires, whether or not the work stops. */
export function until<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}

async function generate(means: Means, request: ModelRequest): Promise<Answer> {
  const { timeoutMs } = means.settings;
  const late = new AbortController();
  const expire = () => late.abort(new AdvisorError("timeout", `No answer came within ${timeoutMs} ms.`));
  const timer = setTimeout(expire, timeoutMs);
  const signal = AbortSignal.any([request.signal, late.signal]);
  try {
    signal.throwIfAborted();
    return await until(signal, means.generate({ ...request, signal }));
  } finally {
    clearTimeout(timer);
  }
}

export async function consult(means: Means, call: AdvisorCall, notes: Notes): Promise<string> {
  const { rules, settings, memory } = means;
  const { question, mode, trigger, effort } = readInput(call.args, settings.efforts);
  Object.assign(notes, { mode, trigger, questionChars: codePoints(question), effort });
  const [chain, chosen] = await Promise.all([readChain(call.session, means.session), means.choose()]);
  const earlier = consultations(chain);
  const callerModel = chain.at(-1)?.model;
  Object.assign(notes, { callerModel, rootSessionId: chain[0].id, priorConsultations: earlier.inSession });
  if (chosen instanceof AdvisorError) throw chosen;
  const model = { ...chosen, variant: effort ?? chosen.variant };
  Object.assign(notes, { model: nameOf(model), effort: model.variant });
  if (callerModel === nameOf(model)) {
    notes.outcome = "skipped_model";
    return `${notAsked}: you are the advisor model, ${callerModel}. Go on with your own judgement.`;
  }
  const fault = variantFault(model);
  if (fault) throw fault;
  await call.ask();
  call.signal.throwIfAborted();
  const refusal = means.caps.take(chain[0].id, earlier.turn, earlier);
  if (refusal) {
    notes.outcome = "skipped_cap";
    return refusal;
  }

  const maxBytes = windowBytes(model) - byteLength(rules.system);
  const { prompt, transcriptChars } = compose({
    chain,
    question,
    task: rules.modes[mode],
    memory: await memoryOn(memory, question, Math.min(rules.memoryBytes, Math.floor(maxBytes * memoryShare))),
    priorConsultations: earlier.inSession,
    maxBytes,
    maxTranscriptChars: settings.maxTranscriptChars,
    redact: (text) => memory.redact(text),
  });
  notes.transcriptChars = transcriptChars;
  const { text, ...usage } = await generate(means, { parent: call.session, model, prompt, signal: call.signal });
  Object.assign(notes, usage);
  if (!text.trim()) throw new AdvisorError("empty_reply", `${nameOf(model)} answered with no text.`);
  notes.outcome = "advisor_response";
  const { inputTokens, outputTokens } = usage;
  const isCounted = inputTokens !== undefined && outputTokens !== undefined;
  const tokens = isCounted ? `${inputTokens} tokens in, ${outputTokens} out` : "tokens not reported";
  return `${text.trim()}\n\n(Advice from ${withVariant(model)}; ${tokens}.)`;
}
