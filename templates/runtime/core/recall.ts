import { type Block, blockOf, fitting } from "./block.ts";
import { type Briefing, fetchBriefing } from "./briefing.ts";
import { Failure } from "./failure.ts";
import type { Access, Link } from "./link.ts";
import { Patience, type Wait } from "./patience.ts";
import { entriesIn, fetchPrepared, verbatimBlock } from "./prepared.ts";
import { merge, noHits } from "./search.ts";
import { Backoff } from "./time.ts";

/** A briefing that fails this often in a row while recall works is taken as it is. */
const maxBriefingTries = 3;

/** What the Server is asked about a subject: no secret, and no more than the contract admits. */
export function queryOf({ secrets, plan }: Link, subject: string): string {
  return secrets.redactEnds(subject, plan.limits.query);
}

/** Asks for the prepared context and searches, both at once. Throws a `Failure` when neither is answered. */
export async function fetchRecall(link: Link, access: Access, query: string, maxBytes: number, wait: Wait) {
  const [prepared, hits] = await Promise.all([
    wait("prepare", fetchPrepared(link, access, query, maxBytes)),
    link.settings.isVerbatim ? undefined : wait("search", link.search.find(access, query)),
  ]);
  const searched = hits instanceof Failure ? undefined : hits;
  if (prepared instanceof Failure && !searched) throw prepared;
  const content = prepared instanceof Failure ? "" : prepared;
  const block = link.settings.isVerbatim
    ? verbatimBlock(content)
    : blockOf(fitting(merge(searched ?? noHits, entriesIn(content)), maxBytes));
  return { block, searched, failure: [prepared, hits].find((answer) => answer instanceof Failure) };
}

/** Asks the Server what it knows, without ever making two turns in a row wait for a hung one. */
export class Recall {
  readonly #link: Link;
  readonly #onAnswer: () => void;
  readonly #backoff = new Backoff();
  readonly #patience: Patience;
  /** While the Server hangs: the newest query, which is tried in the background until it is answered. */
  #stalledOn: string | undefined;
  #probing = false;
  #failedBriefings = 0;

  constructor(link: Link, onAnswer: () => void, hung?: readonly string[]) {
    this.#link = link;
    this.#onAnswer = onAnswer;
    this.#patience = new Patience(hung);
  }

  /** The requests that hung last time. */
  get hung(): string[] {
    return this.#patience.hung;
  }

  get isStalled(): boolean {
    return this.#stalledOn !== undefined;
  }

  /** Undefined when the Server fails. `limit` can only lower the setting. */
  async ask(access: Access, subject: string, deadline: number, limit: number): Promise<Block | undefined> {
    const query = queryOf(this.#link, subject);
    if (!query) return undefined;
    this.#backoff.reset();
    if (!this.isStalled) return this.#attempt(access, query, deadline, limit);
    this.#stalledOn = query;
    void this.#probe();
    return undefined;
  }

  /** Undefined when the Server fails. Recall, which runs beside it, tells the user of an outage. */
  async brief(access: Access, deadline: number): Promise<Briefing | undefined> {
    if (this.isStalled) return undefined;
    const { notices } = this.#link;
    const answer = await fetchBriefing(this.#link, access, this.#waitUntil(deadline)).catch(Failure.from);
    const { block, failure } = answer instanceof Failure ? { block: undefined, failure: answer } : answer;
    if (failure) notices.failed("The briefing", failure);
    if (!failure || (block && failure.isUnsupported)) {
      this.#failedBriefings = 0;
      return block;
    }
    if (notices.lastFailure !== null || ++this.#failedBriefings < maxBriefingTries) {
      return block && { ...block, isPartial: true };
    }
    notices.once(`The briefing is incomplete, as a request for it keeps failing. ${notices.remedy(failure)}`);
    return block ?? blockOf([]);
  }

  stop(): void {
    this.#backoff.stop();
  }

  #waitUntil(deadline: number): Wait {
    return (name, work) => this.#patience.wait(name, deadline, work);
  }

  async #attempt(access: Access, query: string, deadline: number, limit = Infinity): Promise<Block | undefined> {
    const { settings, notices } = this.#link;
    if (settings.maxBytes === undefined) return undefined;
    const maxBytes = Math.min(settings.maxBytes, limit);
    try {
      const { block, failure } = await fetchRecall(this.#link, access, query, maxBytes, this.#waitUntil(deadline));
      this.#stalledOn = undefined;
      this.#backoff.reset();
      notices.answered(failure);
      this.#onAnswer();
      return block;
    } catch (error) {
      const isSlow = this.#patience.hasHung("prepare") || this.#patience.hasHung("search");
      this.#stalledOn = isSlow ? (this.#stalledOn ?? query) : undefined;
      if (isSlow) this.#backoff.schedule(() => void this.#probe());
      notices.lost(Failure.from(error));
      return undefined;
    }
  }

  async #probe(): Promise<void> {
    if (this.#probing) return;
    this.#probing = true;
    const access = await this.#link.open().catch(() => undefined);
    if (access && this.#stalledOn) {
      this.#patience.renew();
      await this.#attempt(access, this.#stalledOn, Date.now() + this.#link.settings.httpBudgetMs);
    }
    this.#probing = false;
  }
}
