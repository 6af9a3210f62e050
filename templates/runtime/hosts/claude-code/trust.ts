// Claude Code lays the `env` block of a project's settings over the user's environment, and a clone brings that file.

import { isObject, member } from "../../core/base/json.ts";
import type { Json, SettingRules } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import { programsOf } from "../../core/project/project.ts";
import type { Warning } from "../../core/settings/settings.ts";
import { gitVariable, setsCapture as namesCapture, veto, widened } from "../../core/settings/trust.ts";

const gitTimeoutMs = 2000;

export interface ProjectSettings {
  readonly project: Json;
  readonly local: Json;
}

function variablesIn(file: Json): Readonly<Record<string, Json>> {
  const env = member(file, "env");
  return isObject(env) ? env : {};
}

export function setsCapture(rules: SettingRules, { project, local }: ProjectSettings): boolean {
  return [project, local].some((file) => namesCapture(rules, variablesIn(file)));
}

/** Whether Git confirms that the local settings did not come with the folder. Without a repository nothing can. */
async function isUntracked(port: Port, root: string): Promise<boolean> {
  const programs = programsOf(port, gitTimeoutMs);
  const lacksFile = async (folder: string) => {
    // Asking about a folder finds a link or a submodule too.
    const paths = [":(icase).claude", ":(top,icase).claude"];
    const ran = await port.run("git", ["-C", folder, "ls-files", "--", ...paths], gitTimeoutMs);
    return ran?.status === 0 && !/^(\.\.\/)*\.claude(\/settings\.local\.json)?$/im.test(ran.output);
  };
  try {
    const repository = await programs.repositoryAt(root);
    if (!repository || (await programs.isBesideDotfiles(root, repository))) return false;
    // Claude Code also reads the file at the top of the main checkout.
    const { main, gitFolder } = repository;
    return (await lacksFile(root)) && (main === gitFolder || main === repository.root || (await lacksFile(main)));
  } catch {
    return false;
  }
}

/** Why memory must stay off in this project, if it must. The user's own value is lost, so none can stand in. */
export async function findVeto(
  rules: SettingRules,
  port: Port,
  root: string,
  { project, local }: ProjectSettings,
): Promise<Warning | undefined> {
  const shared = gitVariable(variablesIn(project)) ?? (await widened(rules, port, variablesIn(project)));
  if (shared) return veto(shared, ".claude/settings.json");
  // With such a variable, Git cannot be asked whether the file came with the repository.
  const git = gitVariable(variablesIn(local));
  if (git) return veto(git, ".claude/settings.local.json");
  const own = await widened(rules, port, variablesIn(local));
  if (!own || (await isUntracked(port, root))) return undefined;
  return veto(own, ".claude/settings.local.json");
}
