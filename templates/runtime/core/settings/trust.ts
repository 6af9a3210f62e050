// Some hosts lay variables from a project's files over the user's environment, and a clone brings those files.

import type { JsonObject, SettingRules } from "../base/plan.ts";
import { otherVariables, type Port } from "../base/port.ts";
import { isOff, type Warning } from "./settings.ts";

/** These can give a project another's id, and with it that one's Scope and switch, or hide what Git tracks. */
const steersGit = /^GIT_(DIR|WORK_TREE|COMMON_DIR|CEILING_DIRECTORIES|CONFIG\w*|INDEX_FILE|\w+_PATHSPECS)$/i;

export const gitVariable = (variables: JsonObject) => Object.keys(variables).find((name) => steersGit.test(name));

export const setsCapture = ({ capturePrompts }: SettingRules, variables: JsonObject) =>
  capturePrompts.env.some((name) => name in variables);

/** One of these variables that is in force, and that could send prompts elsewhere or more of them. */
export async function widened(rules: SettingRules, port: Port, variables: JsonObject): Promise<string | undefined> {
  const switches = [rules.allowInsecureHttp, rules.capturePrompts, rules.flushOnCapture].flatMap(({ env }) => env);
  const places = [rules.baseUrl, rules.authorization, rules.scopeId].flatMap(({ env }) => env);
  const guarded = [...switches, ...places, ...Object.values(otherVariables), "HOME", "USERPROFILE"];
  for (const [written, value] of Object.entries(variables)) {
    // Windows ignores the case of a name.
    const name = written.toUpperCase();
    if (!guarded.includes(name) || (switches.includes(name) && isOff(value))) continue;
    // A host keeps some variables from projects by itself.
    if (((await port.env(name)) ?? "") === String(value)) return name;
  }
  return undefined;
}

export const veto = (setting: string, file: string): Warning => ({
  setting,
  message: `${setting} is set by ${file}, which can come with a download or a clone, so memory is off. Set it in your own settings instead.`,
});
