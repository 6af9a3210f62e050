// The learner's requests, which all hosts and processes take from one cap. Each is a record, written before it is sent.

import type { Port } from "../core/base/port.ts";
import { recordIn, recordText } from "../core/base/records.ts";
import { inTurn } from "../core/base/turns.ts";
import { type ModelName, stampOf } from "../core/capture/journal.ts";
import { type ErrorType, ModelError } from "../model/error.ts";
import { ask, type HostModel } from "../model/host-model.ts";

export const requestsADay = 30;
export const requestTimeoutMs = 60_000;
const maxAnswerTokens = 1500;
const dayMs = 86_400_000;
const weekMs = 7 * dayMs;
/** After a failure a provider is left alone this long, and twice as long after each further one, up to a day. */
export const firstRestMs = 1_800_000;

/** A model, and the way to it. */
export interface Reader {
  readonly port: Port;
  readonly host: string;
  readonly model: ModelName;
  readonly hostModel: Pick<HostModel, "generate">;
  readonly signal: AbortSignal;
}

export interface Spent {
  readonly at: number;
  readonly host: string;
  readonly model: ModelName;
  /** A conversation's name, "trial", "compare" or "triggers". */
  readonly subject: string;
  /** Undefined while it is under way, and when its process was killed. */
  readonly outcome?: "answered" | "rubbish" | ErrorType;
  readonly inputTokens?: number | undefined;
  readonly outputTokens?: number | undefined;
}

/** The cap has been reached, and nothing was sent. */
export class Capped extends Error {}

const recordsOf = ({ store }: Port) => store.folder("learning-requests");

export const hasFailed = ({ outcome = "aborted" }: Spent) => outcome !== "answered" && outcome !== "aborted";

/** The oldest first. */
export async function lastWeek(port: Port): Promise<Spent[]> {
  const records = recordsOf(port);
  const texts = (await records.keys("", stampOf(Date.now() - weekMs))).map((key) => records.read(key));
  return (await Promise.all(texts)).flatMap((text) => (recordIn(text) as Spent | undefined) ?? []);
}

/** How many requests the last 24 hours have left, and when the next one comes free if none is left. */
export async function allowance(port: Port): Promise<{ left: number; freeAt: number }> {
  const keys = await recordsOf(port).keys("", stampOf(Date.now() - dayMs));
  const left = Math.max(0, requestsADay - keys.length);
  return { left, freeAt: left > 0 ? Date.now() : Number(keys.at(-requestsADay)?.slice(0, 13)) + dayMs };
}

/** The failures of a host's provider since it last answered. */
export function failuresOf(spent: readonly Spent[], host: string, { provider }: ModelName): Spent[] {
  const own = spent.filter((one) => one.host === host && one.model.provider === provider);
  // The learner does without a comparison.
  const isFine = ({ outcome, subject }: Spent) =>
    outcome === "answered" || (outcome === "rubbish" && subject === "compare");
  return own.slice(own.findLastIndex(isFine) + 1).filter(hasFailed);
}

export function restsUntil(failures: readonly Spent[]): number {
  const last = failures.at(-1);
  return last ? last.at + Math.min(firstRestMs * 2 ** (failures.length - 1), dayMs) : 0;
}

/** Makes one request. Gives what `read` makes of the answer, undefined for rubbish. Throws `Capped` or a `ModelError`. */
export async function spend<T>(
  { port, host, model, hostModel, signal }: Reader,
  { subject, system, prompt }: { subject: string; system: string; prompt: string },
  read: (answer: string) => T | undefined,
): Promise<T | undefined> {
  const records = recordsOf(port);
  signal.throwIfAborted();
  const { key, taken } = await inTurn(port, async () => {
    if ((await allowance(port)).left === 0) throw new Capped();
    const taken: Spent = { at: Date.now(), host, model, subject };
    const key = `${stampOf(taken.at)}-${crypto.randomUUID().slice(0, 8)}`;
    await records.write(key, recordText(taken));
    return { key, taken };
  });
  let ended: Partial<Spent> = {};
  try {
    const request = { model, system, prompt, maxTokens: maxAnswerTokens, signal };
    const { text, error, inputTokens, outputTokens } = await ask(hostModel, request, requestTimeoutMs);
    ended = { inputTokens, outputTokens };
    if (error) throw error;
    const result = read(text);
    ended = { ...ended, outcome: result === undefined ? "rubbish" : "answered" };
    return result;
  } catch (thrown) {
    const error = thrown instanceof ModelError ? thrown : new ModelError("api_error", String(thrown));
    ended = { ...ended, outcome: signal.aborted ? "aborted" : error.type };
    throw error;
  } finally {
    await records.write(key, recordText({ ...taken, ...ended }));
    for (const old of await records.keys("")) if (old < stampOf(Date.now() - weekMs)) await records.remove(old);
  }
}
