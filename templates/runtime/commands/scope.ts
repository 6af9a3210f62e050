// Finding a project's Scope as the next prompt would, but without registering one.

import { Failure } from "../core/base/failure.ts";
import { isObject, member } from "../core/base/json.ts";
import { Problem } from "../core/base/problem.ts";
import { Journal } from "../core/capture/journal.ts";
import { Lessons, lessonsOf } from "../core/lessons/lessons.ts";
import { boundScope, type Choices } from "../core/project/choices.ts";
import { firstIdOf, idOfUrl, programsOf, serverIdOf } from "../core/project/project.ts";
import type { Client } from "../core/server/client.ts";
import type { ChosenScope, Connection } from "../core/server/connection.ts";
import { bareId, scopeOf } from "../core/server/scope.ts";

/** "project" is the project's own id, on a Server too old to own its Scopes. With "none" there is no id yet. */
export interface ShownScope {
  readonly id: string;
  readonly title?: string;
  readonly from: ChosenScope["from"] | "server" | "upstream" | "project" | "none";
  readonly advice?: string | undefined;
}

/** Tells an old Server, which lacks the routes for Scopes, from a wrong URL, which lacks them all. */
async function predatesScopes({ plan }: Connection, client: Client, error: unknown): Promise<boolean> {
  if (Failure.from(error).kind !== "unknown_route") return false;
  if (!plan.routes.ready) return true;
  const reply = await client.send(plan.routes.ready, {}).catch(() => undefined);
  return isObject(member(reply?.data, "checks"));
}

export async function nextScope(
  connection: Connection,
  client: Client,
  chosen: ChosenScope | undefined,
): Promise<ShownScope> {
  if (chosen) return chosen;
  const project = await connection.project();
  try {
    const found = await connection.scopes?.find(project);
    if (found) return { id: "", from: "none", ...found.scope, advice: found.advice };
  } catch (error) {
    if (Failure.from(error).answer?.status === 403) {
      const remedy = "Ask the Server's administrator for a Scope's id, and run 'pcgen scope --bind ID'.";
      throw new Problem("the token may not look up this project's Scope", remedy);
    }
    if (!(await predatesScopes(connection, client, error))) throw error;
  }
  return { id: bareId(project), from: "project" };
}

export function noSuchScope({ plan, host, settings }: Connection, { id, from }: ShownScope, badInput = false): Problem {
  const remedy =
    from === "variable"
      ? `Correct or unset ${plan.settings[host.name].scopeId.env[0]}. 'powercontext scope list' shows the ids.`
      : "'powercontext scope list' shows the ids. Give one to 'pcgen scope --bind', or run 'pcgen scope --unbind'.";
  return new Problem(`${settings.server?.base} has no Scope ${JSON.stringify(id)}`, remedy, badInput);
}

/** The title of a Scope that the user named, or undefined when the Server has no such Scope. */
export async function titleOf(connection: Connection, client: Client, id: string): Promise<string | undefined> {
  const routes = connection.plan.routes.scopes;
  if (!routes?.read) return "";
  try {
    const found = scopeOf((await client.send(routes.read, { path: { scope_id: id } })).data);
    return found.id === id ? found.title : undefined;
  } catch (error) {
    const failure = Failure.from(error);
    if (failure.isMissingScope || failure.answer?.status === 422) return undefined;
    if (failure.kind !== "unknown_route") throw error;
    // Either the Server lacks all routes for Scopes, or the id, with a slash perhaps, makes no route.
    const other = await connection.scopes?.default().catch(Failure.from);
    if (!(other instanceof Failure) || other.kind !== "unknown_route") return undefined;
    if (await predatesScopes(connection, client, error)) return "";
    throw error;
  }
}

async function defaultScopeId(connection: Connection, client: Client): Promise<string> {
  try {
    const shared = await connection.scopes?.default();
    if (shared) return shared.id;
  } catch (error) {
    if (!(await predatesScopes(connection, client, error))) throw error;
  }
  throw new Problem(`${connection.settings.server?.base} has no Default Scope`, "Give the id of a Scope instead.");
}

/** The ids that a project may have, given its name, a URL, or the name of a remote of this repository. */
async function idsNamed({ port, directory, settings }: Connection, name: string): Promise<string[]> {
  const programs = programsOf(port, settings.requestTimeoutMs);
  if (/^(local:|git:sha256:)/.test(name)) return [name];
  const remote = /[:/]/.test(name)
    ? undefined
    : (await programs.repositoryAt(directory))?.remotes.find((one) => one.name === name);
  const url = remote?.url ?? name.replace(/^git:(?!\/\/)|^(?=[\w.-]+\/)/, "https://");
  const ids = [(await idOfUrl(programs, url))?.id, await firstIdOf(remote?.written ?? url)];
  return [...new Set(ids.filter((id) => id !== undefined))];
}

async function scopeOfProject(connection: Connection, client: Client, choices: Choices, ids: readonly string[]) {
  const { scopes, port, settings } = connection;
  for (const id of ids) {
    const bound = settings.server && boundScope(choices.get(id), settings.server);
    if (bound) return bound;
    try {
      if (!scopes) return ids.at(-1);
      const found =
        (await scopes.of(await serverIdOf(port, id))) ?? (id.startsWith("local:") ? await scopes.of(id) : undefined);
      if (found) return found.id;
    } catch (error) {
      if (!(await predatesScopes(connection, client, error))) throw error;
      return ids.at(-1);
    }
  }
  return undefined;
}

/** A checkout that goes on with its earlier name's Memory takes that history along, or no search or erase would find it. */
export async function followHistory(connection: Connection, given: string): Promise<void> {
  const [{ port, settings }, project] = [connection, await connection.project()];
  const [journal, ids] = [await Journal.of(port, project.id), await idsNamed(connection, given)];
  for (const id of ids.filter((id) => project.earlierIds.includes(id))) {
    const owner = { ...project, scopeId: settings.scopeId };
    await journal.takeOver(await Journal.of(port, id), owner);
    await (await lessonsOf(connection)).takeOver(await Lessons.of(port, { ...owner, id }));
  }
}

/** The Scope that the argument of `--bind` means, once the Server has confirmed it. */
export async function scopeToBind(
  connection: Connection,
  client: Client,
  choices: Choices,
  given: string,
): Promise<string> {
  if (given === "default") return defaultScopeId(connection, client);
  const ids = await idsNamed(connection, given);
  const id = await scopeOfProject(connection, client, choices, ids);
  // A URL is never sent as it was given, since it may hold a credential.
  const isUrl = /@|\/\//.test(given);
  if (id && (await titleOf(connection, client, id)) !== undefined) return id;
  if (!isUrl && (await titleOf(connection, client, given)) !== undefined) return given;
  const remedy = "Run 'pcgen scope' in a checkout of that project, which shows its name and its Scope.";
  if (!ids[0] && !isUrl) {
    const cause = `${connection.settings.server?.base} has no Scope ${JSON.stringify(given)}, and no remote here has that name`;
    throw new Problem(cause, remedy, true);
  }
  throw new Problem(`${connection.settings.server?.base} has no Scope for ${ids[0] ?? "that URL"}`, remedy, true);
}
