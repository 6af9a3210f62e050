// When a host reads what was typed to it. Nothing here is on a turn's path.

import type { Memory, Watcher } from "../core/conversation/memory.ts";
import type { HostModel } from "../model/host-model.ts";
import { type Learning, learnFrom, type Outcome } from "./learn.ts";
import { leaseMs } from "./lease.ts";
import { type Reading, readingsOf, typedTo, type Unread, unreadIn } from "./readings.ts";
import { allowance, firstRestMs, requestsADay } from "./spending.ts";

/** A host is busy as it starts, and as a turn ends. */
const settleMs = 1000;
/** A conversation is read at this many unread prompts, or after this pause. Both grow with each of its requests. */
const severalPrompts = [10, 20];
const idleMinutes = [3, 20, 60];
/** Conversations older than this leave half of the cap to the others. So do those of one prompt, as a script's are. */
const backlogAfterMs = 86_400_000;

const stepOf = (steps: readonly number[], requests: number) => steps[Math.min(requests, steps.length - 1)] ?? 0;

const lastTyped = ({ prompts }: Reading) => prompts.at(-1)?.at ?? 0;

function dueAt(unread: Unread): number {
  const { prompts, requests } = unread;
  if (prompts.length >= stepOf(severalPrompts, requests)) return 0;
  return lastTyped(unread) + stepOf(idleMinutes, requests) * 60_000;
}

class Learner implements Watcher {
  readonly #learning: Learning;
  readonly #abort = new AbortController();
  /** What was typed before this has been left by an earlier run. */
  readonly #startedAt: number;
  readonly #settled = new Set<string>();
  /** By the model that was typed to. Finding its reader may start a process, so a dead end is remembered. */
  readonly #closed = new Map<string, { readonly kind: Outcome["kind"]; readonly until: number }>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #working: Promise<void> = Promise.resolve();

  constructor({ connection }: Memory, hostModel: HostModel, startedAt: number) {
    this.#startedAt = startedAt;
    this.#learning = { connection, hostModel, signal: this.#abort.signal };
    this.#lookIn(settleMs);
  }

  onTurnEnd(): void {
    this.#lookIn(settleMs);
  }

  close(): Promise<void> {
    this.#abort.abort();
    clearTimeout(this.#timer);
    return this.#working;
  }

  #lookIn(ms: number): void {
    clearTimeout(this.#timer);
    if (this.#abort.signal.aborted) return;
    const { port } = this.#learning.connection;
    const look = () => this.#look().catch((error) => port.log("warn", `Learning failed: ${error}`));
    this.#timer = setTimeout(() => {
      this.#working = this.#working.then(look);
    }, ms);
  }

  /** After a failure it sets no timer: only the person's next turn or start leads to another look. */
  async #look(): Promise<void> {
    const { connection, signal } = this.#learning;
    const { port, host } = connection;
    if (signal.aborted || !(await connection.open())) return;
    let next = Infinity;
    for (const unread of await unreadIn(port, (await connection.project()).id, host.name, this.#settled)) {
      const due = lastTyped(unread) < this.#startedAt ? 0 : dueAt(unread);
      const kind = due > Date.now() ? undefined : await this.#read(unread);
      if (kind === "capped" || kind === "off" || kind === "away" || kind === "stopped") return;
      if (kind === "busy" || !kind) next = Math.min(next, kind ? Date.now() + leaseMs : due);
      if (kind === "read" || kind === "given up" || kind === "failed trial") this.#settled.add(unread.last);
    }
    if (next < Infinity) this.#lookIn(next - Date.now());
  }

  /** Gives how its last reading ended. One for a provider that is out of reach is passed over. */
  async #read(unread: Unread): Promise<Outcome["kind"]> {
    const { port } = this.#learning.connection;
    const isLesser = lastTyped(unread) < Date.now() - backlogAfterMs || unread.prompts.length + unread.requests === 1;
    for (const reading of readingsOf(unread)) {
      if (isLesser && (await allowance(port)).left <= requestsADay / 2) return "resting";
      const kind = await this.#try(reading);
      if (kind !== "read" && kind !== "no reader") return kind;
    }
    return "read";
  }

  async #try(reading: Reading): Promise<Outcome["kind"]> {
    const way = JSON.stringify(typedTo(reading) ?? {});
    const closed = this.#closed.get(way);
    if (closed && Date.now() < closed.until) return closed.kind;
    const outcome = await learnFrom(this.#learning, reading);
    const { kind } = outcome;
    if ("message" in outcome) this.#learning.connection.port.log("warn", `Learning failed: ${outcome.message}`);
    if (kind === "no reader" || kind === "failed trial" || kind === "failed")
      this.#closed.set(way, { kind, until: Date.now() + firstRestMs });
    return kind;
  }
}

/** Call it once a person is known to be at the host: a one-shot run must not. `Memory.close` stops it. */
export function learnOn(memory: Memory, hostModel: HostModel, hostStartedAt = Date.now()): void {
  if (memory.connection.settings.learn) memory.watcher ??= new Learner(memory, hostModel, hostStartedAt);
}
