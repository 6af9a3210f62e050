// A project's entries as a person handles them: all pages, the forgotten ones too, each named by a prefix of its id.

import { Failure } from "../core/base/failure.ts";
import type { Json, JsonObject, Lookup, LookupName } from "../core/base/plan.ts";
import type { Access, Reply } from "../core/server/client.ts";
import type { Connection } from "../core/server/connection.ts";
import { exchange, itemsIn, listIn, numberIn, stringIn, valueIn } from "../core/server/lookup.ts";
import { Problem } from "./problem.ts";
import { connected, projectOf } from "./project.ts";
import { nextScope, noSuchScope } from "./scope.ts";

const pinTag = "bootstrap-context";
/** An imported text is among an entry's first revisions. */
const maxRevisionsRead = 10;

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

export interface Stored {
  readonly id: string;
  readonly kind: string;
  readonly text: string;
  readonly isForgotten: boolean;
  /** All by which some Server names it in a write. */
  readonly address: JsonObject;
}

function storedIn(item: Json, lookup: Lookup): Stored {
  const [id = "", kind = "", text = "", state = "active"] = (["id", "kind", "text", "state"] as const).map((name) =>
    stringIn(item, lookup, name),
  );
  const names = ["revision", "stateVersion", "citation", "holder"] as const;
  const address = {
    id,
    etag: `"revision:${numberIn(item, lookup, "revision")}"`,
    ...Object.fromEntries(names.map((name) => [name, valueIn(item, lookup, name) ?? null])),
  };
  return { id, kind, text, isForgotten: state !== "active", address };
}

/** The entry whose id starts with `given`, with or without the part before its underscore. */
export function entryNamed(entries: readonly Stored[], given: string): Stored {
  const prefix = given.trim().toLowerCase();
  const fits = ({ id }: Stored) =>
    [id, id.replace(/^[a-z_]+_/, "")].some((form) => form.toLowerCase().startsWith(prefix));
  const found = prefix ? entries.filter(fits) : [];
  const entry = found.length === 1 ? found[0] : found.find(({ id }) => id === given);
  if (entry) return entry;
  if (found.length === 0)
    throw new Problem(
      `no entry's id starts with ${JSON.stringify(given)}`,
      "'pcgen memory list --all' shows the ids.",
      true,
    );
  throw new Problem(`${found.length} ids start with ${JSON.stringify(given)}`, "Give more of the id.", true);
}

export class Shelf {
  readonly connection: Connection;
  /** Undefined while the project has no Scope, and so no entries. */
  readonly access: Access | undefined;
  readonly scope: string;

  private constructor(connection: Connection, access: Access | undefined, scope: string) {
    this.connection = connection;
    this.access = access;
    this.scope = scope;
  }

  /** Only with `registers` is a Scope made. Throws while memory is off. */
  static async open(connection: Connection, registers = false): Promise<Shelf> {
    const { client } = connected(connection);
    const { chosen, facts } = await projectOf(connection);
    if (!facts.enabled)
      throw new Problem(
        `memory is off in ${facts.off_at ?? facts.root}, so nothing is sent to the Server`,
        "'pcgen enable' turns it on.",
      );
    const scope = await nextScope(connection, client, chosen);
    const id = registers ? await (await connection.open())?.inScope(async (found) => found) : scope.id;
    const inScope: Access["inScope"] = (work) =>
      work(id ?? "").catch((error) =>
        Promise.reject(Failure.from(error).isMissingScope ? noSuchScope(connection, scope) : error),
      );
    return new Shelf(connection, id ? { client, inScope } : undefined, id ?? "");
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

  /** The items of every page. Where the request takes a limit, that is lowered until a page fits a reply. */
  async *items(name: LookupName): AsyncGenerator<Json> {
    const lookup = this.lookup(name);
    const takes = (arg: string) => lookup.fields.some((field) => field.arg === arg);
    for (let [cursor, limit] = ["", 100]; this.access; ) {
      const reply = await this.send(name, { limit, ...(cursor && { cursor }) }).catch((error) => {
        if (Failure.from(error).kind !== "oversized" || !takes("limit") || limit === 1) throw error;
      });
      limit = reply ? Math.min(100, 2 * limit) : Math.ceil(limit / 4);
      if (!reply) continue;
      yield* itemsIn(reply.data, lookup);
      const next = stringIn(reply.data, lookup, "more");
      if (!next || next === cursor || !takes("cursor")) return;
      cursor = next;
    }
  }

  async all(name: "allEntries" | "pinned" = "allEntries"): Promise<Stored[]> {
    const [lookup, entries] = [this.lookup(name), [] as Stored[]];
    for await (const item of this.items(name)) entries.push(storedIn(item, lookup));
    return entries;
  }

  /** Empty on a Server that keeps no dates. */
  async dates(): Promise<Map<string, string>> {
    const [lookup, dates] = [this.connection.plan.lookups.dates, new Map<string, string>()];
    for await (const item of lookup ? this.items("dates") : []) {
      if (lookup) dates.set(stringIn(item, lookup, "id") ?? "", stringIn(item, lookup, "savedAt") ?? "");
    }
    return dates;
  }

  /** What edited entries read before. Empty on a Server that does not give revisions. */
  async earlierTexts(entries: readonly Stored[]): Promise<string[]> {
    const [lookup, texts] = [this.connection.plan.lookups.entryAt, [] as string[]];
    for (const { id, address } of entries) {
      for (let revision = 1; lookup && revision < Math.min(Number(address.revision), maxRevisionsRead); revision++)
        texts.push(stringIn((await this.send("entryAt", { id, revision })).data, lookup, "text") ?? "");
    }
    return texts;
  }

  /** Empty on a Server that keeps no tags. */
  async pins(): Promise<Set<string>> {
    return new Set(this.connection.plan.lookups.pinned ? (await this.all("pinned")).map(({ id }) => id) : []);
  }

  async add(kind: string, text: string): Promise<Stored> {
    const [lookup, { data }] = [this.lookup("add"), await this.send("add", { kind, text })];
    return { ...storedIn((lookup.reply.items ? itemsIn(data, lookup)[0] : data) ?? null, lookup), kind, text };
  }

  /** Keeps the entry's other tags, and tells whether anything changed. */
  async setPinned({ address }: Pick<Stored, "address">, isPinned: boolean): Promise<boolean> {
    const { data, etag = "" } = await this.send("tags", address);
    const tags = listIn(data, this.lookup("tags"), "tags");
    if (tags.includes(pinTag) === isPinned) return false;
    await this.send("setTags", {
      ...address,
      etag,
      tags: isPinned ? [...tags, pinTag] : tags.filter((tag) => tag !== pinTag),
    });
    return true;
  }
}
