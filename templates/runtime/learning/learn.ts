// One reading, from the typed words to the lessons that wait. The learner and `pcgen learn` share it.

import { Failure } from "../core/base/failure.ts";
import { oneLine } from "../core/base/text.ts";
import { Entries } from "../core/entries/entries.ts";
import { digestOfPrompt, lessonsOf } from "../core/lessons/lessons.ts";
import type { Connection } from "../core/server/connection.ts";
import { ScopeRequests } from "../core/server/scope-requests.ts";
import { isLearning } from "../core/settings/learning.ts";
import { ModelError } from "../model/error.ts";
import type { HostModel } from "../model/host-model.ts";
import { checked } from "./checks.ts";
import { Busy, leased } from "./lease.ts";
import { ownWords } from "./own-words.ts";
import { place, relate } from "./placing.ts";
import { Marks, type Reading, typedTo } from "./readings.ts";
import { instruction, layOut } from "./request.ts";
import { Capped, failuresOf, hasFailed, lastWeek, type Reader, restsUntil, spend } from "./spending.ts";
import { sitTrial } from "./trial.ts";

/** A conversation that fails this often in a week may be what the provider refuses. Only a command tries it again. */
const maxFailuresOfOne = 2;

export type Outcome =
  /** `repeated` counts the waiting lessons that were said again. */
  | { readonly kind: "read"; readonly added: number; readonly repeated: number }
  /** Nothing was read. "busy": another process is at it. "resting", "given up": failures are too recent, or too many. "off": learning or memory is. */
  | { readonly kind: "capped" | "busy" | "resting" | "given up" | "off" | "no reader" | "stopped" }
  /** "away": the Server, which the checks need. The message is safe to show. */
  | { readonly kind: "failed trial" | "failed" | "away"; readonly message: string };

export interface Learning {
  readonly connection: Connection;
  readonly hostModel: HostModel;
  readonly signal: AbortSignal;
  /** The person has asked for it, so a provider is tried even if it has just failed. */
  readonly isAsked?: boolean;
}

/** Why a piece of work has not been done. A fault of the store is thrown on. */
export function outcomeOf({ connection, signal }: Omit<Learning, "hostModel">, error: unknown): Outcome {
  if (signal.aborted) return { kind: "stopped" };
  if (error instanceof Capped || error instanceof Busy) return { kind: error instanceof Capped ? "capped" : "busy" };
  if (!(error instanceof ModelError || error instanceof Failure)) throw error;
  // A provider's message can quote the key that it refused.
  const message = oneLine(connection.secrets.redact(error.message), 300);
  return { kind: error instanceof Failure ? "away" : "failed", message };
}

/** `reading` is one of `readingsOf`. It takes a request, the trial's before it, and one more for a lesson near a known one. */
export async function learnFrom(learning: Learning, reading: Reading): Promise<Outcome> {
  const { connection, hostModel, signal, isAsked } = learning;
  const [{ port }, { host, conversation }] = [connection, reading];
  try {
    const access = (await isLearning(connection)) ? await connection.open() : undefined;
    if (!access) return { kind: "off" };
    const [spent, target] = [isAsked ? [] : await lastWeek(port), typedTo(reading)];
    const failed = spent.filter((one) => one.subject === conversation && hasFailed(one));
    if (failed.length >= maxFailuresOfOne) return { kind: "given up" };
    if (target && Date.now() < restsUntil(failuresOf(spent, host, target))) return { kind: "resting" };
    const model = await hostModel.readerFor(target);
    if (!model) return { kind: "no reader" };
    // Without the Server a repeat cannot be told, so nothing is paid for until it answers.
    const entries = new Entries(new ScopeRequests(connection, access));
    await entries.near({ text: "lesson" });
    const reader = { port, host, model, hostModel, signal };
    const { fault } = await sitTrial(reader);
    if (fault)
      return { kind: "failed trial", message: `${oneLine(model.id, 100)} is not used, as ${fault} in its trial.` };
    return await leased(port, conversation, () => read(reader, entries, reading));
  } catch (error) {
    return outcomeOf(learning, error);
  }
}

async function read(reader: Reader, entries: Entries, given: Reading): Promise<Outcome> {
  const { connection } = entries.requests;
  const [{ port, secrets }, { host, conversation, isOld = false }] = [connection, given];
  const nothing = { kind: "read", added: 0, repeated: 0 } as const;
  // Another process may have read them since they were listed.
  const prompts = await (await Marks.load(port)).unreadOf(conversation, given.prompts);
  if (prompts.length === 0 || !(await given.isStillHeld())) return nothing;
  if (!(await isLearning(connection)) || !(await connection.open())) return { kind: "off" };
  const lessons = await lessonsOf(connection);
  const known = await lessons.shelf();

  const words = prompts.map(({ text }) => ownWords(secrets.redact(text)));
  const request = { subject: conversation, system: instruction, prompt: layOut(words) };
  const answer = await spend(reader, request, (text) => checked(text, words, secrets));
  if (!answer) return { kind: "failed", message: "The model's answer was not the JSON that it was asked for." };
  const placed = await relate(reader, entries, known, answer.drafts);

  const fates = await lessons.change(async (shelf) => {
    // An erase takes from the journal first, and then waits for its turn at the lessons.
    if (!(await given.isStillHeld())) return undefined;
    return placed.map((one) => {
      const { at = 0, text = "" } = prompts[one.draft.prompt] ?? {};
      return place(shelf, one, { at, quote: one.draft.quote, host, conversation, prompt: digestOfPrompt(text) }, isOld);
    });
  });
  if (!fates) return nothing;
  // After the lessons, so that a kill between the two loses none. Reading them again counts no saying twice.
  await Marks.add(port, { ...given, prompts });
  const count = (fate: string) => fates.filter((one) => one === fate).length;
  return { kind: "read", added: count("added"), repeated: count("repeated") };
}
