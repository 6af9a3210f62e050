// When pcgen was first set up. No release has recorded that, so it is the earliest trace of any.

import { stateFolder } from "../core/base/state-folder.ts";
import { Journal } from "../core/capture/journal.ts";
import type { Connection } from "../core/server/connection.ts";
import { filesBelow, inHome } from "./files.ts";

/** `manifests` are the installed plugins', which can come with dotfiles and without a state folder. */
export async function firstSetup({ port }: Connection, manifests: readonly string[]): Promise<number> {
  // Every release's first setup makes `install.lock` there, and nothing writes or removes it.
  const folders = [await stateFolder(port), inHome(".local/state/pcgen")];
  const times = folders.flatMap((folder) => filesBelow(folder, "", 1)).map(({ mtimeMs }) => mtimeMs);
  for (const path of manifests) times.push((await port.modifiedAt(path)) ?? Infinity);
  // These outlast a copy of the home that has lost the files' times.
  for (const key of await port.store.keys("machine-")) times.push(Number(key.split("-")[1]) || Infinity);
  for (const journal of await Journal.all(port)) times.push((await journal.list())[0]?.at ?? Infinity);
  const first = Math.min(...times);
  return first < Infinity ? first : 0;
}
