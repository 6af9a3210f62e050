/** The result of `work`, or undefined once `ms` have passed. The work goes on. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

const pausesMs = [1000, 2000, 4000, 8000, 15_000, 30_000, 30_000, 30_000, 60_000, 60_000, 60_000];

/** Runs an action again after ever longer pauses. It gives up after five minutes, so an idle host falls silent. */
export class Backoff {
  #attempts = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stopped = false;

  schedule(action: () => void): void {
    clearTimeout(this.#timer);
    const pause = pausesMs[this.#attempts++];
    if (pause !== undefined && !this.#stopped) this.#timer = setTimeout(action, pause);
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
