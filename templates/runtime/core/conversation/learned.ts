// What a process has learned of the Server. Where each prompt starts a new process, one hands it on to the next.

import type { Search } from "../recall/search.ts";
import type { Connection } from "../server/connection.ts";
import type { Told } from "../server/notices.ts";

/** After a pause this long, the Scope and the Server's methods are found anew. */
const lastsMs = 3_600_000;
/** No process stays to try a hung Server in the background, so after this long a prompt waits for it again. */
const hungMs = 60_000;

export interface Learned {
  readonly server: string | undefined;
  readonly at: number;
  readonly told: Told;
  readonly scopeIds: Connection["scopeIds"];
  readonly rests: Search["rests"];
  readonly hung: readonly string[];
  readonly hungSince: number | undefined;
}

export function learnedBy(connection: Connection, hung: readonly string[], earlier: Learned | undefined): Learned {
  const { settings, notices, scopeIds, search } = connection;
  const at = Date.now();
  const hungSince = hung.length > 0 ? (earlier?.hungSince ?? at) : undefined;
  return { server: settings.server?.base, at, told: notices.told, scopeIds, rests: search.rests, hung, hungSince };
}

/** Gives the link what still holds, and returns that. */
export function relearn(connection: Connection, learned: Learned | undefined): Learned | undefined {
  const now = Date.now();
  if (!learned || learned.server !== connection.settings.server?.base) return undefined;
  connection.notices.told = learned.told;
  if (now - learned.at > lastsMs) return undefined;
  connection.scopeIds = learned.scopeIds;
  connection.search.rests = learned.rests;
  return now - (learned.hungSince ?? now) > hungMs ? { ...learned, hung: [], hungSince: undefined } : learned;
}
