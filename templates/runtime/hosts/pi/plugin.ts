import { nameOf } from "../../advisor/models.ts";
import type { Plan, Tool } from "../../core/base/plan.ts";
import type { Level, Port } from "../../core/base/port.ts";
import { stateFolder } from "../../core/base/state-folder.ts";
import { Memory } from "../../core/conversation/memory.ts";
import { Replay } from "../../core/conversation/replay.ts";
import type { StepCall } from "../../core/conversation/replayed-ledger.ts";
import { learnOn } from "../../learning/learner.ts";
import type { AdvisorTool } from "../node/advisor.ts";
import { appendLog } from "../node/log.ts";
import { createPort } from "../node/port.ts";
import { loadAdvisor } from "./advisor.ts";
import { type Context, type Input, type Message, type Pi, textIn } from "./api.ts";
import { Inputs } from "./inputs.ts";
import { piModel } from "./model.ts";
import { advisorSpec, toolSpec } from "./tools.ts";

const host = { name: "pi", restart: "restart Pi" } as const;

/** Whatever this Pi starts inherits the variable. */
process.env.PCGEN_PI_PID ??= String(process.pid);
const hasParent = process.env.PCGEN_PI_PID !== String(process.pid);

/** A subagent is another Pi. With a parent that lacks this plugin, it is known only by keeping no session. */
const isSubagent = ({ mode, sessionManager }: Context) =>
  mode !== "tui" && (hasParent || !sessionManager.getSessionFile());

const rivalWarning = {
  setting: "Pi's packages",
  message: "Another extension has pc_* tools, so pcgen's is off. If that is PowerContext's own, `pi remove` it.",
};

/** Pi gives a message no id. Recall is added to the user's messages, and to a summary that has replaced them. */
const idOf = (message: Message) =>
  ["user", "compactionSummary"].includes(message.role) ? `${message.timestamp}-${textIn(message).length}` : "";

/** By the message that holds the result. Some providers give many calls the same id. */
function callsIn(messages: readonly Message[]): Map<Message, StepCall> {
  const [made, calls] = [new Map<string, Omit<StepCall, "id">>(), new Map<Message, StepCall>()];
  for (const message of messages) {
    const { content, toolCallId = "", timestamp, isError } = message;
    for (const part of typeof content === "object" ? content : [])
      if (part.type === "toolCall") made.set(part.id, { tool: part.name, input: part.arguments });
    const call = !isError && made.get(toolCallId);
    if (call) calls.set(message, { ...call, id: `${timestamp}-${toolCallId}` });
  }
  return calls;
}

async function portFor(context: Context): Promise<Port> {
  const notify = (level: Level, message: string) => {
    try {
      if (context.hasUI) context.ui.notify(message, level === "warn" ? "warning" : "info");
      else if (level === "warn") process.stderr.write(`${message}\n`);
    } catch {
      // The session has been replaced.
    }
  };
  const port = createPort({ notify, log: (level, message) => appendLog(state, host.name, level, message) });
  const state = await stateFolder(port);
  return port;
}

/** The plugin in one session. */
export class Plugin {
  readonly #plan: Plan;
  readonly #pi: Pi;
  readonly #session: string;
  readonly #memory: Memory;
  readonly #replay: Replay;
  #advisor: AdvisorTool | undefined;
  /** Empty beside another extension with the same names. */
  #tools: readonly Tool[] = [];
  /** The tools that this plugin has taken out of the model's request. Any others that are out, the user has taken. */
  readonly #withheld = new Set<string>();
  readonly #inputs = new Inputs();

  private constructor(plan: Plan, pi: Pi, session: string, memory: Memory) {
    this.#plan = plan;
    this.#pi = pi;
    this.#session = session;
    this.#memory = memory;
    this.#replay = new Replay(memory);
  }

