// The `advisor` tool: the part of the advisor's back end that OpenCode and Pi share.

import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Advisor } from "../../advisor/advisor.ts";
import type { Backend } from "../../advisor/backend.ts";
import { readConversation } from "../../advisor/conversation.ts";
import { fullPrompt } from "../../advisor/full-prompt.ts";
import { questionWithChoices } from "../../advisor/input.ts";
import { type Model, ModelChooser } from "../../advisor/models.ts";
import { recordsFolder } from "../../advisor/records.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import type { Setup } from "../../core/server/load.ts";
import { isOff } from "../../core/settings/settings.ts";
import { ModelError, providerError } from "../../model/error.ts";
import type { HostModel } from "../../model/host-model.ts";
import { advisorSettings } from "./advisor-settings.ts";

type Plugin = Pick<Setup, "plan" | "options" | "port" | "directory"> & { readonly memory: Memory };

/** The part that differs between them. */
interface Host extends Pick<Backend, "session"> {
  readonly name: "opencode" | "pi";
  /** Has the records of calls, if they are kept apart from those of sessions. */
  readonly callsFile?: string;
  readonly hostModel: HostModel;
  models(): Promise<readonly Model[]>;
}

export type AdvisorTool = NonNullable<Awaited<ReturnType<typeof loadAdvisorTool>>>;

/** Undefined while the advisor is off, which then costs nothing. */
export async function loadAdvisorTool({ plan, options, port, memory, directory }: Plugin, host: Host) {
  if (!plan.advisor.enabled || isOff(options.advisor)) return undefined;
  const { candidates, warnings, ...settings } = advisorSettings(plan.advisor[host.name], options, process.env);
  for (const { message } of warnings) port.log("warn", message);
  const rules = { ...plan.advisor[host.name], ...settings };
  const inputs = questionWithChoices(rules.questionHelp, rules.efforts);
  const models = new ModelChooser(candidates, host.models);
  const ownFile = join(await recordsFolder(port), `${host.name}.jsonl`);
  const files = { call: host.callsFile ?? ownFile, session: ownFile };
  const advisor = new Advisor(rules, {
    host: host.name,
    inputs,
    project: async () => ({ root: directory, port, memory }),
    model: () => models.choose(),
    session: host.session,
    conversation: ({ session }) => readConversation(session, host.session),
    prompt: (material) => fullPrompt(material, rules),
    hostModel: () => ({
      generate: (request) =>
        host.hostModel.generate(request).catch((error) => {
          throw error instanceof ModelError ? error : providerError(String(error));
        }),
    }),
    record(line, _, kind) {
      mkdirSync(dirname(files[kind]), { recursive: true, mode: 0o700 });
      appendFileSync(files[kind], line, { mode: 0o600 });
    },
  });
  const status = async () => ({ ...(await models.status()), warnings });
  return { name: "advisor", rules, shown: inputs.schema, advisor, models, status };
}
