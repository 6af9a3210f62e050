// The requests of one briefing. Each can fail alone, and a slow Server is asked only for what is needed.

import { Failure } from "../base/failure.ts";
import type { Json, JsonObject, Lookup, LookupName } from "../base/plan.ts";
import { entryIn, type Page } from "../entries/list.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import type { Wait } from "../server/health.ts";
import { itemsIn, lookUp, stringIn, valueIn } from "../server/lookup.ts";
import type { Rules } from "./briefing-rules.ts";

/** Far more rules than any ceiling holds. */
export const maxPages = 10;

interface Paging<Item> {
  readonly args?: JsonObject;
  /** Whether another page is wanted. */
  readonly goesOn?: (items: readonly Item[], pages: number) => boolean | Promise<boolean>;
  /** The pages from this one on are extras. */
  readonly extraFrom?: number;
}

export class BriefingRequests {
  readonly connection: Connection;
  readonly access: Access;
  /** Of the requests that were needed. */
  readonly failures: Failure[] = [];
  isAnswered = false;
  readonly #wait: Wait;
  readonly #extrasUntil: number;

  constructor(connection: Connection, access: Access, wait: Wait) {
    this.connection = connection;
    this.access = access;
    this.#wait = wait;
    this.#extrasUntil = Date.now() + connection.settings.httpBudgetMs / 2;
  }

  async needed<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    const answer = await this.#wait(name, work());
    this.isAnswered ||= !(answer instanceof Failure);
    if (!(answer instanceof Failure)) return answer;
    this.failures.push(answer);
    return undefined;
  }

  /** What only makes for a better choice. It is not begun late, and not asked for again when it fails. */
  async extra<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    const answer = Date.now() < this.#extrasUntil ? await this.#wait(`more ${name}`, work()) : undefined;
    if (!(answer instanceof Failure)) return answer;
    this.connection.port.log("warn", `A request for the briefing (${name}) failed: ${answer.message}`);
    return undefined;
  }

  /** The pages that came. Undefined when none did. */
  async items<Item>(name: LookupName, read: (item: Json, lookup: Lookup) => Item, paging: Paging<Item> = {}) {
    const { args, goesOn = () => true, extraFrom = Infinity } = paging;
    const [lookup, items] = [this.connection.plan.lookups[name], [] as Item[]];
    if (!lookup) return undefined;
    const takesCursor = lookup.fields.some(({ arg }) => arg === "cursor");
    for (let [pages, cursor] = [1, ""]; ; pages++) {
      const data = await this[pages < extraFrom ? "needed" : "extra"](name, async () => {
        const data = await lookUp(this.access, lookup, { ...args, ...(cursor && { cursor }) });
        return { data, items: itemsIn(data, lookup).map((item) => read(item, lookup)) };
      });
      if (!data) return pages > 1 ? { items, isAll: false } : undefined;
      items.push(...data.items);
      cursor = stringIn(data.data, lookup, "more") ?? "";
      if (!cursor || !takesCursor || pages === maxPages || !(await goesOn(items, pages)))
        return { items, isAll: !valueIn(data.data, lookup, "more") };
    }
  }

  async list(name: LookupName, paging?: Paging<unknown>): Promise<Page | undefined> {
    const listed = await this.items(name, entryIn, paging);
    return listed && { entries: listed.items, isAll: listed.isAll };
  }

  /** An older Server filters by no kind, and lists all entries at once. */
  async constraints(): Promise<Rules["constraints"]> {
    const page = await this.list(this.connection.plan.lookups.constraints ? "constraints" : "entries");
    return page?.entries.filter(({ kind }) => kind === "constraint") ?? [];
  }

  async rules(hasConstraints = true): Promise<Rules> {
    const [pinned, constraints] = await Promise.all([this.list("pinned"), hasConstraints ? this.constraints() : []]);
    return { pinned: pinned?.entries ?? [], constraints };
  }
}
