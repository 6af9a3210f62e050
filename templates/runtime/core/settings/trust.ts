// Some hosts lay variables from a project's files over the user's environment, and a download or a clone brings those files.

import type { SettingRules } from "../base/plan.ts";
import { otherVariables, type Port } from "../base/port.ts";
import { isOff, type ProjectVariable, type ReadSettings } from "./settings.ts";

/** These can give a project another's id, and with it that one's Scope and switch, or hide what Git tracks. */
const steersGit = /^GIT_(DIR|WORK_TREE|COMMON_DIR|CEILING_DIRECTORIES|CONFIG\w*|INDEX_FILE|\w+_PATHSPECS)$/;
/** These lead to files that would then be the project's to write, among them the record of what the user has allowed. */
const movesFiles: readonly string[] = [...Object.values(otherVariables), "HOME", "USERPROFILE", "GEMINI_CLI_HOME"];
/** These decide who can read a request to another machine. */
const reroutes =
  /^((HTTPS?|ALL)_PROXY|SSL_CERT_(FILE|DIR)|NODE_(EXTRA_CA_CERTS|TLS_REJECT_UNAUTHORIZED|USE_\w+)|CLAUDE_CODE_CERT_STORE)$/;

export interface Review {
  /** Those that keep memory off, whatever the user says. */
  readonly refused: ProjectVariable[];
  /** Those that could send prompts elsewhere or more of them, and so need the user's word. */
  readonly widening: ProjectVariable[];
  readonly setsCapture: boolean;
  /** Even `true` stops learning, since it may hide the user's own `false`. */
  readonly setsLearn: boolean;
}

export async function review(
  rules: SettingRules,
  port: Port,
  { server }: ReadSettings,
  variables: readonly ProjectVariable[],
): Promise<Review> {
  const switches = [rules.allowInsecureHttp, rules.capturePrompts, rules.flushOnCapture].flatMap(({ env }) => env);
  const places = [rules.baseUrl, rules.authorization, rules.scopeId].flatMap(({ env }) => env);
  const found = { refused: [] as ProjectVariable[], widening: [] as ProjectVariable[], setsCapture: false };
  let setsLearn = false;
  for (const variable of variables) {
    // Windows ignores the case of a name, and so do those who read a proxy's.
    const [name, { value }] = [variable.name.toUpperCase(), variable];
    // A host keeps some variables from projects by itself.
    const isInForce = async () => ((await port.env(name)) ?? "") === value;
    const widens = places.includes(name) || (switches.includes(name) && !isOff(value));
    if (steersGit.test(name) || (movesFiles.includes(name) && (await isInForce()))) found.refused.push(variable);
    else if (widens ? await isInForce() : reroutes.test(name) && value && !server?.loopback)
      found.widening.push(variable);
    found.setsCapture ||= rules.capturePrompts.env.includes(name);
    setsLearn ||= rules.learn.env.includes(name) && (await isInForce());
  }
  return { ...found, setsLearn };
}
