// Keeps the entries that are limited to paths out of work elsewhere.

import type { Entry } from "../entries/entry.ts";
import { covers, pathIn, reaches } from "../entries/places.ts";
import { limitsFollowed } from "../entries/stale.ts";
import type { Connection } from "../server/connection.ts";
import type { Wait } from "../server/health.ts";
import type { Found } from "./gate.ts";

const maxNames = 200;
const slashed = /(?<![\p{L}\p{N}_./\\-])[\p{L}\p{N}_.-]*[/\\](?:[\p{L}\p{N}_./\\-]*[\p{L}\p{N}_])?/gu;
/** A folder is often called by an ordinary word, as in "see the docs", so that counts only where it stands as a name. */
const bareFolder = /(?<=`|\b(?:in|inside|under|to|for|and) )[\p{L}\p{N}_-]+/giu;

/** The work is where the prompt names one of these entries' folders, and otherwise where the host was started. */
export async function inPlace(connection: Connection, prompt: string, found: Found, wait?: Wait): Promise<Found> {
  const { hits, prepared } = found;
  const all = [...prepared, ...(hits?.byWords ?? []), ...(hits?.byMeaning ?? [])];
  const followed = await limitsFollowed(connection, all, wait);
  const limits = all.flatMap(({ paths }) => (paths ? followed(paths) : []));
  if (limits.length === 0) return found;
  const project = await connection.project();
  const here = pathIn(project, ".") ?? "";
  const folders = [...new Set(limits.map((path) => path.replace(/[^/]*[*?{].*|^!.*/, "")).filter(Boolean))];
  // From inside one part, "in web" is too weak a sign of work in another.
  const names = [...new Set([...(prompt.match(slashed) ?? []), ...((!here && prompt.match(bareFolder)) || [])])];
  const named = names
    .slice(0, maxNames)
    .flatMap((name) => [pathIn(project, name), pathIn(project, name, project.root)])
    .filter((path): path is string => path !== undefined && folders.length > 0 && covers(folders, path));
  const places = here || named.length === 0 ? [here, ...named] : named;
  const holds = ({ paths }: Entry) => !paths || places.some((place) => reaches(followed(paths), place));
  return {
    prepared: prepared.filter(holds),
    hits: hits && { ...hits, byWords: hits.byWords.filter(holds), byMeaning: hits.byMeaning.filter(holds) },
  };
}
