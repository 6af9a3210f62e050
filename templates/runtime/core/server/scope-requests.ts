// The policy's requests to one Scope, for a person: whole lists, and errors that say what the Server lacks.

import { Failure } from "../base/failure.ts";
import type { Json, JsonObject, Lookup, LookupName } from "../base/plan.ts";
import { Problem } from "../base/problem.ts";
import type { Access, Reply } from "./client.ts";
import type { Connection } from "./connection.ts";
import { exchange, itemsIn, stringIn } from "./lookup.ts";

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
};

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

  /** Reads each item of every page. Where the request takes a limit, that is lowered until a page fits a reply. */
  async eachItem(name: LookupName, read: (item: Json, lookup: Lookup) => void): Promise<void> {
    const lookup = this.lookup(name);
    const takes = (arg: string) => lookup.fields.some((field) => field.arg === arg);
    for (let [cursor, limit] = ["", 100]; this.access; ) {
      const reply = await this.send(name, { limit, ...(cursor && { cursor }) }).catch((error) => {
        if (Failure.from(error).kind !== "oversized" || !takes("limit") || limit === 1) throw error;
      });
      limit = reply ? Math.min(100, 2 * limit) : Math.ceil(limit / 4);
      if (!reply) continue;
      for (const item of itemsIn(reply.data, lookup)) read(item, lookup);
      const next = stringIn(reply.data, lookup, "more");
      if (!next || next === cursor || !takes("cursor")) return;
      cursor = next;
    }
  }
}
