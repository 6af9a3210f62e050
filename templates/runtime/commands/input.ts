// What pcgen gives every command, and the connection that is made of it.

import type { Plan, SettingRules } from "../core/base/plan.ts";
import type { Connection } from "../core/server/connection.ts";
import { loadConnection } from "../core/server/load.ts";
import type { HostName, ProjectVariable } from "../core/settings/settings.ts";
import { port } from "../engine/port.ts";

export interface Input {
  readonly host: HostName;
  readonly plan: Plan;
  /** Stands in for the plan's own, while setup is choosing them. */
  readonly saved: Plan["saved"] | null;
  readonly directory: string;
  /** Given by a host that lays a project's settings over the environment. */
  readonly projectVariables: readonly ProjectVariable[] | null;
}

/** No turn waits for a command, so it gives the Server and Git longer, unless the environment sets the limit. */
const requestTimeoutMs = 10_000;

function patient(rules: SettingRules): SettingRules {
  const limit = rules.requestTimeoutMs;
  return { ...rules, requestTimeoutMs: { ...limit, default: Math.max(limit.default, requestTimeoutMs) } };
}

export const planIn = ({ plan, saved }: Input): Plan => ({ ...plan, saved: saved ?? plan.saved });

export function connectionFor(input: Input): Promise<Connection> {
  const { plan, host, directory, projectVariables } = input;
  const settings = { ...plan.settings, [host]: patient(plan.settings[host]) };
  return loadConnection({
    plan: { ...planIn(input), settings },
    port,
    host: { name: host, restart: "run the command again" },
    directory,
    options: {},
    projectVariables: projectVariables ?? [],
  });
}
