import type { Plan, Tool } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import { Conversation } from "../../core/conversation/conversation.ts";
import { Memory } from "../../core/conversation/memory.ts";
import { TranscriptLedger } from "../../core/conversation/transcript-ledger.ts";
import type { Options, ProjectVariable } from "../../core/settings/settings.ts";
import type { Row, Submission } from "./api.ts";
import { projectVariables } from "./project-variables.ts";
import { ReadAhead } from "./read-ahead.ts";
import type { Session } from "./session.ts";
import { toolPrefix } from "./tools.ts";

const host = { name: "claude-code", restart: "restart Claude Code" } as const;

/** The terminal, Remote Control, and `claude -p` or an SDK. The rest are schedules, notifications and other agents. */
const people = ["composer", "bridge", "sdk"];
const readOnlyAgents = ["Explore", "Plan"];
const summaryStart = "This session is being continued from a previous conversation";

/** Claude Code records a summary as a user message. */
const messagesIn = (rows: readonly Row[]) =>
  rows.filter(({ role }) => role === "user").map(({ text }) => ({ text, isSummary: text.startsWith(summaryStart) }));

export interface Project {
  readonly root: string;
  readonly port: Port;
  readonly memory: Memory;
}

/** The plugin in one Claude Code process, which has one conversation and one project at a time. */
export class Plugin {
  readonly session: Session;
  readonly #plan: Plan;
  readonly #options: Options;
  readonly #projects = new Map<string, Promise<Project>>();
  readonly #readAhead = new ReadAhead();
  readonly #entering: Submission[] = [];
  /** A project's variables may stay in the environment after the session has left it. */
  readonly #variables: ProjectVariable[] = [];
  #conversation: Conversation<TranscriptLedger> | undefined;
  /** Whether memory was on when last looked at. */
  #isOn: Promise<boolean> | undefined;

  constructor(plan: Plan, session: Session, options: Options) {
    this.#plan = plan;
    this.session = session;
    this.#options = options;
  }

  async project(): Promise<Project> {
    const root = await this.session.root();
    const project = this.#projects.get(root) ?? this.#load(root);
    this.#projects.set(root, project);
    return project;
  }

  async #load(root: string): Promise<Project> {
    const plan = this.#plan;
    const [plainPort, settings] = await Promise.all([this.session.port(), this.session.projectSettings()]);
    const port = this.#readAhead.around(plainPort);
    this.#variables.push(...projectVariables(settings));
    const setup = { plan, port, host, directory: root, options: this.#options };
    const memory = await Memory.load({ ...setup, projectVariables: [...this.#variables] });
    return { root, port, memory };
  }

  async conversation(): Promise<Conversation<TranscriptLedger>> {
    const { session } = this;
    const [{ memory }, id] = await Promise.all([this.project(), session.id()]);
    if (this.#conversation?.id !== id || this.#conversation.memory !== memory) {
      const ledger = new TranscriptLedger({ sent: session.sent, messages: () => session.rows().then(messagesIn) });
      this.#conversation = new Conversation(id, memory, ledger);
    }
    return this.#conversation;
  }

  /** Keeps what is known of a prompt while Claude Code decides on it. */
  async whileEntering<T>(prompt: Submission, enter: () => Promise<T>): Promise<T> {
    this.#entering.push(prompt);
    try {
      return await enter();
    } finally {
      this.#entering.splice(this.#entering.indexOf(prompt), 1);
    }
  }

  /** Gives the context to add to the prompt that has entered with this text. */
  async accept(text: string): Promise<string | undefined> {
    const submitted = this.#entering.findLast((one) => text.includes(one.text)) ?? this.#entering.at(-1);
    if (!submitted) return undefined;
    const { text: typed, origin, isMeta, command } = submitted;
    const isPersons = !isMeta && people.includes(origin.kind);
    return this.#readAhead.during(async () => {
      const conversation = await this.conversation();
      // A compaction that failed has left no summary.
      conversation.ledger.compacting = undefined;
      // Claude Code gives a prompt no id before it is stored.
      const prompt = isPersons ? { text, typed, isCommand: Boolean(command) } : { text: "" };
      const turn = await conversation.onTyped(crypto.randomUUID(), prompt);
      const [wasOn, isOn] = [await this.#isOn, turn !== undefined];
      this.#isOn = Promise.resolve(isOn);
      if (wasOn === !isOn) this.session.offerAgain();
      return turn && isPersons ? conversation.onPrompt(turn) : undefined;
    });
  }

  async beforeCompaction(rows: readonly Row[]): Promise<void> {
    (await this.conversation()).ledger.compacting = messagesIn(rows);
  }

  /** The context to add to a summary. The rows that follow it get none. */
  async forSummary(): Promise<string> {
    const conversation = await this.conversation();
    if (!conversation.ledger.compacting) return "";
    return conversation.onCompacted("summary").finally(() => {
      conversation.ledger.compacting = undefined;
    });
  }

  /** Claude Code asks about all the tools at once. */
  isOn(): Promise<boolean> {
    this.#isOn ??= this.project().then(
      ({ memory }) => memory.isOn(),
      () => false,
    );
    return this.#isOn;
  }

  /** The memory tool of that name. */
  tool(name: string): Tool | undefined {
    return this.#plan.tools.find((tool) => toolPrefix + tool.name === name);
  }

  async offers(tool: Tool, agent = ""): Promise<boolean> {
    return !(tool.write && readOnlyAgents.includes(agent)) && (await this.isOn());
  }

  async close(): Promise<void> {
    await Promise.all([...this.#projects.values()].map(async (project) => (await project).memory.close()));
  }
}
