// The one way to load a project, for plugins and commands alike.

import type { Plan } from "../base/plan.ts";
import type { Port } from "../base/port.ts";
import { loadSettings, type Options, type Settings, type Warning } from "../settings/settings.ts";
import { Connection, type HostInfo } from "./connection.ts";

export interface Setup {
  readonly plan: Plan;
  readonly port: Port;
  readonly host: HostInfo;
  /** The project's folder. */
  readonly directory: string;
  readonly options: Options;
  /** The host's reason not to trust the settings. With it, nothing is sent. */
  readonly veto?: Warning | undefined;
  readonly isCaptureOffHere?: Settings["isCaptureOffHere"];
}

/** Reads the settings. It starts no process and sends nothing. */
export async function loadConnection({
  plan,
  port,
  host,
  directory,
  options,
  veto,
  isCaptureOffHere,
}: Setup): Promise<Connection> {
  const read = { ...(await loadSettings(plan, host.name, port, options)), isCaptureOffHere };
  return new Connection(plan, port, host, veto ? { ...read, server: undefined, warnings: [veto] } : read, directory);
}
