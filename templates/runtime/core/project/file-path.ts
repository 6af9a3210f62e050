// Where in the project a file lies that was reached by another way: through a link, or in another worktree.

import { resolved, upFrom } from "../base/paths.ts";
import type { Port } from "../base/port.ts";
import type { Project } from "./project.ts";

const timeoutMs = 1000;
const maxFolders = 500;

const prefixes = new WeakMap<Project, Map<string, Promise<string | undefined>>>();

async function prefixOf(port: Port, project: Project, folder: string): Promise<string | undefined> {
  const args = ["-C", folder, "rev-parse", "--path-format=absolute", "--git-common-dir", "--show-prefix"];
  const ran = await port.run("git", args, timeoutMs).catch(() => undefined);
  const [common = "", prefix = ""] = ran?.status === 0 ? ran.output.split(/\r?\n/) : [];
  return common && resolved(common, ".") === project.gitFolder ? prefix : undefined;
}

/** The path from the top of its checkout. Git is asked once for each folder. Undefined in another repository, or none. */
export async function pathByGit(port: Port, project: Project, file: string): Promise<string | undefined> {
  const [, folder] = upFrom(file);
  if (!folder || !project.gitFolder) return undefined;
  const known = prefixes.get(project) ?? new Map();
  if (known.size > maxFolders) known.clear();
  const asking = known.get(folder) ?? prefixOf(port, project, folder);
  prefixes.set(project, known.set(folder, asking));
  const prefix: string | undefined = await asking;
  return prefix === undefined ? undefined : prefix + file.replace(/.*[\\/]/, "");
}
