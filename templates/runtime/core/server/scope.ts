// Finding a project's Scope on the Server, and registering one.

import { Failure } from "../base/failure.ts";
import { member } from "../base/json.ts";
import type { Json, JsonObject, Plan, Routes } from "../base/plan.ts";
import { sha256 } from "../base/text.ts";
import type { Project } from "../project/project.ts";
import type { Access, Client } from "./client.ts";
import { itemsIn, lookUp } from "./lookup.ts";

type ScopeRoutes = NonNullable<Routes["scopes"]>;

export interface Scope {
  readonly id: string;
  readonly title: string;
}

export interface FoundScope {
  /** "upstream" is a Scope that PowerContext's own plugins use for this folder. Undefined when there is none yet. */
  readonly scope: (Scope & { readonly from: "server" | "upstream" }) | undefined;
  /** The keys that should lead to the project's Scope, and do not yet. */
  readonly unbound: readonly JsonObject[];
  /** What the user should know about another Scope, or another name. */
  readonly advice?: string | undefined;
}

export function scopeOf(descriptor: Json): Scope {
  const [id, title] = [member(descriptor, "scope_id"), member(descriptor, "title")];
  if (typeof id !== "string" || !id) throw new Failure("invalid_reply");
  return { id, title: typeof title === "string" ? title : "" };
}

const keyOf = (id: string): JsonObject => ({ integration: "pcgen", kind: "project", external_id: id });

/** Marks a first release's id that several repositories may have, once one of them has taken a Scope under it. */
const claimOf = (id: string): JsonObject => ({ integration: "pcgen", kind: "claim", external_id: id });

/** The id that a Server without Scopes is given. It cannot bind, so the Memory there stays under the first one. */
export function bareId({ serverId, firstId, isFirstIdShared, hadFirstRelease }: Project): string {
  return (isFirstIdShared && !hadFirstRelease ? undefined : firstId) ?? serverId;
}

/** The Scopes of one Server. Only `register` writes. */
export class Scopes {
  readonly #plan: Plan;
  readonly #client: Client;
  readonly #routes: ScopeRoutes;
  #canRefuseDefault: boolean;

  constructor(plan: Plan, client: Client, routes: ScopeRoutes) {
    this.#plan = plan;
    this.#client = client;
    this.#routes = routes;
    this.#canRefuseDefault = routes.canRefuseDefault;
  }

  /** The Scope that all unbound projects of upstream's plugins share. Resolving no key at all gives it. */
  default(): Promise<Scope | undefined> {
    return this.#resolve({ binding_keys: [] });
  }

  /** The Scope of the project with this id on the Server. */
  of(id: string): Promise<Scope | undefined> {
    return this.#boundTo([keyOf(id)]);
  }

