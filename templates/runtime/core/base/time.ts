const graceMs = 100;

/**
 * Calls `expire` after `ms`, unless the returned function is called first. A host that is starting can block its
 * event loop for seconds. The timer then comes late, yet before an answer that was in time, which gets a moment more.
 */
export function timeLimit(ms: number, expire: () => void): () => void {
  const due = Date.now() + ms;
  let timer = setTimeout(() => {
    if (Date.now() - due > graceMs) timer = setTimeout(expire, graceMs);
    else expire();
  }, ms);
  return () => clearTimeout(timer);
}

/** Work that no turn waits for starts this long after recall's answer, so that the model's request goes first. */
export const afterRecallMs = 50;

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The result of `work`, or undefined once `ms` have passed. The work goes on. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const lift = timeLimit(ms, () => resolve(undefined));
    work.finally(lift).then(resolve, reject);
  });
}

const pausesMs = [1000, 2000, 4000, 8000, 15_000, 30_000, 30_000, 30_000, 60_000, 60_000, 60_000];

/** Runs an action again after ever longer pauses. It gives up after five minutes, so an idle host falls silent. */
export class Backoff {
  #attempts = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stopped = false;

  schedule(action: () => void): void {
    clearTimeout(this.#timer);
    const ms = pausesMs[this.#attempts++];
    if (ms !== undefined && !this.#stopped) this.#timer = setTimeout(action, ms);
  }

  /** Starts the pauses anew, with one of this length before them. */
  restart(ms: number, action: () => void): void {
    this.reset();
    if (!this.#stopped) this.#timer = setTimeout(action, ms);
  }

  reset(): void {
    clearTimeout(this.#timer);
    this.#attempts = 0;
  }

  stop(): void {
    this.reset();
    this.#stopped = true;
  }
}
