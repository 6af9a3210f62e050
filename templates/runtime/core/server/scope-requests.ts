// The policy's requests to one Scope, for a person: whole lists, and errors that say what the Server lacks.

import { Failure } from "../base/failure.ts";
import type { Json, JsonObject, Lookup, LookupName } from "../base/plan.ts";
import { Problem } from "../base/problem.ts";
import { pause } from "../base/time.ts";
import type { Access, Reply } from "./client.ts";
import type { Connection } from "./connection.ts";
import { exchange, itemsIn, stringIn, valueIn } from "./lookup.ts";

/** What a Server cannot do without each request. */
const purposes: { readonly [name in LookupName]?: string } = {
  allEntries: "list entries",
  add: "save an entry",
  edit: "change an entry",
  forget: "forget an entry",
  restore: "restore an entry",
  tags: "pin entries",
  setTags: "pin entries",
  sources: "list the prompts that it holds",
  handoff: "keep Handoffs",
  closeHandoff: "close a Handoff",
  candidates: "list Candidates",
  approve: "approve a Candidate",
  reject: "reject a Candidate",
};

const [maxPage, readAtOnce] = [100, 20];

interface Page {
  readonly items: readonly Json[];
  /** The limit with which it fitted a reply. */
  readonly limit: number;
  /** The next page's cursor. */
  readonly next?: string;
}

export class ScopeRequests {
  readonly connection: Connection;
  /** Undefined while the project has no Scope. Every list is then empty. */
  readonly access: Access | undefined;

  constructor(connection: Connection, access: Access | undefined) {
    this.connection = connection;
    this.access = access;
  }

  /** Empty while the project has no Scope. */
  async scopeId(): Promise<string> {
    return (await this.access?.inScope(async (id) => id)) ?? "";
  }

  /** Throws when the installed plan has no such request. */
  lookup(name: LookupName): Lookup {
    const lookup = this.connection.plan.lookups[name];
    if (lookup) return lookup;
    throw new Problem(
      `the Server's API ${this.connection.plan.contractVersion}, under this policy, cannot ${purposes[name]}`,
      "Upgrade the Server, and run 'pcgen setup HOST --from-server'.",
    );
  }

  async send(name: LookupName, args?: JsonObject): Promise<Reply> {
    const lookup = this.lookup(name);
    if (!this.access) throw new Failure("no_project");
    return exchange(this.access, lookup, args).catch((error) => {
      if (!(error instanceof Failure) || error.kind !== "unknown_route") throw error;
      const cause = `${this.connection.settings.server?.base} has no ${lookup.method} ${lookup.path}, with which to ${purposes[name] ?? "answer"}`;
      throw new Problem(cause, "If it is of another release, 'pcgen setup HOST --from-server' fits pcgen to it.");
    });
  }

  /**
   * Reads each item of every page, or throws. Where the request takes a limit, that is lowered until a page fits a reply.
   */
  async eachItem(name: LookupName, read: (item: Json, lookup: Lookup) => void): Promise<void> {
    const lookup = this.lookup(name);
    for (let page = this.access && (await this.#page(name, "", maxPage)); page; ) {
      // The Server makes the next page while this one is read.
      const coming = page.next ? this.#page(name, page.next, Math.min(maxPage, 2 * page.limit)) : undefined;
      coming?.catch(() => {});
      for (const [at, item] of page.items.entries()) {
        // Its request leaves only while this waits, on a personal Server in two steps.
        if (coming && at % readAtOnce === 0) await pause(0);
        read(item, lookup);
      }
      page = await coming;
    }
  }

  async #page(name: LookupName, cursor: string, limit: number): Promise<Page> {
    const lookup = this.lookup(name);
    const takes = (arg: string) => lookup.fields.some((field) => field.arg === arg);
    const reply = await this.send(name, { limit, ...(cursor && { cursor }) }).catch((error) => {
      if (Failure.from(error).kind !== "oversized" || !takes("limit") || limit === 1) throw error;
    });
    if (!reply) return this.#page(name, cursor, Math.ceil(limit / 4));
    const [items, next] = [itemsIn(reply.data, lookup), stringIn(reply.data, lookup, "more")];
    if (!valueIn(reply.data, lookup, "more")) return { items, limit };
    if (!takes("cursor"))
      throw new Problem(
        `the Server's list has more pages, and the policy's lookup ${name} takes no cursor to ask for them`,
        "Give that lookup a cursor, as the default policy does, and run 'pcgen setup HOST'.",
      );
    if (!next || next === cursor) throw new Failure("invalid_reply");
    return { items, limit, next };
  }
}
