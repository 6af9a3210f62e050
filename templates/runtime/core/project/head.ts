import { resolved } from "../base/paths.ts";
import type { Port } from "../base/port.ts";
import type { Project } from "./project.ts";

/** The checked-out branch, from Git's files, as a process for each prompt costs too much. Empty when there is none. */
export async function headBranch(port: Port, { root, gitFolder }: Project): Promise<string> {
  if (!gitFolder) return "";
  // In a worktree or a submodule, `.git` is a file that names the folder with its HEAD.
  const own = /^gitdir: (.+)/.exec((await port.readFile(`${root}/.git`).catch(() => "")) ?? "")?.[1];
  const head = await port.readFile(`${own ? resolved(root, own) : gitFolder}/HEAD`).catch(() => "");
  const branch = /^ref: refs\/heads\/(.+)/.exec(head ?? "")?.[1] ?? "";
  // With the reftable format, that file holds a stand-in.
  if (branch !== ".invalid") return branch;
  const ran = await port.run("git", ["-C", root, "branch", "--show-current"], 2000).catch(() => undefined);
  return ran?.output.trim() ?? "";
}
