import type { Limits } from "../core/base/advisor-rules.ts";

export interface Counts {
  readonly inTurn: number;
  readonly inSession: number;
}

/** Starts every result that is not advice, so that a transcript tells the two apart. */
export const notAsked = "The advisor was not asked";

/** Sessions whose counts are kept. The one that consulted longest ago is forgotten first. */
const maxSessions = 1000;

/** Counts consultations against the policy's caps. */
export class Caps {
  readonly #rules: Limits;
  readonly #sessions = new Map<string, Counts & { readonly turn: string }>();

  constructor(rules: Limits) {
    this.#rules = rules;
  }

  /**
   * Counts one call, or gives the notice that refuses it. It does not wait, so calls made together cannot
   * all slip under a cap. `recorded` is what the host's own records show, which outlasts this process.
   */
  take(session: string, turn: string, recorded: Counts): string | undefined {
    const known = this.#sessions.get(session);
    const inTurn = Math.max(known?.turn === turn ? known.inTurn : 0, recorded.inTurn);
    const inSession = Math.max(known?.inSession ?? 0, recorded.inSession);
    const { maxCallsPerTurn, maxCallsPerSession } = this.#rules;
    if (maxCallsPerSession > 0 && inSession >= maxCallsPerSession) return refusal(maxCallsPerSession, "session");
    if (maxCallsPerTurn > 0 && inTurn >= maxCallsPerTurn) return refusal(maxCallsPerTurn, "turn");
    this.#sessions.delete(session);
    this.#sessions.set(session, { turn, inTurn: inTurn + 1, inSession: inSession + 1 });
    const [oldest] = this.#sessions.keys();
    if (oldest !== undefined && this.#sessions.size > maxSessions) this.#sessions.delete(oldest);
    return undefined;
  }
}

function refusal(cap: number, span: string): string {
  const calls = cap === 1 ? "1 call" : `${cap} calls`;
  return `${notAsked}: the limit of ${calls} a ${span} is reached. Go on with the advice that you have, or ask the user.`;
}
