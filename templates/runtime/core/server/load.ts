// The one way to load a project, for plugins and commands alike.

import type { Plan } from "../base/plan.ts";
import type { Port } from "../base/port.ts";
import { isAllowed } from "../project/allowed.ts";
import { identify } from "../project/project.ts";
import { isOff, loadSettings, type Options, type ProjectVariable, type Warning } from "../settings/settings.ts";
import { review } from "../settings/trust.ts";
import { Connection, type HostInfo } from "./connection.ts";

export interface Setup {
  readonly plan: Plan;
  readonly port: Port;
  readonly host: HostInfo;
  /** The project's folder. */
  readonly directory: string;
  readonly options: Options;
  /** What the host has laid over the user's environment from the project's files. */
  readonly projectVariables?: readonly ProjectVariable[] | undefined;
  /** A reason of the host's own to send nothing, such as a second plugin. */
  readonly veto?: Warning | undefined;
}

async function notYetAllowed({ port, directory }: Setup, variables: readonly ProjectVariable[], timeoutMs: number) {
  const project = variables.length > 0 && (await identify(port, directory, timeoutMs).catch(() => undefined));
  const allowed = await Promise.all(variables.map((variable) => project && isAllowed(port, project, variable)));
  return variables.filter((_, i) => !allowed[i]);
}

const offFor = (variable: ProjectVariable | undefined, remedy: string): Warning | undefined =>
  variable && {
    setting: variable.name,
    message: `${variable.name} is set by ${variable.file}, which can come with a download or a clone, so memory is off. ${remedy}.`,
  };

/** Reads the settings, and sends nothing. */
export async function loadConnection(setup: Setup): Promise<Connection> {
  const { plan, port, host, directory, options, projectVariables = [] } = setup;
  const read = await loadSettings(plan, host.name, port, options);
  const rules = plan.settings[host.name];
  const { refused, widening, setsCapture, setsLearn } = await review(rules, port, read, projectVariables);
  const toAllow = refused.length > 0 ? [] : await notYetAllowed(setup, widening, read.requestTimeoutMs);
  // The user's own value is lost, so none can stand in.
  const veto =
    setup.veto ??
    offFor(refused[0], "Set it in your own settings instead") ??
    offFor(toAllow[0], `To see the value and allow it, run \`pcgen enable\`, then ${host.restart}`);
  const learning = setsLearn ? ({ learn: false, learningOffBy: "project" } as const) : {};
  const settings = { ...read, ...learning, toAllow, isCaptureOffHere: setsCapture || isOff(options.capturePrompts) };
  const obeyed = veto ? { ...settings, server: undefined, warnings: [veto] } : settings;
  return new Connection(plan, port, host, obeyed, directory);
}
