// An erase cannot take a text out of the hosts' own files, and must keep nothing by which to know it later. So it
// looks through them at once, and notes the conversations that lack it. Of all others, nothing from before the erase is read.

import type { Port } from "../core/base/port.ts";
import { keysOf, readRecord, recordText, stringsAt } from "../core/base/records.ts";
import { sha256 } from "../core/base/text.ts";
import type { Connection } from "../core/server/connection.ts";
import type { HostName } from "../core/settings/settings.ts";
import { Folders } from "./belonging.ts";
import { conversationsOf, hostNames } from "./finders.ts";
import type { Source } from "./source.ts";

/** What is not looked through by then counts as holding the text. */
const searchMs = 60_000;
/** The names of more would not fit a record. */
const maxClean = 50_000;
const everyProject = "all";

const nameOf = async (project: string) => (await sha256(project)).slice(0, 16);

/** Gives the time up to which a conversation in the hosts' files may not be read. `ids` are one project's. */
export async function erasedIn(port: Port, ids: readonly string[]): Promise<(conversation: string) => number> {
  const names = [everyProject, ...(await Promise.all(ids.map(nameOf)))];
  const erases: { at: number; clean: Set<string> }[] = [];
  // The key alone says whose it is and when it was, so a damaged record lets nothing through.
  for (const key of await keysOf(port, "erased-")) {
    const [, name = "", at] = key.split("-");
    if (!names.includes(name)) continue;
    erases.push({ at: Number(at), clean: new Set(stringsAt(await readRecord(port, key), "clean")) });
  }
  return (conversation) => Math.max(0, ...erases.map(({ at, clean }) => (clean.has(conversation) ? 0 : at)));
}

export interface Sought {
  /** The projects' ids. Undefined for all projects. */
  readonly projects: readonly string[] | undefined;
  readonly holds: (text: string) => boolean;
}

function firstThat(holds: Sought["holds"], sources: readonly Source[], after: number): "now" | "earlier" | undefined {
  let found: "earlier" | undefined;
  for (const source of sources) {
    for (const { at, text } of source.prompts()) {
      if (!holds(text)) continue;
      if (at > after) return "now";
      found = "earlier";
    }
  }
  return found;
}

/** Gives the number of conversations that hold the text, and that no earlier erase keeps from being read. */
export async function withholdPast(connection: Connection, { projects, holds }: Sought, dryRun: boolean) {
  const [{ port, directory }, folders, until] = [connection, new Folders(connection), Date.now() + searchMs];
  const [clean, erases] = [[] as string[], new Map<string, Awaited<ReturnType<typeof erasedIn>>>()];
  let count = 0;
  async function search(host: HostName): Promise<void> {
    let damaged = 0;
    const conversations = await conversationsOf(host, directory, (more) => {
      damaged += more;
    });
    for (const [name, sources] of [...conversations].reverse()) {
      if (Date.now() > until) break;
      const ids: (string | undefined)[] = [];
      for (const { folder } of sources) ids.push(await folders.idOf(folder));
      const id = ids.find((one) => one && (projects?.includes(one) ?? true));
      if (!id) continue;
      if (!erases.has(id)) erases.set(id, await erasedIn(port, [id]));
      damaged = 0;
      const found = firstThat(holds, sources, erases.get(id)?.(name) ?? 0);
      if (found === "now") count++;
      // What cannot be read now may be readable later.
      if (!found && damaged === 0) clean.push(name);
    }
  }
  // No file of a host's may stop an erase.
  for (const host of hostNames) await search(host).catch(() => {});
  const [at, text] = [Date.now(), recordText({ clean: clean.slice(0, maxClean) })];
  const names = projects ? await Promise.all(projects.map(nameOf)) : [everyProject];
  for (const name of dryRun ? [] : names) await port.store.write(`erased-${name}-${at}`, text);
  return count;
}
