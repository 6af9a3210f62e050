// The Server's own count of a Scope's entries.

import { Failure } from "../base/failure.ts";
import { isArray, member, numberAt } from "../base/json.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";

/** `total` has those in every state. Undefined when the Server will not tell. */
export async function countsOf({ plan }: Connection, access: Access | undefined) {
  const route = plan.routes.stats;
  if (!route || !access) return undefined;
  const reply = await access
    .inScope((id) => access.client.send(route, { body: { selection: { mode: "exact", scope_ids: [id] } } }))
    .catch((error) => (error instanceof Failure && error.answer ? undefined : Promise.reject(error)));
  const counts = member(reply?.data, "inventory", "memory", "entries");
  const byKind = member(counts, "by_kind");
  return isArray(byKind)
    ? { total: numberAt(counts, "total"), inForce: numberAt(counts, "active"), byKind }
    : undefined;
}

export const countInForce = async (connection: Connection, access: Access) =>
  (await countsOf(connection, access))?.inForce;
