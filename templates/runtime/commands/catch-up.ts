// What `pcgen memory check --fix` asks of the learner's model: triggers for older entries, and which entries contradict each other.

import { Problem } from "../core/base/problem.ts";
import { oneLine } from "../core/base/text.ts";
import { Journal, type ModelName } from "../core/capture/journal.ts";
import type { Connection } from "../core/server/connection.ts";
import { isLearning } from "../core/settings/learning.ts";
import type { HostName } from "../core/settings/settings.ts";
import { hostModelOf } from "../engine/models/models.ts";
import { compare, type Pair } from "../learning/compare.ts";
import { outcomeOf } from "../learning/learn.ts";
import { allowance, type Reader, requestsADay } from "../learning/spending.ts";
import { sitTrial, stepsLeft, trialOf } from "../learning/trial.ts";
import { triggersFor } from "../learning/triggers.ts";
import { openEntries } from "./open-scope.ts";

const promptsLookedAt = 200;

interface Chosen {
  readonly host: HostName;
  readonly model: ModelName;
}

/** The reader of this project's newest prompt, so that its entries go to no provider that is new to it. */
export async function catchUpModel(connection: Connection) {
  const { port, directory } = connection;
  if (!(await isLearning(connection))) return { whyNot: "learning is off, and 'pcgen status' says why" };
  const journal = await Journal.of(port, (await connection.project()).id);
  const ids = (await journal.list()).slice(-promptsLookedAt).map(({ id }) => id);
  const tried = new Set<string>();
  for (const prompt of await journal.readAll(ids.reverse())) {
    const way = JSON.stringify([prompt?.host, prompt?.model]);
    if (!prompt?.mayTeach || tried.has(way)) continue;
    tried.add(way);
    const host = prompt.host as HostName;
    const model = await hostModelOf(host, directory)
      .readerFor(prompt.model)
      .catch(() => undefined);
    const trial = model && (await trialOf(port, host, model));
    if (trial && !trial.fault) return { host, model, trial: stepsLeft(trial), left: (await allowance(port)).left };
  }
  return { whyNot: "no model that you have lately typed to in this project can be asked" };
}

async function asking<T>(
  connection: Connection,
  { host, model }: Chosen,
  work: (reader: Reader) => Promise<T | undefined>,
) {
  const [{ port, directory }, { signal }] = [connection, new AbortController()];
  const again = "What was done so far is kept. Run the same command later.";
  const result = await work({ port, host, model, hostModel: hostModelOf(host, directory), signal }).catch((error) => {
    const outcome = outcomeOf({ connection, signal }, error);
    if ("message" in outcome) throw new Problem(`the model did not answer: ${outcome.message}`, again);
    const isBusy = outcome.kind === "busy";
    throw new Problem(
      isBusy ? "a host is giving this model its trial" : `the day's ${requestsADay} requests are used up`,
      again,
    );
  });
  if (result === undefined) throw new Problem("the model's answer was not the JSON that it was asked for", again);
  return result;
}

export async function catchUpTrial(connection: Connection, chosen: Chosen) {
  const { fault } = await asking(connection, chosen, sitTrial);
  const name = oneLine(chosen.model.id, 100);
  if (fault)
    throw new Problem(`${name} is not used, as ${fault} in its trial`, "'pcgen learn --retry' gives it another.");
}

export const askTriggers = (connection: Connection, { chosen, texts }: { chosen: Chosen; texts: readonly string[] }) =>
  asking(connection, chosen, (reader) => triggersFor(reader, connection.secrets, texts));

export const askRelations = (connection: Connection, { chosen, pairs }: { chosen: Chosen; pairs: readonly Pair[] }) =>
  asking(connection, chosen, (reader) => compare(reader, connection.secrets, pairs));

/** Gives how many were saved. An entry keeps its date, and one that has changed since the check is left alone. */
export async function saveTriggers(
  connection: Connection,
  all: readonly { id: string; revision: number | null; when: string }[],
) {
  const entries = await openEntries(connection);
  let saved = 0;
  for (const { id, revision, when } of all) {
    const entry = await entries.one(id);
    if (entry.isForgotten || (entry.revision ?? null) !== revision) continue;
    if ((await entries.addTriggers(entry, { ...entry, when })).triggers === "added") saved++;
  }
  return saved;
}
