// The `advisor` tool: the part of the advisor's back end that OpenCode 1.x and 2.x share.

import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Advisor } from "../../advisor/advisor.ts";
import type { Backend } from "../../advisor/backend.ts";
import { readConversation } from "../../advisor/conversation.ts";
import { AdvisorError, providerError } from "../../advisor/error.ts";
import { fullPrompt } from "../../advisor/full-prompt.ts";
import { questionWithChoices } from "../../advisor/input.ts";
import { type Model, ModelChooser } from "../../advisor/models.ts";
import { recordsFolder } from "../../advisor/records.ts";
import { isOff } from "../../core/settings.ts";
import { advisorSettings } from "./advisor-settings.ts";
import type { OpenCodePlugin } from "./plugin.ts";

/** How long a result, or the host's exit, waits for a side session to be removed. */
export const cleanupMs = 2000;

/** The part that differs between them. */
interface Major extends Pick<Backend, "session" | "generate"> {
  models(): Promise<readonly Model[]>;
}

export type AdvisorTool = NonNullable<Awaited<ReturnType<typeof loadAdvisorTool>>>;

/** Undefined while the advisor is off, which then costs nothing. */
export async function loadAdvisorTool({ plan, options, port, memory, directory }: OpenCodePlugin, major: Major) {
  if (!plan.advisor.enabled || isOff(options.advisor)) return undefined;
  const { candidates, warnings, ...settings } = advisorSettings(plan.advisor.opencode, options, process.env);
  for (const { message } of warnings) port.log("warn", message);
  const rules = { ...plan.advisor.opencode, ...settings };
  const inputs = questionWithChoices(rules.questionHelp, rules.efforts);
  const models = new ModelChooser(candidates, major.models);
  const files = {
    // Where ocAdvisor keeps it, whatever XDG_DATA_HOME says.
    call: join(await port.home(), ".local", "share", "opencode", "ocAdvisor-metrics.jsonl"),
    session: join(await recordsFolder(port), "opencode.jsonl"),
  };
  const advisor = new Advisor(rules, {
    host: "opencode",
    inputs,
    project: async () => ({ root: directory, port, memory }),
    model: () => models.choose(),
    session: major.session,
    conversation: ({ session }) => readConversation(session, major.session),
    prompt: (material) => fullPrompt(material, rules),
    generate: (request, call) =>
      major.generate(request, call).catch((error) => {
        throw error instanceof AdvisorError ? error : providerError(String(error));
      }),
    record(line, _, kind) {
      mkdirSync(dirname(files[kind]), { recursive: true, mode: 0o700 });
      appendFileSync(files[kind], line, { mode: 0o600 });
    },
  });
  const status = async () => ({ ...(await models.status()), warnings });
  return { name: "advisor", rules, shown: inputs.schema, advisor, models, status };
}
