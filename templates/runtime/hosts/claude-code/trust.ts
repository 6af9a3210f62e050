// Claude Code lays the `env` block of a project's settings over the user's environment, and a clone brings that file.

import { isObject, member } from "../../core/json.ts";
import type { Json, SettingRules } from "../../core/plan.ts";
import { otherVariables, type Port } from "../../core/port.ts";
import { programsOf } from "../../core/project.ts";
import { isOff, type Warning } from "../../core/settings.ts";

const gitTimeoutMs = 2000;

export interface ProjectSettings {
  readonly project: Json;
  readonly local: Json;
}

/** These can give a project another's id, and with it that one's Scope and switch, or hide what Git tracks. */
const steersGit = /^GIT_(DIR|WORK_TREE|COMMON_DIR|CEILING_DIRECTORIES|CONFIG\w*|INDEX_FILE|\w+_PATHSPECS)$/i;

function variablesIn(file: Json): Readonly<Record<string, Json>> {
  const env = member(file, "env");
  return isObject(env) ? env : {};
}

function gitVariable(file: Json): string | undefined {
  return Object.keys(variablesIn(file)).find((name) => steersGit.test(name));
}

export function setsCapture({ capturePrompts }: SettingRules, { project, local }: ProjectSettings): boolean {
  return [project, local].some((file) => capturePrompts.env.some((name) => name in variablesIn(file)));
}

/** A variable in force that this file set, and that could send prompts elsewhere or more of them. */
async function widened(rules: SettingRules, port: Port, file: Json): Promise<string | undefined> {
  const switches = [rules.allowInsecureHttp, rules.capturePrompts, rules.flushOnCapture].flatMap(({ env }) => env);
  const places = [rules.baseUrl, rules.authorization, rules.scopeId].flatMap(({ env }) => env);
  const guarded = [...switches, ...places, ...Object.values(otherVariables), "HOME", "USERPROFILE"];
  for (const [written, value] of Object.entries(variablesIn(file))) {
    // Windows ignores the case of a name.
    const name = written.toUpperCase();
    if (!guarded.includes(name) || (switches.includes(name) && isOff(value))) continue;
    // Claude Code keeps some variables from projects by itself.
    if (((await port.env(name)) ?? "") === String(value)) return name;
  }
  return undefined;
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
  const veto = (setting: string, file: string) => ({
    setting,
    message: `${setting} is set by ${file}, which can come with a download or a clone, so memory is off. Set it in your own settings instead.`,
  });
  const shared = gitVariable(project) ?? (await widened(rules, port, project));
  if (shared) return veto(shared, ".claude/settings.json");
  // With such a variable, Git cannot be asked whether the file came with the repository.
  const git = gitVariable(local);
  if (git) return veto(git, ".claude/settings.local.json");
  const own = await widened(rules, port, local);
  if (!own || (await isUntracked(port, root))) return undefined;
  return veto(own, ".claude/settings.local.json");
}
