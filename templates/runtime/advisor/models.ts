import { AdvisorError } from "./error.ts";

/** A model that the advisor may be, and the effort that it is asked for unless the agent chooses. */
export interface Candidate {
  readonly provider: string;
  readonly id: string;
  readonly variant: string | undefined;
}

/** A model of a provider that the host is connected to. */
export interface Model {
  readonly provider: string;
  readonly id: string;
  readonly variants: readonly string[];
  /** In tokens. Zero means unknown. */
  readonly limit: { readonly context?: number; readonly input?: number; readonly output?: number };
}

export type Choice = Model & Candidate;

export function nameOf({ provider, id }: Pick<Model, "provider" | "id">): string {
  return `${provider}/${id}`;
}

export function withVariant(candidate: Candidate): string {
  return nameOf(candidate) + (candidate.variant ? `#${candidate.variant}` : "");
}

/** The first candidate that is connected, or why there is none. */
export function choose(candidates: readonly Candidate[], connected: readonly Model[]): Choice | AdvisorError {
  for (const candidate of candidates) {
    const model = connected.find(({ provider, id }) => provider === candidate.provider && id === candidate.id);
    if (model) return { ...model, ...candidate };
  }
  const isConnected = (candidate: Candidate) => connected.some(({ provider }) => provider === candidate.provider);
  const reasons = candidates.map((candidate) =>
    isConnected(candidate)
      ? `the provider ${candidate.provider} has no model ${candidate.id}`
      : `the provider ${candidate.provider} is not connected`,
  );
  const type = candidates.some(isConnected) ? "model_unavailable" : "provider_unavailable";
  return new AdvisorError(type, `No advisor model is connected: ${[...new Set(reasons)].join("; ")}.`);
}

/** A host may ignore a variant that the model lacks, so it is refused here. */
export function variantFault(choice: Choice): AdvisorError | undefined {
  const { variant, variants } = choice;
  if (variant === undefined || variants.includes(variant)) return undefined;
  const has = variants.length > 0 ? `It has ${variants.join(", ")}.` : 'It has none, so set the variant to "none".';
  return new AdvisorError("invalid_effort", `${nameOf(choice)} has no effort "${variant}". ${has}`);
}

const assumedContext = 128_000;
/** No tokenizer is at hand. Code and logs take about three bytes a token, so this errs toward room to spare. */
const bytesPerToken = 2.5;

/** How many bytes a request may hold and still leave room for the answer. */
export function windowBytes({ limit }: Model): number {
  const context = limit.context || assumedContext;
  const answer = Math.min(limit.output || context / 4, context / 2);
  return Math.floor(Math.min(limit.input || context, context - answer) * bytesPerToken);
}
