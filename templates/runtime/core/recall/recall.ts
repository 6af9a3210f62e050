import { Failure } from "../base/failure.ts";
import { Backoff } from "../base/time.ts";
import { currentPreferences } from "../preferences/preferences.ts";
import { withoutPreferences } from "../preferences/repeats.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import type { Wait } from "../server/health.ts";
import { type Block, blockOf } from "./block.ts";
import { type Briefing, fetchBriefing } from "./briefing.ts";
import { fetchRecall, queryOf } from "./find.ts";
import { isFollowUp, type Query } from "./query.ts";

/** A briefing that fails this often in a row while recall works is taken as it is. */
const maxBriefingTries = 3;
const recallRequests = ["prepare", "search"];

/** Asks the Server what it knows, without ever making two turns in a row wait for a hung one. */
export class Recall {
  readonly #connection: Connection;
  readonly #onAnswer: () => void;
  readonly #backoff = new Backoff();
  /** While the Server hangs: the newest query, which is tried in the background until it is answered. */
  #stalledOn: Query | undefined;
  #probing = false;

  constructor(connection: Connection, onAnswer: () => void) {
    this.#connection = connection;
    this.#onAnswer = onAnswer;
  }

  get isStalled(): boolean {
    return this.#stalledOn !== undefined;
  }

  /** What the Server knows on a subject, within the time budget of a turn that began at `since`. */
  async ask(subject: string, since = Date.now(), maxBytes = Infinity): Promise<Block | undefined> {
    const { health, settings } = this.#connection;
    const preferences = (await currentPreferences(this.#connection)) ?? [];
    const query = await queryOf(this.#connection, withoutPreferences(preferences, subject));
    if (health.isKnownWell && isFollowUp(query) && !settings.isVerbatim) return undefined;
    const turn = query.prompt && (await this.#open(since));
    if (!turn) return undefined;
    this.#backoff.reset();
    if (!this.isStalled) return this.#attempt(...turn, query, maxBytes);
    this.#stalledOn = query;
    void this.#probe();
    return undefined;
  }

  /** It may be an empty block. Undefined when the Server fails: recall, which runs beside it, tells the user of that. */
  async brief(since: number): Promise<Briefing | undefined> {
    const { notices, health, settings } = this.#connection;
    if (settings.briefBytes === 0) return blockOf([]);
    const turn = !this.isStalled && (await this.#open(since));
    if (!turn) return undefined;
    const answer = await fetchBriefing(this.#connection, ...turn).catch(Failure.from);
    const { block, failure } = answer instanceof Failure ? { block: undefined, failure: answer } : answer;
    if (failure) notices.failed("The briefing", failure);
    if (!failure || (block && failure.isUnsupported)) {
      health.count("briefing", false);
      return block;
    }
    if (!health.isAnswering || health.count("briefing", true) < maxBriefingTries) {
      return block && { ...block, isPartial: true };
    }
    notices.once(`The briefing is incomplete, as a request for it keeps failing. ${notices.remedy(failure)}`);
    return block ?? blockOf([]);
  }

  stop(): void {
    this.#backoff.stop();
  }

  /** Undefined while memory is off, and once the turn's time is up. */
  async #open(since: number): Promise<[Access, Wait] | undefined> {
    const { settings, health } = this.#connection;
    const deadline = since + settings.httpBudgetMs;
    const access = deadline > Date.now() && (await this.#connection.open().catch(() => undefined));
    return access ? [access, health.waitUntil(deadline)] : undefined;
  }

  async #attempt(access: Access, wait: Wait, query: Query, limit = Infinity): Promise<Block | undefined> {
    const { settings, health } = this.#connection;
    if (settings.maxBytes === undefined) return undefined;
    const maxBytes = Math.min(settings.maxBytes, limit);
    try {
      const { block, failure } = await fetchRecall(this.#connection, access, query, maxBytes, wait);
      this.#stalledOn = undefined;
      this.#backoff.reset();
      health.answered(failure);
      this.#onAnswer();
      return block.text ? block : undefined;
    } catch (error) {
      const isSlow = recallRequests.some((request) => health.hasHung(request));
      this.#stalledOn = isSlow ? (this.#stalledOn ?? query) : undefined;
      if (isSlow) this.#backoff.schedule(() => void this.#probe());
      health.lost(Failure.from(error));
      return undefined;
    }
  }

  async #probe(): Promise<void> {
    if (this.#probing) return;
    this.#probing = true;
    const turn = await this.#open(Date.now());
    if (turn && this.#stalledOn) {
      this.#connection.health.forgetHangs();
      await this.#attempt(...turn, this.#stalledOn);
    }
    this.#probing = false;
  }
}
