// How the Server has been doing: what fails, what hangs and what it lacks. It decides when the user is told of that.

import { Failure } from "../base/failure.ts";
import { within } from "../base/time.ts";
import type { Notices } from "./notices.ts";

/** A failure that takes this share of a request's time limit is not waited for again. A quick one costs the next turn little. */
const slowFailureShare = 1 / 6;
/** What a request that hung last time is given, which is enough if it has recovered. */
const briefWaitMs = 200;
/** How long a request is left alone after it failed. The Server may gain an embedder, or a proxy may have erred. */
const restMs = 300_000;

/** Gives a request's result or its failure, and never throws. */
export type Wait = <T>(request: string, work: Promise<T>) => Promise<T | Failure>;

/** For work that no turn waits for. */
export const waitFully: Wait = (_, work) => work.catch(Failure.from);

export class Health {
  readonly #notices: Notices;
  readonly #slowFailureMs: number;
  /** These three go by a request's name. */
  readonly #hung = new Set<string>();
  readonly #restsUntil = new Map<string, number>();
  readonly #failuresInRow = new Map<string, number>();
  /** The remedies given since recall last worked. */
  readonly #remedies: string[] = [];
  /** The Server's code, or our own word, for why recall last failed. Null once it works. */
  lastFailure: string | null = null;

  constructor(notices: Notices, requestTimeoutMs: number) {
    this.#slowFailureMs = requestTimeoutMs * slowFailureShare;
    this.#notices = notices;
  }

  /** Whether the last recall got an answer, which tells an empty result from a failed one. */
  get isAnswering(): boolean {
    return this.lastFailure === null;
  }

  /** Recall has been answered, and has not failed since. */
  get isKnownWell(): boolean {
    return this.isAnswering && this.#failuresInRow.has("recall") && this.#remedies.length === 0;
  }

  hasHung(request: string): boolean {
    return this.#hung.has(request);
  }

  setHung(request: string, isHung: boolean): void {
    if (isHung) this.#hung.add(request);
    else this.#hung.delete(request);
  }

  forgetHangs(): void {
    this.#hung.clear();
  }

  /** Waits until the deadline, but only briefly for a request that hung last time, so that no two turns wait for it. */
  waitUntil(deadline: number): Wait {
    return async (request, work) => {
      const [started, hadHung] = [Date.now(), this.hasHung(request)];
      const waitFor = async <T>(ms: number, result: Promise<T>) =>
        (await within(ms, Promise.all([result]))) ?? ([new Failure("timeout")] as const);
      const outcome = waitFor(deadline - started, work.catch(Failure.from)).then(([result]) => {
        const isSlow = (failure: Failure) => failure.kind === "timeout" || Date.now() - started >= this.#slowFailureMs;
        this.setHung(request, result instanceof Failure && isSlow(result));
        return result;
      });
      return hadHung ? (await waitFor(briefWaitMs, outcome))[0] : outcome;
    };
  }

  isResting(request: string): boolean {
    return Date.now() < (this.#restsUntil.get(request) ?? 0);
  }

  rest(request: string): void {
    this.#restsUntil.set(request, Date.now() + restMs);
  }

  /** Counts an outcome, and gives how many failures have come in a row. */
  count(request: string, hasFailed: boolean): number {
    const failures = hasFailed ? (this.#failuresInRow.get(request) ?? 0) + 1 : 0;
    this.#failuresInRow.set(request, failures);
    return failures;
  }

  /** Recall got no answer. Each remedy is told once in an outage. */
  lost(failure: Failure): void {
    const [notices, remedies] = [this.#notices, this.#remedies];
    notices.failed("Recall", failure);
    this.lastFailure = failure.kind === "refused" && failure.answer?.status === 401 ? "unauthorized" : failure.code;
    // A Server that is being restarted may come back with other abilities.
    if (failure.kind === "unreachable") this.#restsUntil.clear();
    const remedy = notices.remedy(failure);
    if (failure.kind === "unknown_route" || remedies.includes(remedy)) return;
    const state = remedies.push(remedy) > 1 ? "There is still no memory" : "Working without memory";
    notices.tell("warn", `${state} from ${notices.server} (${failure.message}). ${remedy}`);
  }

  /** Recall was answered. With a `failure`, one of its two requests was not, which is told once it has happened twice. */
  answered(failure: Failure | undefined): void {
    const notices = this.#notices;
    if (failure) notices.failed("A part of recall", failure);
    if (this.count("recall", failure !== undefined) > 1 && failure) {
      const message = `Recall finds less, as one of its requests fails (${failure.message}). ${notices.remedy(failure)}`;
      notices.once(message, "partial recall");
    }
    if (this.#remedies.splice(0).length > 0) notices.tell("info", "The Server is back, and so is memory.");
    this.lastFailure = null;
  }
}
