// The search that runs beside the Server's prepared context, which passes over most entries that bear on a prompt.

import { Failure } from "../base/failure.ts";
import { keepEnds } from "../base/text.ts";
import { distinct, type Entry, isOwnMemory } from "../entries/entry.ts";
import { entryIn } from "../entries/list.ts";
import type { Access, Connection } from "../server/connection.ts";
import { itemsIn, lookUp, valueIn } from "../server/lookup.ts";
import { entriesIn, fetchPrepared } from "./prepared.ts";
import { shortQuery, wideQuery } from "./query.ts";

/** A hit is close when it has this share of the best score. No fixed score would do, as all are low in a small Memory. */
const closeShare = 0.45;
const maxCloseHits = 6;
const maxOwnEntries = 8;
/** How much of the prompt a hybrid query has in the user's own words, since a list of word forms embeds badly. */
const proseLength = 600;
/** How long a method is left alone after it failed. The Server's embedder may be away, or a proxy may have erred. */
const restMs = 300_000;

type Method = "hybridSearch" | "wordSearch";

export interface Hits {
  /** In the Server's order. */
  readonly all: readonly Entry[];
  /** Those that are worth giving unasked. */
  readonly close: readonly Entry[];
}

export const noHits: Hits = { all: [], close: [] };

/** One project's searches, which learn the best method that the Server has. */
export class Search {
  readonly #connection: Connection;
  /** Until when each method is left alone. */
  rests: { [method in Method]?: number } = {};

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Undefined when the prompt has no word to search for. It must hold no secret. Throws a `Failure`. */
  async find(access: Access, prompt: string): Promise<Hits | undefined> {
    const words = wideQuery(prompt);
    if (!words) return undefined;
    const prose = keepEnds(prompt, proseLength);
    const byMeaning = await this.#try(access, "hybridSearch", `${prose}\n${words}`).catch(Failure.from);
    if (byMeaning && !(byMeaning instanceof Failure)) return byMeaning;
    if (byMeaning?.kind === "timeout") {
      this.rests.hybridSearch = Date.now() + restMs;
      throw byMeaning;
    }
    const hits = (await this.#try(access, "wordSearch", words)) ?? (await this.#prepareAgain(access, prompt));
    // Only now is it known that the fault lay with the method, and not with the whole Server.
    if (byMeaning) this.rests.hybridSearch = Date.now() + restMs;
    return hits;
  }

  /** Undefined when the Server lacks the method. */
  async #try(access: Access, method: Method, query: string): Promise<Hits | undefined> {
    const lookup = this.#connection.plan.lookups[method];
    if (!lookup || Date.now() < (this.rests[method] ?? 0)) return undefined;
    try {
      const reply = await lookUp(access, lookup, { query: keepEnds(query, this.#connection.plan.limits.query) });
      const items = itemsIn(reply, lookup);
      const all = items.map((item) => entryIn(item, lookup));
      const scores = items.map((item) => Math.abs(Number(valueIn(item, lookup, "score") ?? 1)));
      const close = all.filter((_, i) => !((scores[i] ?? 0) < closeShare * (scores[0] ?? 0)));
      return { all, close: distinct(close).slice(0, maxCloseHits) };
    } catch (error) {
      const { isUnsupported, kind } = Failure.from(error);
      if (!isUnsupported) throw error;
      const lacksEmbeddings = kind === "refused" && method === "hybridSearch";
      this.rests[method] = lacksEmbeddings ? Number.MAX_SAFE_INTEGER : Date.now() + restMs;
      return undefined;
    }
  }

  async #prepareAgain(access: Access, prompt: string): Promise<Hits> {
    const { plan, settings } = this.#connection;
    const query = keepEnds(shortQuery(prompt), plan.limits.query);
    const all = entriesIn(await fetchPrepared(this.#connection, access, query, settings.maxBytes ?? 0));
    return { all, close: distinct(all).slice(0, maxCloseHits) };
  }
}

/** The project's own Memory from both answers in turn, and then what only the prepared context can give. */
export function merge({ all, close }: Hits, prepared: readonly Entry[]): Entry[] {
  // The prepared context names no kind, and cuts a text to its budget.
  const own = prepared.filter(isOwnMemory).map((entry) => all.find(({ id }) => id === entry.id) ?? entry);
  const inTurn = Array.from({ length: Math.max(close.length, own.length) }, (_, i) => [close[i], own[i]]);
  const first = distinct(inTurn.flat().filter((entry) => entry !== undefined)).slice(0, maxOwnEntries);
  return distinct([...first, ...prepared.filter((entry) => !isOwnMemory(entry))]);
}
