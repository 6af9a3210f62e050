// The adapter for OpenCode 1.x.

import { appendFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import type { Plan } from "../../../core/base/plan.ts";
import { afterRecallMs, within } from "../../../core/base/time.ts";
import type { Options } from "../../../core/settings/settings.ts";
import { learnOn } from "../../../learning/learner.ts";
import type { AdvisorTool } from "../../node/advisor.ts";
import { createPort } from "../../node/port.ts";
import { OpenCodePlugin } from "../plugin.ts";
import { toastOf } from "../toast.ts";
import { addAdvisor } from "./advisor.ts";
import type { Client, Hooks, Input } from "./api.ts";
import { memoryHooks } from "./memory.ts";
import { SideSessions } from "./model.ts";
import { toolHooks } from "./tools.ts";

const host = { name: "opencode", restart: "restart OpenCode" } as const;

const modelListMs = 20_000;

/** `opencode run` shows no toast. The terminal interface runs its plugins in a worker. */
const isHeadless = isMainThread && process.argv.slice(2).includes("run");

/** The terminal interface, or the server of an editor or an app. Commands such as `run` and `debug` load plugins too. */
const hasPerson =
  !isMainThread || (!isHeadless && process.argv.slice(2).some((word) => /^(serve|web|acp)$/.test(word)));

/** OpenCode loads every copy that it finds, and gives all in one project the same client. The first marks it. */
const loaded = Symbol.for("pcgen.loaded");

function portOf(client: Client) {
  const send = async (request: () => Promise<unknown>) => {
    try {
      await request();
    } catch {
      // There is nowhere left to report it.
    }
  };
  return createPort({
    log: (level, message) =>
      void send(() =>
        client.app.log({ body: { service: "powercontext", level, message: `PowerContext: ${message}` } }),
      ),
    notify(level, message) {
      const show = () => void send(() => client.tui.showToast({ body: toastOf(level, message) }));
      // A toast is a request to the host's own server, and a recall brings one.
      if (level === "info") setTimeout(show, afterRecallMs);
      else show();
      if (level === "warn" && isHeadless) process.stderr.write(`PowerContext: ${message}\n`);
    },
  });
}

/** One set of hooks that runs those of each part in turn. One that fails stops neither the others nor the turn. */
function combine(plugin: OpenCodePlugin, parts: readonly Hooks[]): Hooks {
  const hooks: Record<string, (...args: unknown[]) => Promise<void>> = {};
  for (const { tool: _, ...functions } of parts) {
    for (const [name, hook] of Object.entries(functions)) {
      const earlier = hooks[name];
      const guarded = plugin.guard(name, hook as (...args: unknown[]) => unknown);
      hooks[name] = async (...args) => {
        // The first runs before any `await`, as `submittedTo` needs.
        if (earlier) await earlier(...args);
        await guarded(...args);
      };
    }
  }
  return { ...hooks, tool: Object.fromEntries(parts.flatMap(({ tool }) => Object.entries(tool ?? {}))) };
}

/** Proof for `pcgen doctor` that the plugin runs. */
function statusHooks(plugin: OpenCodePlugin, advisor: AdvisorTool | undefined): Hooks {
  const file = process.env.PCGEN_STATUS_FILE;
  if (!file) return {};
  const write = (status: object) => appendFileSync(file, `${JSON.stringify(status)}\n`);
  let written: Promise<unknown> = Promise.resolve();
  return {
    config() {
      write(plugin.memory.status());
      // The host lists its models only once this hook has returned, so they follow on a line of their own.
      if (advisor) written = advisor.status().then((status) => write({ advisor: status }));
    },
    dispose: () => within(modelListMs, written),
  };
}

export async function server(plan: Plan, { client, directory }: Input, options: Options = {}): Promise<Hooks> {
  if (loaded in client) return {};
  Object.assign(client, { [loaded]: true });
  const plugin = await OpenCodePlugin.load({ plan, host, directory, options, port: portOf(client) });
  const sides = new SideSessions(plugin, client);
  const { tool, hooks } = await addAdvisor(plugin, client, sides);
  if (hasPerson) learnOn(plugin.memory, sides);
  // At the exit, the side sessions are waited for once those who ask have stopped.
  return combine(plugin, [
    toolHooks(plugin),
    ...hooks,
    memoryHooks(plugin, client),
    sides.hooks(),
    statusHooks(plugin, tool),
  ]);
}
