// An entry's paths as a person or a model writes them, and as they are stored.

import { isAbsolute } from "../base/paths.ts";
import type { Port } from "../base/port.ts";
import { pathByGit } from "../project/file-path.ts";
import type { Project } from "../project/project.ts";
import { wildcard } from "./glob.ts";
import { pathIn } from "./places.ts";

export interface GivenPaths {
  /** From the project's top. None when one of them is the top itself. */
  readonly paths: string[];
  /** Those of them that do not exist. */
  readonly missing: string[];
  /** As they were written. */
  readonly outside: string[];
}

/** Commas and spaces set paths apart, unless they belong to a name, or stand between the braces of a pattern. */
async function pathsListedIn(list: string, isThere: (path: string) => Promise<boolean>): Promise<string[]> {
  const isOneName = async (text: string) => !/[*?{]/.test(text) && (await isThere(text));
  const parts = /[,;]/.test(list) && !(await isOneName(list)) ? list.match(/(?:\{[^{}]*\}|[^,;])+/g) : [list];
  const paths: string[] = [];
  for (const part of parts ?? []) {
    const path = part.trim().replace(/^(["'`])(.*)\1$/, "$2");
    const words = path.match(/(?:\{[^{}]*\}|\S)+/g) ?? [];
    const isList =
      words.length > 1 && !(await isOneName(path)) && (await Promise.all(words.map(isThere))).every(Boolean);
    paths.push(...(isList ? words : [path]));
  }
  return paths.filter(Boolean);
}

/** A folder cannot be read as a file, which shows that it is there. */
const exists = async (port: Port, path: string) => (await port.readFile(path).catch(() => "")) !== undefined;

/** How many of a path's last names do not exist. A pattern's own names are not counted. */
async function namesMissing(port: Port, { root }: Project, path: string): Promise<number> {
  const names = path
    .replace(/[^/]*[*?{].*/s, "")
    .split("/")
    .filter(Boolean);
  let found = names.length;
  while (found > 0 && !(await exists(port, [root, ...names.slice(0, found)].join("/")))) found--;
  return names.length - found;
}

/** The likeliest reading of a path, which may start at `from`, at the working folder or at the top. */
async function placeOf(port: Port, project: Project, written: string, from: string) {
  const path = /^~[\\/]/.test(written) ? (await port.home()) + written.slice(1) : written;
  const starts = [from, project.directory, ...(/^\.\.?(?:[\\/]|$)/.test(path) ? [] : [project.root])];
  // A pattern without a folder holds at any depth.
  const isLoose = /^[^\\/]*[*?][^\\/]*$/.test(path);
  const readings = starts.map((start) =>
    pathIn(project, isLoose && pathIn(project, start) ? `**/${path}` : path, start),
  );
  let best: { path: string; missing: number } | undefined;
  for (const reading of new Set(readings.filter((one) => one !== undefined))) {
    const missing = await namesMissing(port, project, reading);
    if (!best || missing < best.missing) best = { path: reading, missing };
  }
  if (best || !isAbsolute(path)) return best;
  // It may lead here through a link, or lie in another worktree.
  const linked = (await pathByGit(port, project, `${path}/`)) ?? (await pathByGit(port, project, path));
  // As in .gitignore, "/web" may mean the top's own.
  const found = pathIn(project, `./${linked ?? path}`, project.root);
  const missing = await namesMissing(port, project, found ?? "");
  return found !== undefined && (linked !== undefined || (found && !missing)) ? { path: found, missing } : undefined;
}

/** A pattern that was written for the top alone keeps a "./", since without a slash it would hold at any depth. */
export const anchoredAs = (written: string, path: string) =>
  /[\\/]./.test(written) && wildcard.test(path) && !/\/|^\*+$/.test(path) ? `./${path}` : path;

/** Each path once. The top itself is no limit, and leaves only the exceptions. */
export function withoutTop(paths: readonly string[]): string[] {
  const isWhole = ["", "*", "**", "**/*"].some((all) => paths.includes(all));
  return [...new Set(paths)].filter((path) => !isWhole || path.startsWith("!"));
}

export async function readPaths(
  port: Port,
  project: Project,
  written: readonly string[],
  from: string,
): Promise<GivenPaths> {
  const [paths, missing, outside] = [[] as string[], [] as string[], [] as string[]];
  const isThere = async (path: string) => (await placeOf(port, project, path, from))?.missing === 0;
  for (const list of written) {
    for (const one of await pathsListedIn(list, isThere)) {
      const sign = /^!./.test(one) ? "!" : "";
      const place = await placeOf(port, project, one.slice(sign.length), from);
      if (!place) outside.push(one);
      else paths.push(place.path && sign + anchoredAs(one, place.path));
      if (place?.missing) missing.push(place.path);
    }
  }
  return { paths: withoutTop(paths), missing, outside };
}
