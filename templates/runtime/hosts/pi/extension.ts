// The extension. Pi runs this function again for each session, and goes on with the turn when a handler throws.

import { writeFileSync } from "node:fs";
import { plan } from "#plan";
import type { Pi } from "./api.ts";
import { Plugin } from "./plugin.ts";

export default function (pi: Pi): void {
  let plugin: Plugin | undefined;

  // Tools are registered only now, because Pi refuses to start when two extensions give it one name while it loads.
  pi.on("session_start", async (_, context) => {
    plugin ??= await Plugin.load(plan, pi, context);
    const file = process.env.PCGEN_STATUS_FILE;
    if (file) writeFileSync(file, JSON.stringify(await plugin.status()), { flag: "wx" });
  });
  pi.on("input", (event, context) => plugin?.typed(event, context));
  pi.on("before_agent_start", (event, context) => plugin?.offer(event.systemPromptOptions.sections, context));
  pi.on("message_start", ({ message }, context) => plugin?.accept(message, context));
  pi.on("context", async ({ messages }) => plugin && { messages: await plugin.withRecall(messages) });
  pi.on("session_compact", () => plugin?.compacted());
  pi.on("agent_settled", () => plugin?.settled());
  pi.on("session_shutdown", () => plugin?.close());
}
