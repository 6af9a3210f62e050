import { Failure } from "../base/failure.ts";
import { within } from "../base/time.ts";

/** A failure that takes this long is not waited for again. A quick one costs the next turn nothing. */
const slowFailureMs = 500;
/** What a request that hung last time is given, which is enough if it has recovered. */
const briefWaitMs = 200;

/** Gives a request's result or its failure, and never throws. */
export type Wait = <T>(name: string, work: Promise<T>) => Promise<T | Failure>;

/** For work that no turn waits for. */
export const waitFully: Wait = (_, work) => work.catch(Failure.from);

/** Keeps two turns in a row from waiting for the same hung request. */
export class Patience {
  readonly #hung: Set<string>;

  constructor(hung: readonly string[] = []) {
    this.#hung = new Set(hung);
  }

  get hung(): string[] {
    return [...this.#hung];
  }

  hasHung(name: string): boolean {
    return this.#hung.has(name);
  }

  /** The work's result by the deadline, or why there is none. Work that hung last time is awaited only briefly. */
  wait<T>(name: string, deadline: number, work: Promise<T>): Promise<T | Failure> {
    const [started, hadHung] = [Date.now(), this.hasHung(name)];
    const outcome = within(
      deadline - started,
      work.then((value) => ({ value })),
    )
      .then((done) => (done ? done.value : new Failure("timeout")), Failure.from)
      .then((result) => {
        const isSlow =
          result instanceof Failure && (result.kind === "timeout" || Date.now() - started >= slowFailureMs);
        if (isSlow) this.#hung.add(name);
        else this.#hung.delete(name);
        return result;
      });
    if (!hadHung) return outcome;
    const boxed = outcome.then((result) => ({ result }));
    return within(briefWaitMs, boxed).then((done) => (done ? done.result : new Failure("timeout")));
  }

  /** Waits for all work again. */
  renew(): void {
    this.#hung.clear();
  }
}
