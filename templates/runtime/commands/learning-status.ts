// What `pcgen status` says of the learner. It is all on this machine.

import type { Connection } from "../core/server/connection.ts";
import { allowance, failuresOf, lastWeek, restsUntil, type Spent } from "../learning/spending.ts";
import { failedTrials } from "../learning/trial.ts";

/** One failure is no news. */
const minFailures = 2;

function failingProviders(spent: readonly Spent[]) {
  const newest = new Map(spent.map((one) => [JSON.stringify([one.host, one.model.provider]), one]));
  return [...newest.values()].flatMap(({ host, model }) => {
    const failures = failuresOf(spent, host, model);
    if (failures.length < minFailures) return [];
    const until = restsUntil(failures);
    const rest = until > Date.now() ? new Date(until) : undefined;
    const error = failures.at(-1)?.outcome;
    return { host, provider: model.provider, failures: failures.length, error, rests_until: rest };
  });
}

/** Empty when this host learns. */
export const learningOffBy = async ({ settings }: Connection) => settings.learningOffBy ?? "";

/** Of all hosts and projects, as the cap is. */
export async function learningUsage({ port }: Connection) {
  const [spent, { left, freeAt }, failed] = await Promise.all([lastWeek(port), allowance(port), failedTrials(port)]);
  const total = (name: "inputTokens" | "outputTokens") => spent.reduce((sum, one) => sum + (one[name] ?? 0), 0);
  return {
    requests: spent.length,
    requests_without_tokens: spent.filter(({ inputTokens }) => inputTokens === undefined).length,
    input_tokens: total("inputTokens"),
    output_tokens: total("outputTokens"),
    capped_until: left === 0 ? new Date(freeAt) : undefined,
    failed_trials: failed.map(({ host, model, fault }) => ({ host, provider: model.provider, model: model.id, fault })),
    failing_providers: failingProviders(spent),
  };
}
