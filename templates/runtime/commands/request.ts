// A question that pcgen asks a Server about itself, apart from any project: doctor's checks, and the contract.

import type { Json, Plan, Route } from "../core/base/plan.ts";
import type { Port } from "../core/base/port.ts";
import { Client, type Target } from "../core/server/client.ts";
import { port } from "../engine/port.ts";

/** internal/server/request.go is the other side. */
export interface Question extends Target, Pick<Plan, "headers"> {
  readonly live: Route;
  readonly route: Route;
  readonly body: Json;
  readonly maxBytes: number;
}

/** Who listens is found out anew, with the given tokens alone, and no file is left behind. */
const nothing = async () => undefined;
const diskless: Port = {
  ...port,
  readFile: nothing,
  store: { ...port.store, read: nothing, write: nothing, remove: async () => false },
};

export function request({ headers, live, route, body, maxBytes, ...target }: Question) {
  const client = new Client({ headers, routes: { live } }, diskless, target, () => false);
  return client.sendRaw(route, { body: body ?? undefined }, maxBytes);
}
