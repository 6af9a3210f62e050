// The adapter for OpenCode 2.x.

import type { Plan } from "../../../core/base/plan.ts";
import { stateFolder } from "../../../core/base/state-folder.ts";
import { learnOn } from "../../../learning/learner.ts";
import { appendLog } from "../../node/log.ts";
import { createPort } from "../../node/port.ts";
import { OpenCodePlugin } from "../plugin.ts";
import { addAdvisor } from "./advisor.ts";
import type { Context, Rpc } from "./api.ts";
import { addMemory } from "./memory.ts";
import { SideSessions } from "./model.ts";
import { addTools } from "./tools.ts";

const host = { name: "opencode", restart: "run `opencode service restart` in that terminal" } as const;

const object = { type: "object" };
const rpcDefinition = {
  id: "powercontext",
  methods: { status: { input: object, output: object } },
  events: { notice: { schema: object } },
};

/** One service runs the turns of `opencode run` and of people alike, but only a person's are viewed. */
async function learnWhenViewed({ memory, replay }: OpenCodePlugin, context: Context, sides: SideSessions) {
  const startedAt = Date.now();
  for await (const { data } of context.event.subscribe({ types: ["session.viewed"] })) {
    if (replay.isOn(data.sessionID) === undefined) continue;
    sides.lastViewed = data.sessionID;
    learnOn(memory, sides, startedAt);
    replay.onTurnEnd(data.sessionID);
  }
}

export async function setup(plan: Plan, context: Context): Promise<(() => Promise<void>) | undefined> {
  // OpenCode 1.x calls this too, with a context that lacks these.
  if (!context.tool || !context.session) return undefined;
  let rpc: Rpc | undefined;
  const port = createPort({
    log: (level, message) => appendLog(state, "opencode", level, message),
    notify: (level, message) => void rpc?.events.emit("notice", { level, message }).catch(() => {}),
  });
  const state: string = await stateFolder(port);
  const { directory } = context.location;
  const plugin = await OpenCodePlugin.load({ plan, host, port, directory, options: context.options ?? {} });
  await addTools(plugin, context);
  await addMemory(plugin, context);
  const sides = new SideSessions(plugin, context);
  const tool = await addAdvisor(plugin, context, sides);
  void plugin.guard("viewed", learnWhenViewed)(plugin, context, sides);
  const status = async () => ({ ...plugin.memory.status(), ...(tool && { advisor: await tool.status() }) });
  // Last, so that an answer to `pcgen doctor` proves that everything above is in place.
  rpc = await context.rpc.register(rpcDefinition, { status });
  return () => {
    tool?.advisor.close();
    return plugin.memory.close();
  };
}
