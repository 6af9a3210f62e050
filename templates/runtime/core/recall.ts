import { Failure } from "./failure.ts";
import type { Access, Link } from "./link.ts";
import { readPrepared } from "./prepared.ts";
import { Backoff, within } from "./time.ts";

/** A failure that takes this long is not waited for again. A quick one costs the next turn nothing. */
const slowFailureMs = 500;

/** What the Server is asked about a subject: no secret, and no more than the contract admits. */
export function queryOf({ secrets, plan }: Link, subject: string): string {
  return secrets.redactEnds(subject, plan.limits.query);
}

/** The prepared content, or "" when there is none. Throws a `Failure`. */
export async function fetchRecall({ plan }: Link, access: Access, query: string, maxBytes: number): Promise<string> {
  const reply = await access.inScope((scope) =>
    access.client.send(plan.routes.recall, { body: { scope_id: scope, query, max_bytes: maxBytes } }),
  );
  return readPrepared(reply.data, maxBytes);
}

/** Asks the Server what it knows on a subject, without ever making two turns in a row wait for a hung one. */
export class Recall {
  readonly #link: Link;
  readonly #onAnswer: () => void;
  readonly #backoff = new Backoff();
  /** While the Server hangs: the newest query, which is tried in the background until it is answered. */
  #stalledOn: string | undefined;
  #probing = false;

  constructor(link: Link, onAnswer: () => void) {
    this.#link = link;
    this.#onAnswer = onAnswer;
  }

  get isStalled(): boolean {
    return this.#stalledOn !== undefined;
  }

  /** The prepared content, or "" when there is none or the Server fails. `limit` can only lower the setting. */
  async ask(access: Access, subject: string, budgetMs: number, limit: number): Promise<string> {
    const query = queryOf(this.#link, subject);
    if (!query) return "";
    this.#backoff.reset();
    if (!this.isStalled) return this.#attempt(access, query, budgetMs, limit);
    this.#stalledOn = query;
    void this.#probe();
    return "";
  }

  stop(): void {
    this.#backoff.stop();
  }

  async #attempt(access: Access, query: string, budgetMs: number, limit = Infinity): Promise<string> {
    const { settings, notices } = this.#link;
    if (settings.maxBytes === undefined) return "";
    const maxBytes = Math.min(settings.maxBytes, limit);
    const started = Date.now();
    try {
      const content = await within(budgetMs, fetchRecall(this.#link, access, query, maxBytes));
      if (content === undefined) throw new Failure("timeout");
      this.#stalledOn = undefined;
      this.#backoff.reset();
      notices.back();
      this.#onAnswer();
      return content;
    } catch (error) {
      const failure = Failure.from(error);
      const slow = failure.kind === "timeout" || Date.now() - started >= slowFailureMs;
      this.#stalledOn = slow ? (this.#stalledOn ?? query) : undefined;
      if (slow) this.#backoff.schedule(() => void this.#probe());
      notices.lost(failure);
      return "";
    }
  }

  async #probe(): Promise<void> {
    if (this.#probing) return;
    this.#probing = true;
    const access = await this.#link.open().catch(() => undefined);
    if (access && this.#stalledOn) await this.#attempt(access, this.#stalledOn, this.#link.settings.httpBudgetMs);
    this.#probing = false;
  }
}
