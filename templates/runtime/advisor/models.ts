import { ModelError } from "../model/error.ts";

/** A model that the advisor may be, and the effort that it is asked for unless the agent chooses. */
export interface Candidate {
  /** Empty on a host that has only one. */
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

export type ChosenModel = Model & Candidate;

export function nameOf({ provider, id }: Pick<Model, "provider" | "id">): string {
  return provider ? `${provider}/${id}` : id;
}

export function withVariant(candidate: Candidate): string {
  return nameOf(candidate) + (candidate.variant ? `#${candidate.variant}` : "");
}

/** The first candidate that is connected, or why there is none. */
function choose(candidates: readonly Candidate[], connected: readonly Model[]): ChosenModel | ModelError {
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
  return new ModelError(type, `No advisor model is connected: ${[...new Set(reasons)].join("; ")}.`);
}

/** A host may ignore a variant that the model lacks, so it is refused here. */
export function variantFault(model: ChosenModel): ModelError | undefined {
  const { variant, variants } = model;
  if (variant === undefined || variants.includes(variant)) return undefined;
  const has = variants.length > 0 ? `It has ${variants.join(", ")}.` : 'It has none, so set the variant to "none".';
  return new ModelError("invalid_effort", `${nameOf(model)} has no effort "${variant}". ${has}`);
}

/** After this long, the connected models are listed again, off the turn's path. */
const choiceLastsMs = 5000;

/** Picks the advisor's model among those that a host is connected to. */
export class ModelChooser {
  readonly #candidates: readonly Candidate[];
  readonly #list: () => Promise<readonly Model[]>;
  #chosen: ChosenModel | ModelError | undefined;
  #chosenAt = 0;

  constructor(candidates: readonly Candidate[], list: () => Promise<readonly Model[]>) {
    this.#candidates = candidates;
    this.#list = list;
  }

  async choose(): Promise<ChosenModel | ModelError> {
    const candidates = this.#candidates;
    if (candidates.length === 0) return new ModelError("model_unavailable", "A bad setting turns the advisor off.");
    this.#chosenAt = Date.now();
    this.#chosen = await this.#list().then(
      (models) => choose(candidates, models),
      () => new ModelError("provider_unavailable", "The host did not list its models."),
    );
    return this.#chosen;
  }

  /** Whether a model, given as `provider/id`, should see the tool and its instruction. */
  async offers(caller: string): Promise<boolean> {
    const chosen = this.#chosen ?? (await this.choose());
    if (Date.now() - this.#chosenAt > choiceLastsMs) void this.choose();
    return !(chosen instanceof ModelError) && nameOf(chosen) !== caller;
  }

  /** For `pcgen doctor`: the connected model as `provider/id#variant`, and why a consultation would fail. */
  async status() {
    const chosen = await this.choose();
    const fault = chosen instanceof ModelError ? chosen : variantFault(chosen);
    return {
      model: chosen instanceof ModelError ? null : withVariant(chosen),
      fault: fault ? { type: fault.type, message: fault.message } : null,
    };
  }
}
