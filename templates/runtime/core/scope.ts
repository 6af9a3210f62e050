import type { Client } from "./client.ts";
import { Failure } from "./failure.ts";
import { member } from "./json.ts";
import type { Json, JsonObject, Routes } from "./plan.ts";
import type { Project } from "./project.ts";
import { sha256 } from "./text.ts";

type ScopeRoutes = NonNullable<Routes["scopes"]>;

export interface Scope {
  readonly id: string;
  readonly title: string;
}

/** "upstream" is a Scope that PowerContext's own plugins use for this folder. */
export type FoundScope = Scope & { readonly from: "server" | "upstream" };

export function scopeOf(descriptor: Json): Scope {
  const [id, title] = [member(descriptor, "scope_id"), member(descriptor, "title")];
  if (typeof id !== "string" || !id) throw new Failure("invalid_reply");
  return { id, title: typeof title === "string" ? title : "" };
}

function keyOf(project: Project): JsonObject {
  return { integration: "pcgen", kind: "project", external_id: project.id };
}

async function resolve(client: Client, routes: ScopeRoutes, body: JsonObject): Promise<Scope | undefined> {
  try {
    return scopeOf((await client.send(routes.resolve, { body })).data);
  } catch (error) {
    if (Failure.from(error).isMissingScope) return undefined;
    throw error;
  }
}

/** The Scope that all unbound projects of upstream's plugins share. Resolving no key at all gives it. */
export function defaultScope(client: Client, routes: ScopeRoutes): Promise<Scope | undefined> {
  return resolve(client, routes, { binding_keys: [] });
}

/** Finds the Scope that the Server keeps for a project. It writes nothing, and never gives the Default Scope unasked. */
export async function findScope(
  client: Client,
  routes: ScopeRoutes,
  project: Project,
): Promise<FoundScope | undefined> {
  let canRefuseDefault = routes.canRefuseDefault;
  const lookUp = async (keys: readonly JsonObject[]) => {
    try {
      if (canRefuseDefault) return await resolve(client, routes, { binding_keys: keys, allow_default: false });
    } catch (error) {
      // A Server that is older than the plugin may not know allow_default.
      if (Failure.from(error).answer?.status !== 422) throw error;
      canRefuseDefault = false;
    }
    return resolve(client, routes, { binding_keys: keys });
  };
  const unlessDefault = async (scope: Scope | undefined) =>
    scope && scope.id !== (await defaultScope(client, routes))?.id ? scope : undefined;

  const found = await lookUp([keyOf(project)]);
  const bound = canRefuseDefault ? found : await unlessDefault(found);
  if (bound) return { ...bound, from: "server" };

  const inherited = await unlessDefault(
    await lookUp([
      { integration: "opencode", kind: "workspace", external_id: await sha256(project.directory) },
      { integration: "claude-code", kind: "workspace", external_id: await sha256(project.root) },
    ]),
  );
  return inherited && { ...inherited, from: "upstream" };
}

/** Binds the project on the Server when it is not bound yet: to upstream's Scope for its folder, or else to a new one. */
export async function findOrRegisterScope(client: Client, routes: ScopeRoutes, project: Project): Promise<string> {
  const found = await findScope(client, routes, project);
  if (found?.from === "server") return found.id;
  const id = found?.id ?? (await create(client, routes, project));
  try {
    await client.send(routes.bind, { body: { key: keyOf(project), scope_id: id } });
  } catch (error) {
    // A token that may use the Scope but not bind it still gets its memory.
    if (Failure.from(error).answer?.status !== 403) throw error;
  }
  return id;
}

/** The body must never change: the Server gives racing clients one Scope only if they send the same one. */
async function create(client: Client, routes: ScopeRoutes, project: Project): Promise<string> {
  const key = `pcgen.project.v1:${await sha256(project.id)}`;
  const body = { title: project.id, summary: "Project scope", idempotency_key: key };
  return scopeOf((await client.send(routes.create, { body })).data).id;
}
