// What the adapters for OpenCode 1.x and 2.x share.

import { isObject } from "../../core/base/json.ts";
import type { Plan, Tool } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import { oneLine } from "../../core/base/text.ts";
import { within } from "../../core/base/time.ts";
import type { ModelName } from "../../core/capture/journal.ts";
import { Memory } from "../../core/conversation/memory.ts";
import { Replay } from "../../core/conversation/replay.ts";
import type { Prompt } from "../../core/privacy/typed-words.ts";
import type { Setup } from "../../core/server/load.ts";
import type { Options } from "../../core/settings/settings.ts";
import { localToolOf } from "../../core/tools/local.ts";
import { pagesOf } from "../../core/tools/preview.ts";
import type { ToolCall } from "../../core/tools/tool.ts";
import { toastOf } from "./toast.ts";

/** A permission step that lasts this long is waiting for a person. */
const promptShownMs = 300;
/** What a toast holds on a small terminal. */
const [toastRows, toastColumns] = [12, 52];
/** How long a result, or the host's exit, waits for a side session to be removed. */
export const cleanupMs = 2000;

/** Consultations are recorded where ocAdvisor keeps them, whatever XDG_DATA_HOME says. */
export async function advisorHost(port: Port) {
  return { name: "opencode", callsFile: `${await port.home()}/.local/share/opencode/ocAdvisor-metrics.jsonl` } as const;
}

type AskingCall = ToolCall & Required<Pick<ToolCall, "ask">>;

export const hasNested = (args: unknown) =>
  isObject(args) && Object.values(args).some((value) => typeof value === "object" && value !== null);

/** The plugin in one project folder. */
export class OpenCodePlugin {
  readonly plan: Plan;
  readonly port: Port;
  readonly directory: string;
  readonly options: Options;
  readonly memory: Memory;
  readonly replay: Replay;
  /** Sessions that the plugin itself runs. They get no recall, capture or guidance. */
  readonly sideSessions = new Set<string>();

  private constructor({ plan, port, directory, options }: Setup, memory: Memory) {
    this.plan = plan;
    this.port = port;
    this.directory = directory;
    this.options = options;
    this.memory = memory;
    this.replay = new Replay(memory);
  }

  static async load(setup: Setup): Promise<OpenCodePlugin> {
    return new OpenCodePlugin(setup, await Memory.load(setup));
  }

  /** A hook that throws loses the user's prompt, so every hook goes through this. */
  guard<A extends unknown[]>(name: string, hook: (...args: A) => unknown): (...args: A) => Promise<void> {
    return async (...args) => {
      try {
        await hook(...args);
      } catch (error) {
        this.port.log("warn", `The ${name} hook failed: ${oneLine(this.memory.redact(String(error)), 300)}`);
      }
    };
  }

  /** Notes a prompt. Of those that no client has submitted, only a subagent's task is searched for. */
  async begin(
    session: string,
    message: string,
    prompt: Prompt,
    isSubagent: () => Promise<boolean>,
    model?: ModelName,
  ): Promise<void> {
    if (this.sideSessions.has(session)) return;
    const isSearched = prompt.typed !== undefined || (await isSubagent().catch(() => false));
    await this.replay.onTyped(session, message, isSearched ? prompt : { text: "" }, model);
  }

  /** Whether a session's model should be given the guidance and the tools. */
  async offersMemory(session: string): Promise<boolean> {
    return !this.sideSessions.has(session) && (this.replay.isOn(session) ?? (await this.memory.isOn()));
  }

  /** OpenCode marks a call as failed when it throws, and shows the model the message. */
  async run(tool: Tool, call: AskingCall, isHidden = hasNested(call.args)): Promise<string> {
    // The arguments of a local tool do not say what it does.
    const needsToast = isHidden || localToolOf(tool);
    const result = await this.memory.run(tool, {
      ...call,
      ask: (preview) => (needsToast ? this.#askWithToasts(tool, call, preview) : call.ask(preview)),
    });
    if (result.outdatesRecall) this.replay.onEntriesChanged(result.outdated ?? call.args);
    if (!result.ok) throw new Error(result.text);
    return result.text;
  }

  /** Above its prompt OpenCode shows a call's plain arguments only, so a call with others is shown in toasts, a question for each. */
  async #askWithToasts(tool: Tool, { ask }: AskingCall, preview: string): Promise<void> {
    const pages = pagesOf(preview, toastRows, toastColumns);
    for (const [at, page] of pages.entries()) {
      const asking = ask(preview).then(() => true);
      // A rule of the user's has answered.
      if (await within(promptShownMs, asking)) return;
      const part = pages.length > 1 ? ` (part ${at + 1} of ${pages.length})` : "";
      const message = `${tool.name} would ${localToolOf(tool)?.action ?? "send"}${part}:\n${page}`;
      do this.port.notify("info", message);
      while (!(await within(toastOf("info", message).duration, asking)));
    }
  }
}

/** A system prompt with our text joined to it once. A second system message would break some model servers. */
export function withGuidance(system: string, guidance: string): string {
  return system.includes(guidance) ? system : [system, guidance].filter(Boolean).join("\n\n");
}