  static async load(plan: Plan, pi: Pi, context: Context): Promise<Plugin> {
    const hasRival = pi.getAllTools().some(({ name }) => plan.tools.some((tool) => tool.name === name));
    const setup = { plan, host, port: await portFor(context), directory: context.cwd, options: {} };
    const memory = await Memory.load({ ...setup, veto: hasRival ? rivalWarning : undefined });
    const plugin = new Plugin(plan, pi, context.sessionManager.getSessionId(), memory);
    if (hasRival) return plugin;
    plugin.#tools = plan.tools;
    for (const tool of plan.tools) pi.registerTool(toolSpec(tool, memory, plugin.#replay));
    const hostModel = piModel(context);
    if (context.hasUI && !isSubagent(context)) learnOn(memory, hostModel);
    plugin.#advisor = await loadAdvisor({ ...setup, memory }, context, hostModel);
    if (plugin.#advisor) pi.registerTool(advisorSpec(plugin.#advisor));
    return plugin;
  }

  async status() {
    return { ...this.#memory.status(), advisor: await this.#advisor?.status() };
  }

  typed(input: Input, { hasUI }: Context): void {
    this.#inputs.add(input, hasUI ? [] : process.argv.slice(2));
  }

  /** Gives the model the guidance and the tools that apply to this run. */
  async offer(sections: { [name: string]: string }, { model }: Context): Promise<void> {
    const isOn = await this.#memory.isOn();
    const offers = new Map(this.#tools.map(({ name }) => [name, isOn]));
    if (isOn) sections.project_memory = this.#plan.guidance;
    if (this.#advisor) {
      const helps = await this.#advisor.models.offers(model ? nameOf(model) : "");
      offers.set(this.#advisor.name, helps);
      if (helps) sections.advisor = this.#advisor.rules.instruction;
    }
    const active = this.#pi.getActiveTools();
    const out = active.filter((name) => offers.get(name) === false);
    const back = [...this.#withheld].filter((name) => offers.get(name));
    for (const name of out) this.#withheld.add(name);
    for (const name of back) this.#withheld.delete(name);
    if (out.length + back.length > 0)
      this.#pi.setActiveTools([...active.filter((name) => !out.includes(name)), ...back]);
  }

  /** A message enters the conversation. */
  async accept(message: Message, context: Context): Promise<void> {
    const prompt = message.role === "user" && this.#inputs.take(textIn(message));
    if (!prompt) return;
    const { model } = context;
    const name = model && { provider: model.provider, id: model.id };
    await this.#replay.onTyped(
      this.#session,
      idOf(message),
      isSubagent(context) ? { text: prompt.typed ?? "" } : prompt,
      name,
    );
    this.#replay.onAccepted(this.#session, idOf(message));
  }

  /**
   * A prompt's block is a message of its own before it, as a model answers the last message. A summary's follows that,
   * and a file's ends the tool's result. Pi stores none of them.
   */
  async withRecall(messages: readonly Message[]): Promise<readonly Message[]> {
    const ids = messages.map(idOf);
    const step = messages.flatMap((message, at) =>
      ids[at] ? { id: ids[at], text: textIn(message), isSummary: message.role !== "user" } : [],
    );
    const calls = callsIn(messages);
    const blocks = await this.#replay.onStep(this.#session, step, [...calls.values()]);
    return messages.flatMap((message, at) => {
      const content = blocks.get(calls.get(message)?.id ?? ids[at] ?? "");
      if (!content) return message;
      if (calls.has(message) && typeof message.content === "object")
        return { ...message, content: [...message.content, { type: "text", text: content } as const] };
      const added = { role: "custom", customType: "powercontext-recall", content, display: false, timestamp: 0 };
      return message.role === "user" ? [added, message] : [message, added];
    });
  }

  compacted(): void {
    this.#replay.onCompacted(this.#session);
  }

  settled(): void {
    this.#replay.onTurnEnd(this.#session);
    void this.#advisor?.advisor.noteWork(this.#session).catch(() => {});
  }

  close(): Promise<void> {
    this.#advisor?.advisor.close();
    return this.#memory.close();
  }
}
