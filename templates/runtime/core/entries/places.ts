// Where an entry holds. A path is taken from the project's top, with forward slashes.

import { resolved } from "../base/paths.ts";
import type { Project } from "../project/project.ts";
import { globMatches, wildcard } from "./glob.ts";

/** A file or folder as an entry names it, where "" is the top. Undefined when it lies outside the project. */
export function pathIn({ root, directory }: Project, path: string, from = directory): string | undefined {
  const [top = "", whole = ""] = [resolved(root, "."), resolved(from, path)].map((one) =>
    `${one.replaceAll("\\", "/")}/`.replace(/\/+$/, "/"),
  );
  return whole.startsWith(top) ? whole.slice(top.length, -1) : undefined;
}

const bare = (path: string) => path.replace(/^!?(?:\.?\/)?|\/$/g, "");

/** As in Git, a pattern without a slash holds at any depth. */
const isAnchored = (path: string) => /\/./.test(path);

function matches(path: string, file: string): boolean {
  const pattern = bare(path);
  // A pattern that matches a folder covers all in it, so `web/**` is the folder itself.
  const folder = pattern.replace(/\/(?:\*\*\/)?\*\*?$/, "");
  if (!wildcard.test(folder)) return `${file}/`.startsWith(`${folder}/`);
  return globMatches(isAnchored(path) ? folder : `**/${folder}`, file);
}

/** Whether a file, or all of a folder, lies within these paths. One that starts with "!" is an exception. */
export function covers(paths: readonly string[], file: string): boolean {
  const limits = paths.filter((path) => !path.startsWith("!"));
  const isWithin = limits.length === 0 || limits.some((path) => matches(path, file));
  return isWithin && !paths.some((path) => path.startsWith("!") && matches(path, file));
}

/** Whether work in this folder can reach any of these paths. */
export function reaches(paths: readonly string[], folder: string): boolean {
  if (!folder || covers(paths, folder)) return true;
  if (paths.some((path) => path.startsWith("!") && matches(path, folder))) return false;
  return paths.some((path) => {
    const [start = ""] = bare(path).split(wildcard, 1);
    const isPattern = start !== bare(path);
    const isAbove = isPattern && (!isAnchored(path) || `${folder}/`.startsWith(start));
    return !path.startsWith("!") && (isAbove || start.startsWith(`${folder}/`));
  });
}
