// The script that pcgen's engine runs: the core, set up as one host's plugin would set it up.

import "./globals.ts";
import { firstReleaseKey } from "../../core/first-release.ts";
import type { Link } from "../../core/link.ts";
import { loadLink } from "../../core/memory.ts";
import type { JsonObject, Plan, SettingRules } from "../../core/plan.ts";
import type { Port } from "../../core/port.ts";
import type { HostName } from "../../core/settings.ts";
import { findVeto, type ProjectSettings } from "../claude-code/trust.ts";
import { commands } from "./commands.ts";
import { call, settle } from "./engine.ts";
import { hookOnce } from "./plugin.ts";
import { port } from "./port.ts";
import { describe, Unfinished } from "./problem.ts";
import { serve } from "./serve.ts";

interface Input {
  readonly command: keyof typeof commands | "hook" | "serve";
  readonly argument: unknown;
  readonly host: HostName;
  readonly plan: Plan;
  /** Stands in for the plan's own, while setup is choosing them. */
  readonly saved: Plan["saved"] | null;
  readonly directory: string;
  /** The installed plugin is of the first release. */
  readonly isFirstRelease: boolean;
  /** Given by a host that lays a project's settings over the environment. */
  readonly projectSettings: ProjectSettings | null;
}

/** No turn waits for a command, so it gives the Server and Git longer, unless the environment sets the limit. */
const requestTimeoutMs = 10_000;

function patient(rules: SettingRules): SettingRules {
  const limit = rules.requestTimeoutMs;
  return { ...rules, requestTimeoutMs: { ...limit, default: Math.max(limit.default, requestTimeoutMs) } };
}

/** The Port as it will be once setup has upgraded the first release, and has left a record of that. */
const upgraded: Port = {
  ...port,
  store: { ...port.store, read: async (key) => (key === firstReleaseKey ? '{"version":1}' : port.store.read(key)) },
};

async function run(input: Input): Promise<unknown> {
  const { command, argument, host, saved, directory, isFirstRelease, projectSettings } = input;
  const plan = { ...input.plan, saved: saved ?? input.plan.saved };
  if (command === "hook") return hookOnce({ plan, host, directory }, argument as JsonObject);
  if (command === "serve") return serve({ plan, host, directory }, argument === true);
  const veto = projectSettings ? await findVeto(plan.settings[host], port, directory, projectSettings) : undefined;
  const link = await loadLink({
    plan: { ...plan, settings: { ...plan.settings, [host]: patient(plan.settings[host]) } },
    port: isFirstRelease ? upgraded : port,
    host: { name: host, restart: "run the command again" },
    directory,
    options: {},
    veto,
  });
  return (commands[command] as (link: Link, argument: unknown) => Promise<unknown>)(link, argument);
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
