// What a process has learned of the Server. Where each prompt starts a new process, one hands it on to the next.

import type { Link } from "./link.ts";
import type { Told } from "./notices.ts";
import type { Search } from "./search.ts";

/** After a pause this long, the Scope and the Server's methods are found anew. */
const lastsMs = 3_600_000;
/** No process stays to try a hung Server in the background, so after this long a prompt waits for it again. */
const hungMs = 60_000;

export interface Learned {
  readonly server: string | undefined;
  readonly at: number;
  readonly told: Told;
  readonly scopeIds: Link["scopeIds"];
  readonly rests: Search["rests"];
  readonly hung: readonly string[];
  readonly hungSince: number | undefined;
}

export function learnedBy(link: Link, hung: readonly string[], earlier: Learned | undefined): Learned {
  const { settings, notices, scopeIds, search } = link;
  const at = Date.now();
  const hungSince = hung.length > 0 ? (earlier?.hungSince ?? at) : undefined;
  return { server: settings.server?.base, at, told: notices.told, scopeIds, rests: search.rests, hung, hungSince };
}

/** Gives the link what still holds, and returns that. */
export function relearn(link: Link, learned: Learned | undefined): Learned | undefined {
  const now = Date.now();
  if (!learned || learned.server !== link.settings.server?.base) return undefined;
  link.notices.told = learned.told;
  if (now - learned.at > lastsMs) return undefined;
  link.scopeIds = learned.scopeIds;
  link.search.rests = learned.rests;
  return now - (learned.hungSince ?? now) > hungMs ? { ...learned, hung: [], hungSince: undefined } : learned;
}
