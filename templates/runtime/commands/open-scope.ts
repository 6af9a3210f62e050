import { Failure } from "../core/base/failure.ts";
import { Problem } from "../core/base/problem.ts";
import { Entries } from "../core/entries/entries.ts";
import type { Access } from "../core/server/client.ts";
import type { Connection } from "../core/server/connection.ts";
import { ScopeRequests } from "../core/server/scope-requests.ts";
import { connected, projectOf } from "./project.ts";
import { nextScope, noSuchScope } from "./scope.ts";

/** The project's Scope, for a command. Only with `registers` is one made. Throws while memory is off. */
export async function openScope(connection: Connection, registers = false): Promise<ScopeRequests> {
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
  return new ScopeRequests(connection, id ? { client, inScope } : undefined);
}

export const openEntries = async (connection: Connection, registers = false) =>
  new Entries(await openScope(connection, registers));
