import type { Client } from "./client.ts";
import { Failure } from "./failure.ts";
import { member } from "./json.ts";
import type { Json, JsonObject, Routes } from "./plan.ts";
import type { Project } from "./project.ts";
import { sha256 } from "./text.ts";

type ScopeRoutes = NonNullable<Routes["scopes"]>;

const maxCreateTries = 8;

function idOf(descriptor: Json): string {
  const id = member(descriptor, "scope_id");
  if (typeof id !== "string" || !id) throw new Failure("invalid_reply");
  return id;
}

/** Finds the Scope that the Server keeps for a project, and registers one when there is none. */
export async function findScope(client: Client, routes: ScopeRoutes, project: Project): Promise<string> {
  const resolve = async (body: JsonObject) => {
    try {
      return idOf((await client.send(routes.resolve, { body })).data);
    } catch (error) {
      if (Failure.from(error).isMissingScope) return undefined;
      throw error;
    }
  };
  let canRefuseDefault = routes.canRefuseDefault;
  const lookUp = async (keys: readonly JsonObject[]) => {
    try {
      if (canRefuseDefault) return await resolve({ binding_keys: keys, allow_default: false });
    } catch (error) {
      // A Server that is older than the plugin may not know allow_default.
      if (Failure.from(error).answer?.status !== 422) throw error;
      canRefuseDefault = false;
    }
    return resolve({ binding_keys: keys });
  };
  // Every unbound project shares the Default Scope, which is what resolving no key at all gives.
  const unlessDefault = async (id: string | undefined) =>
    id === undefined || id === (await resolve({ binding_keys: [] })) ? undefined : id;

  const key = { integration: "pcgen", kind: "project", external_id: project.id };
  const found = await lookUp([key]);
  const bound = canRefuseDefault ? found : await unlessDefault(found);
  if (bound) return bound;

  // A Scope that upstream's plugins already use for this folder is kept.
  const inherited = await lookUp([
    { integration: "opencode", kind: "workspace", external_id: await sha256(project.directory) },
    { integration: "claude-code", kind: "workspace", external_id: await sha256(project.root) },
  ]);
  const id = (await unlessDefault(inherited)) ?? (await create(client, routes, project));
  try {
    await client.send(routes.bind, { body: { key, scope_id: id } });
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
  for (let tries = 1; ; tries++) {
    try {
      return idOf((await client.send(routes.create, { body })).data);
    } catch (error) {
      // With access control on, the Server refuses to grant rights on a new Scope while it grants any others.
      if (Failure.from(error).code !== "binding-version" || tries === maxCreateTries) throw error;
    }
  }
}