  /** Never gives the Default Scope unasked. */
  async find(project: Project): Promise<FoundScope> {
    const { id, serverId, firstId = serverId, isFirstIdShared, hadFirstRelease } = project;
    const isShared = isFirstIdShared && firstId !== serverId;
    const [own, first, claim] = await Promise.all([
      this.of(serverId),
      firstId === serverId ? undefined : this.of(firstId),
      isShared ? this.#boundTo([claimOf(firstId)]) : undefined,
    ]);
    const kept = !isShared || (hadFirstRelease && !claim) ? first : undefined;
    if (own && kept && own.id !== kept.id) {
      const [ownHas, keptHas] = await Promise.all([this.#hasMemory(own), this.#hasMemory(kept)]);
      if (!keptHas) return { scope: { ...own, from: "server" }, unbound: [] };
      const advice = `Two Scopes hold Memory of this project. This checkout keeps ${kept.id}, and clones under the name ${id} use ${own.id}. \`pcgen scope --join ${own.id}\` copies this checkout's entries there, and makes them one.`;
      if (ownHas) return { scope: { ...kept, from: "server" }, unbound: [], advice };
    }
    const bound = kept ?? own;
    const offered = [first, claim].find((other) => other && other.id !== bound?.id);
    const renamed =
      kept && hadFirstRelease && firstId !== id && `This project is now called ${id}, and keeps its Memory.`;
    return {
      scope: bound ? { ...bound, from: "server" } : await this.#inherited(project),
      unbound: [
        ...(own && own.id === bound?.id ? [] : [keyOf(serverId)]),
        ...(isShared && !claim && (kept || !first) ? [claimOf(firstId)] : []),
      ],
      advice: offered
        ? `The Scope ${offered.id} was made for a project with the same path as this one. If it is yours, \`pcgen scope --bind ${offered.id}\` uses it here.`
        : renamed || undefined,
    };
  }

  /** Gives the id of what `find` found, or else of a new Scope, and has other clones find the same. */
  async register({ serverId }: Project, { scope, unbound }: FoundScope): Promise<string> {
    const id = scope?.id ?? (await this.#create(serverId));
    for (const key of unbound) {
      await this.#client.send(this.#routes.bind, { body: { key, scope_id: id } }).catch((error) => {
        // A token that may use the Scope but not bind it still gets its memory.
        if (Failure.from(error).answer?.status !== 403) throw error;
      });
    }
    return id;
  }

  /** The body must never change: the Server gives racing clients one Scope only if they send the same one. */
  async #create(id: string): Promise<string> {
    const body = { title: id, summary: "Project scope", idempotency_key: `pcgen.project.v1:${await sha256(id)}` };
    return scopeOf((await this.#client.send(this.#routes.create, { body })).data).id;
  }

  async #inherited({ directory, root, main, earlierIds }: Project): Promise<FoundScope["scope"]> {
    // The folder's Scope is then that of the repository that lay here before.
    if (earlierIds.length > 0) return undefined;
    const folders = { opencode: [directory], "claude-code": [root], codex: new Set([root, main]), pi: [directory] };
    const keys = Object.entries(folders).flatMap(([integration, paths]) =>
      [...paths].map(async (path) => ({ integration, kind: "workspace", external_id: await sha256(path) })),
    );
    const found = await this.#boundTo(await Promise.all(keys));
    const scope = this.#canRefuseDefault ? await this.#unlessDefault(found) : found;
    return scope && { ...scope, from: "upstream" };
  }

  /** When that cannot be told, it has. */
  async #hasMemory({ id }: Scope): Promise<boolean> {
    const { entries, handoff } = this.#plan.lookups;
    if (!entries) return true;
    const access: Access = { client: this.#client, inScope: (work) => work(id) };
    const hasEntries = lookUp(access, entries).then((reply) => itemsIn(reply, entries).length > 0);
    const hasHandoff =
      handoff && lookUp(access, handoff).then(Boolean, (error) => !Failure.from(error).isMissingArtifact);
    return (await Promise.all([hasEntries.catch(() => true), hasHandoff])).includes(true);
  }

  async #boundTo(keys: readonly JsonObject[]): Promise<Scope | undefined> {
    try {
      if (this.#canRefuseDefault) return await this.#resolve({ binding_keys: keys, allow_default: false });
    } catch (error) {
      // A Server that is older than the plugin may not know allow_default.
      if (Failure.from(error).answer?.status !== 422) throw error;
      this.#canRefuseDefault = false;
    }
    return this.#unlessDefault(await this.#resolve({ binding_keys: keys }));
  }

  async #unlessDefault(scope: Scope | undefined): Promise<Scope | undefined> {
    return scope && scope.id !== (await this.default())?.id ? scope : undefined;
  }

  async #resolve(body: JsonObject): Promise<Scope | undefined> {
    try {
      return scopeOf((await this.#client.send(this.#routes.resolve, { body })).data);
    } catch (error) {
      if (Failure.from(error).isMissingScope) return undefined;
      throw error;
    }
  }
}
