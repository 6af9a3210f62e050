// The tool `advise` of `pcgen mcp`: the advisor's back end on Codex and Gemini CLI.

import { Advisor } from "../../advisor/advisor.ts";
import type { Call } from "../../advisor/backend.ts";
import { readConversation, type SessionLog } from "../../advisor/conversation.ts";
import { questionOnly } from "../../advisor/input.ts";
import { recordsFolder } from "../../advisor/records.ts";
import { shortPrompt } from "../../advisor/short-prompt.ts";
import type { StartedAdviseRules } from "../../core/base/advisor-rules.ts";
import { parseJson, stringAt } from "../../core/base/json.ts";
import type { JsonObject, Plan } from "../../core/base/plan.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import { StoredLedger } from "../../core/conversation/stored-ledger.ts";
import { splitPrivate } from "../../core/privacy/private-parts.ts";
import type { HostName } from "../../core/settings/settings.ts";
import { call } from "../../engine/calls.ts";
import { hostModelOf } from "../../engine/models/models.ts";
import { port } from "../../engine/port.ts";
import { ModelError } from "../../model/error.ts";
import type { Adapter, HookEvent } from "./adapter.ts";
import type { Carried } from "./hook.ts";
import type { PluginInput } from "./plugin.ts";
import { linesWith, rowsAt, sizeOf } from "./transcript.ts";

export const adviseName = "advise";

/** Only the end of a transcript is sent, and a whole one may not fit in the engine. */
const maxReadBytes = 4 << 20;

/** Undefined while the advisor is off. A plan from an earlier release has no rules for these hosts. */
export const adviseRules = ({ advisor }: Plan, host: HostName) =>
  advisor.enabled && (host === "codex" || host === "gemini-cli") ? advisor[host] : undefined;

export class Advise {
  readonly #input: PluginInput;
  readonly #adapter: Adapter;
  readonly #rules: StartedAdviseRules;
  readonly #advisors = new Map<Memory, Advisor>();
  /** What this process's hooks have told of each thread. A subagent has no ledger that would. */
  readonly #threads = new Map<string, { readonly transcript: string; readonly parent: string | undefined }>();

  constructor(input: PluginInput, adapter: Adapter, rules: StartedAdviseRules) {
    this.#input = input;
    this.#adapter = adapter;
    this.#rules = rules;
  }

  get tool() {
    const { description, questionHelp } = this.#rules;
    return { name: adviseName, description, shown: questionOnly(questionHelp).schema, asks: false };
  }

  /** For `pcgen doctor`. */
  get status() {
    return { model: this.#rules.model, effort: this.#rules.effort };
  }

  onHook(memory: Memory, input: JsonObject, event: HookEvent | undefined): void {
    const [session, transcript, thread = session] = ["session_id", "transcript_path", "threadId"].map((key) =>
      stringAt(input, key),
    );
    if (!thread || !transcript) return;
    this.#threads.set(thread, { transcript, parent: session === thread ? undefined : session });
    if (event?.kind === "turnEnd") this.#noteWork(memory, thread);
  }

  run(memory: Memory, call: Omit<Call, "forRecord">): Promise<{ ok: boolean; text: string }> {
    return this.#advisorIn(memory)
      .run({ ...call, forRecord: {} })
      .then(
        (text) => ({ ok: true, text }),
        (error: Error) => ({ ok: false, text: error.message }),
      );
  }

  close(): void {
    for (const advisor of this.#advisors.values()) advisor.close();
  }

  /** Counts a conversation for the report's coverage. */
  #noteWork(memory: Memory, session: string): void {
    void this.#advisorIn(memory).noteWork(session);
  }

  async #transcriptOf(session: string): Promise<string | undefined> {
    const heard = this.#threads.get(session)?.transcript;
    return heard ?? (await StoredLedger.load<Carried>(port, this.#input, session)).progress.place?.transcript;
  }

  async #read({ connection }: Memory, id: string): Promise<SessionLog> {
    const transcript = await this.#transcriptOf(id);
    if (!transcript) throw new Error("No hook has named the transcript.");
    // The agent may have repeated a private part of any prompt, even of one that was typed while memory was off.
    for (const { text } of rowsAt(this.#adapter, { transcript, from: 0, mark: "" }))
      connection.secrets.addPrivate(splitPrivate(text).hidden);
    const lines = linesWith({ transcript, from: Math.max(0, sizeOf(transcript) - maxReadBytes) });
    const parent = this.#threads.get(id)?.parent;
    return { id, ...(parent && { parent }), ...this.#adapter.sessionIn(lines.map((line) => parseJson(line) ?? null)) };
  }

  #advisorIn(memory: Memory): Advisor {
    const [rules, { host }, { directory, port }] = [this.#rules, this.#input, memory.connection];
    const session = (id: string) => this.#read(memory, id);
    const advisor: Advisor =
      this.#advisors.get(memory) ??
      new Advisor(rules, {
        host,
        inputs: questionOnly(rules.questionHelp),
        project: async () => ({ root: directory, port, memory }),
        model: async () => ({
          provider: "",
          id: rules.model,
          variant: rules.effort,
          variants: [rules.effort],
          limit: {},
        }),
        session,
        conversation: (call) => readConversation(call.session, session),
        prompt: (material) => shortPrompt(material, rules, { failing: "", steps: "" }),
        hostModel: (call) => ({
          generate: async (request) => {
            // The host's default provider need not be the one that has this conversation.
            const provider = this.#adapter.providerOf(directory, (await this.#transcriptOf(call.session)) ?? "");
            if (!provider) throw new ModelError("provider_unavailable", "This conversation's provider is in doubt.");
            return hostModelOf(host, directory).generate({ ...request, model: { ...request.model, provider } });
          },
        }),
        record: async (line) => call("appendFile", { folder: await recordsFolder(port), name: `${host}.jsonl`, line }),
      });
    this.#advisors.set(memory, advisor);
    return advisor;
  }
}
