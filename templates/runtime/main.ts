// The script that pcgen's engine runs: the core, set up as one host's plugin would set it up.

import "./engine/globals.ts";
import { type Call, runCommand } from "./commands/commands.ts";
import { describe, Unfinished } from "./commands/problem.ts";
import { type Question, request } from "./commands/request.ts";
import type { JsonObject, Plan, SettingRules } from "./core/base/plan.ts";
import { loadConnection } from "./core/server/load.ts";
import type { HostName, ProjectVariable, Warning } from "./core/settings/settings.ts";
import { call, settle } from "./engine/calls.ts";
import { port } from "./engine/port.ts";
import { hookOnce } from "./hosts/mcp/plugin.ts";
import { serve } from "./hosts/mcp/serve.ts";

type Work =
  | Call
  | { readonly command: "hook"; readonly argument: JsonObject }
  | { readonly command: "serve"; readonly argument: boolean };

interface Input {
  readonly host: HostName;
  readonly plan: Plan;
  /** Stands in for the plan's own, while setup is choosing them. */
  readonly saved: Plan["saved"] | null;
  readonly directory: string;
  /** Given by a host that lays a project's settings over the environment. */
  readonly projectVariables: readonly ProjectVariable[] | null;
  /** Given when the host has kept a setting from its hook. */
  readonly veto: Warning | null;
}

/** No turn waits for a command, so it gives the Server and Git longer, unless the environment sets the limit. */
const requestTimeoutMs = 10_000;

function patient(rules: SettingRules): SettingRules {
  const limit = rules.requestTimeoutMs;
  return { ...rules, requestTimeoutMs: { ...limit, default: Math.max(limit.default, requestTimeoutMs) } };
}

async function run(input: (Input & Work) | { command: "request"; argument: Question }): Promise<unknown> {
  if (input.command === "request") return request(input.argument);
  const { host, saved, directory } = input;
  const plan = { ...input.plan, saved: saved ?? input.plan.saved };
  const projectVariables = input.projectVariables ?? [];
  if (input.command === "hook")
    return hookOnce({ plan, host, directory, projectVariables, veto: input.veto ?? undefined }, input.argument);
  if (input.command === "serve") return serve({ plan, host, directory, projectVariables }, input.argument);
  const connection = await loadConnection({
    plan: { ...plan, settings: { ...plan.settings, [host]: patient(plan.settings[host]) } },
    port,
    host: { name: host, restart: "run the command again" },
    directory,
    options: {},
    projectVariables,
  });
  return runCommand(connection, input);
}

Object.assign(globalThis, {
  engineSettle: settle,
  engineMain: (input: string) =>
    void run(JSON.parse(input)).then(
      (value) => call("finish", { value }),
      (error) =>
        call(
          "finish",
          error instanceof Unfinished
            ? { value: error.value, error: describe(error.cause) }
            : { error: describe(error) },
        ),
    ),
});
