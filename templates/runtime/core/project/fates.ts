// What became of the files and folders that some names mean. A name is a path's end, or a whole path after a slash.

import type { Commit, GitChanges } from "./git-changes.ts";

const maxHops = 10;

/** How far a change has come, the farthest first. */
const reaches = ["main", "branch", "uncommitted"] as const;

export interface Departure {
  /** Both paths start at the top, and a folder's ends in a slash. */
  readonly from: string;
  /** Undefined when it was removed. */
  readonly to?: string | undefined;
  readonly at: number;
  readonly reach: (typeof reaches)[number];
}

export interface Fate {
  /** The name has meant nothing in this checkout's history. */
  readonly wasNever?: boolean;
  /** A path that the name can mean now. */
  readonly livesAt?: string | undefined;
  readonly departure?: Departure | undefined;
}

export type Exists = (path: string) => Promise<boolean>;

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);

/** For each name, the file or folder of that very path, or else the first that ends so, with the first file in it. */
function placesOf(names: readonly string[], files: Iterable<string>) {
  const [wanted, seen] = [new Set(names), new Set([""])];
  const lastNames = new Set(names.map((name) => name.split("/").findLast(Boolean)));
  const places = new Map<string, { path: string; file: string }>();
  const offer = (path: string, file: string) => {
    const parts = path.split("/").filter(Boolean);
    const ends = [`/${parts.join("/")}`, ...parts.map((_, at) => parts.slice(at).join("/"))];
    for (const [at, end] of ends.entries()) {
      for (const name of path === file ? [end] : [end, `${end}/`]) {
        const before = places.get(name);
        if (wanted.has(name) && (!before || (at < 2 && before.path !== path))) places.set(name, { path, file });
      }
    }
  };
  for (const file of files) {
    const start = file.lastIndexOf("/") + 1;
    if (lastNames.has(file.slice(start))) offer(file, file);
    for (let folder = file.slice(0, start); !seen.has(folder); folder = folderOf(folder)) {
      seen.add(folder);
      if (lastNames.has(folder.slice(folderOf(folder).length, -1))) offer(folder, file);
    }
  }
  return places;
}

/** A folder has moved to where most of its last files went with their names. */
function newName(path: string, { files }: Commit): string | undefined {
  if (!path.endsWith("/")) return files.get(path);
  const inside = [...files].filter(([file]) => file.startsWith(path));
  const votes = new Map<string, number>();
  for (const [file, to] of inside) {
    const end = file.slice(path.length - 1);
    const folder = to?.endsWith(end) && to.slice(0, 1 - end.length);
    if (folder) votes.set(folder, (votes.get(folder) ?? 0) + 1);
  }
  const [folder, count = 0] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
  return 2 * count >= inside.length ? folder : undefined;
}

const wholeName = (name: string) => (name.startsWith("/") ? name : `/${name}`);
const isWhole = (name: string, path = "") => [wholeName(name), `${wholeName(name)}/`].includes(`/${path}`);

/** For each name that has one, the last time that what it means left its place. It is undefined where that does not count. */
async function lastDepartures(git: GitChanges, names: readonly string[], since: string | undefined) {
  if (names.length === 0) return [];
  const [staged, removing] = await Promise.all([git.staged(), git.removing(names, since)]);
  const last = new Map<string, string>();
  for (const { id, files } of [staged, ...removing])
    for (const file of files.keys()) last.set(file, last.get(file) ?? id);
  const places = [...placesOf(names, last.keys())];
  if (places.length === 0) return [];
  const paths = places.map(([, { path }]) => path);
  const ids = new Set(places.flatMap(([, { file }]) => last.get(file) || []));
  const [read, own, ignored, coming] = await Promise.all([
    git.read([...ids]),
    git.ownCommits(),
    git.ignored(paths),
    git.coming(paths.map(wholeName)).then((files) => placesOf(paths.map(wholeName), files)),
  ]);
  const commits = new Map([staged, ...read].map((commit) => [commit.id, commit]));
  return places.map(([name, { path, file }]): [string, Departure | undefined] => {
    const commit = commits.get(last.get(file) ?? "");
    // Each person makes an ignored file for themselves, and one that has returned elsewhere is only not here yet.
    if (!commit || ignored.has(path) || coming.has(wholeName(path))) return [name, undefined];
    const reach = !commit.id ? "uncommitted" : own.has(commit.id) ? "branch" : "main";
    return [name, { from: path, to: newName(path, commit), at: commit.at, reach }];
  });
}

/** `since` is a commit whose history is known to hold none of the names. Throws when Git fails. */
export async function fatesOf(
  git: GitChanges,
  exists: Exists,
  names: readonly string[],
  since?: string,
  hops = 0,
): Promise<Map<string, Fate>> {
  if (names.length === 0 || hops > maxHops) return new Map();
  const living = placesOf(names, await git.tracked(names));
  // While a name fits some file, only a file of that very path can have been meant instead.
  const askedAs = (name: string) => (living.has(name) ? wholeName(name) : name);
  const missing = names.filter((name) => !isWhole(name, living.get(name)?.path));
  const departures = new Map(await lastDepartures(git, missing.map(askedAs), since));
  const absent = new Set<string>();
  const counting = [...departures.values()].filter((one) => one !== undefined);
  for (const { from, to } of counting)
    for (const path of to ? [from, to] : [from]) if (!(await exists(path))) absent.add(path);
  const onward = new Set(counting.flatMap(({ to }) => (to && absent.has(to) ? `/${to}` : [])));
  const later = await fatesOf(git, exists, [...onward], undefined, hops + 1);

  const fateOf = (name: string): Fate => {
    const [livesAt, first] = [living.get(name)?.path, departures.get(askedAs(name))];
    if (!livesAt && !departures.has(name)) return { wasNever: true };
    if (!first || isWhole(name, livesAt)) return { livesAt };
    if (!absent.has(first.from)) return { livesAt: first.from };
    const { departure: next, wasNever } = later.get(`/${first.to}`) ?? {};
    // A merge can remove a file without a trace in the log.
    if (!next) return { livesAt, departure: wasNever ? { ...first, to: undefined } : first };
    const reach = reaches.findLast((one) => one === first.reach || one === next.reach) ?? first.reach;
    return { livesAt, departure: { ...first, to: next.to, reach } };
  };
  return new Map(names.map((name) => [name, fateOf(name)]));
}
