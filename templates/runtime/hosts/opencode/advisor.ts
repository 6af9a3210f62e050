// What the advisor's adapters for OpenCode 1.x and 2.x share.

import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Advisor, type Backend, type Records } from "../../advisor/advisor.ts";
import { callLine, recordsFolder, sessionLine } from "../../advisor/metrics.ts";
import { advisorSettings } from "../../advisor/settings.ts";
import { isOff } from "../../core/settings.ts";
import type { OpenCodePlugin } from "./plugin.ts";

/** How long a result, or the host's exit, waits for a side session to be removed. */
export const cleanupMs = 2000;

async function recordsOf({ port, directory }: OpenCodePlugin): Promise<Records> {
  // Where ocAdvisor keeps it, whatever XDG_DATA_HOME says.
  const calls = join(await port.home(), ".local", "share", "opencode", "ocAdvisor-metrics.jsonl");
  const sessions = join(await recordsFolder(port), "opencode.jsonl");
  const append = (file: string, line: string) => {
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      appendFileSync(file, line, { mode: 0o600 });
    } catch (error) {
      port.log("warn", `The advisor's use was not recorded: ${error}`);
    }
  };
  return {
    call: (record) => append(calls, callLine({ ...record, host: "opencode", directory })),
    substantial: (session) => append(sessions, sessionLine("opencode", session)),
  };
}

/** Undefined while the advisor is off, which then costs nothing. */
export async function loadAdvisor(plugin: OpenCodePlugin, backend: Backend): Promise<Advisor | undefined> {
  const { plan, options, port, memory } = plugin;
  if (!plan.advisor.enabled || isOff(options.advisor)) return undefined;
  const rules = plan.advisor.opencode;
  const settings = advisorSettings(rules, options, process.env);
  for (const { message } of settings.warnings) port.log("warn", message);
  return new Advisor(rules, settings, memory, backend, await recordsOf(plugin));
}
