// Finding a project's Scope as the next prompt would, but without registering one.

import type { Choices } from "../../core/choices.ts";
import type { Client } from "../../core/client.ts";
import { Failure } from "../../core/failure.ts";
import { isObject, member } from "../../core/json.ts";
import type { ChosenScope, Link } from "../../core/link.ts";
import { defaultScope, findScope, scopeOf } from "../../core/scope.ts";
import { Problem } from "./problem.ts";

/** "project" is the project's own id, on a Server too old to own its Scopes. With "none" there is no id yet. */
export interface ShownScope {
  readonly id: string;
  readonly title?: string;
  readonly from: ChosenScope["from"] | "server" | "upstream" | "project" | "none";
}

/** Tells an old Server, which lacks the routes for Scopes, from a wrong URL, which lacks them all. */
async function predatesScopes({ plan }: Link, client: Client, error: unknown): Promise<boolean> {
  if (Failure.from(error).kind !== "unknown_route") return false;
  if (!plan.routes.ready) return true;
  const reply = await client.send(plan.routes.ready, {}).catch(() => undefined);
  return isObject(member(reply?.data, "checks"));
}

export async function nextScope(link: Link, client: Client, choices: Choices): Promise<ShownScope> {
  const [chosen, project, routes] = [await link.chosenScope(choices), await link.project(), link.plan.routes.scopes];
  if (chosen) return chosen;
  try {
    if (routes) return (await findScope(client, routes, project)) ?? { id: "", from: "none" };
  } catch (error) {
    if (Failure.from(error).answer?.status === 403) {
      const remedy = "Ask the Server's administrator for a Scope's id, and run 'pcgen scope --bind ID'.";
      throw new Problem("the token may not look up this project's Scope", remedy);
    }
    if (!(await predatesScopes(link, client, error))) throw error;
  }
  return { id: project.id, from: "project" };
}

export function noSuchScope({ plan, host, settings }: Link, { id, from }: ShownScope, badInput = false): Problem {
  const remedy =
    from === "variable"
      ? `Correct or unset ${plan.settings[host.name].scopeId.env[0]}. 'powercontext scope list' shows the ids.`
      : "'powercontext scope list' shows the ids. Give one to 'pcgen scope --bind', or run 'pcgen scope --unbind'.";
  return new Problem(`${settings.server?.base} has no Scope ${JSON.stringify(id)}`, remedy, badInput);
}

/** The title of a Scope that the user named, or undefined when the Server has no such Scope. */
export async function titleOf(link: Link, client: Client, id: string): Promise<string | undefined> {
  const routes = link.plan.routes.scopes;
  if (!routes?.read) return "";
  try {
    const found = scopeOf((await client.send(routes.read, { path: { scope_id: id } })).data);
    return found.id === id ? found.title : undefined;
  } catch (error) {
    const failure = Failure.from(error);
    if (failure.isMissingScope || failure.answer?.status === 422) return undefined;
    if (failure.kind !== "unknown_route") throw error;
    // Either the Server lacks all routes for Scopes, or the id, with a slash perhaps, makes no route.
    const other = await defaultScope(client, routes).catch(Failure.from);
    if (!(other instanceof Failure) || other.kind !== "unknown_route") return undefined;
    if (await predatesScopes(link, client, error)) return "";
    throw error;
  }
}

export async function defaultScopeId(link: Link, client: Client): Promise<string> {
  const routes = link.plan.routes.scopes;
  try {
    const shared = routes && (await defaultScope(client, routes));
    if (shared) return shared.id;
  } catch (error) {
    if (!(await predatesScopes(link, client, error))) throw error;
  }
  throw new Problem(`${link.settings.server?.base} has no Default Scope`, "Give --bind the id of a Scope.");
}
