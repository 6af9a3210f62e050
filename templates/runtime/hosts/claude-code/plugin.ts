import type { Plan, Tool } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import type { ModelName } from "../../core/capture/journal.ts";
import { Conversation } from "../../core/conversation/conversation.ts";
import { Memory } from "../../core/conversation/memory.ts";
import { ReplayedLedger } from "../../core/conversation/replayed-ledger.ts";
import { TranscriptLedger } from "../../core/conversation/transcript-ledger.ts";
import type { Options, ProjectVariable } from "../../core/settings/settings.ts";
import { learnOn } from "../../learning/learner.ts";
import type { Row, Submission } from "./api.ts";
import { projectVariables } from "./project-variables.ts";
import { ReadAhead } from "./read-ahead.ts";
import { withMark } from "./sent.ts";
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
  isInTurn = false;
  readonly #plan: Plan;
  readonly #options: Options;
  readonly #projects = new Map<string, Promise<Project>>();
  readonly #readAhead = new ReadAhead();
  readonly #entering: Submission[] = [];
  /** A project's variables may stay in the environment after the session has left it. */
  readonly #variables: ProjectVariable[] = [];
  #conversation: Conversation<TranscriptLedger> | undefined;
  /** Each has a context of its own. */
  readonly #subagents = new Map<string, Conversation>();
  /** The files that the entering prompt names with an @. */
  readonly #mentioned: string[] = [];
  /** Whether memory was on when last looked at. */
  #isOn: Promise<boolean> | undefined;
  /** As the conversation was given it, at its start or its last compaction. */
  #ownMemory: Promise<readonly string[]> | undefined;
  #hasPerson = false;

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
    memory.toldElsewhere = () => {
      this.#ownMemory ??= this.session.ownMemory();
      return this.#ownMemory;
    };
    if (this.#hasPerson) learnOn(memory, this.session.hostModel);
    return { root, port, memory };
  }

  /** A person is at this Claude Code, so it learns, in this project and in those that it moves to. */
  async startLearning(): Promise<void> {
    this.#hasPerson = true;
    learnOn((await this.project()).memory, this.session.hostModel);
  }

  async conversation(): Promise<Conversation<TranscriptLedger>> {
    const { session } = this;
    const [{ memory }, id] = await Promise.all([this.project(), session.id()]);
    if (this.#conversation?.id !== id || this.#conversation.memory !== memory) {
      const ledger = new TranscriptLedger({ sent: session.sent, messages: () => session.rows().then(messagesIn) });
      this.#conversation = new Conversation(id, memory, ledger);
      this.#ownMemory = undefined;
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
      this.#mentioned.length = 0;
    }
  }

  /** Gives the context to add to the prompt that has entered with this text. */
  async accept(text: string): Promise<string | undefined> {
    const submitted = this.#entering.findLast((one) => text.includes(one.text)) ?? this.#entering.at(-1);
    if (!submitted) return undefined;
    const { text: typed, origin, isMeta, command } = submitted;
    const [isPersons, since] = [!isMeta && people.includes(origin.kind), Date.now()];
    return this.#readAhead.during(async () => {
      const conversation = await this.conversation();
      // A compaction that failed has left no summary.
      conversation.ledger.compacting = undefined;
      // Claude Code gives a prompt no id before it is stored.
      const prompt = isPersons ? { text, typed, isCommand: Boolean(command) } : { text: "" };
      const turn = await conversation.onTyped(crypto.randomUUID(), prompt, () => this.#model());
      const [wasOn, isOn] = [await this.#isOn, turn !== undefined];
      this.#isOn = Promise.resolve(isOn);
      if (wasOn === !isOn) this.session.offerAgain();
      const paths = this.#mentioned.splice(0);
      this.isInTurn = true;
      if (!turn || !isPersons) return undefined;
      const texts = [await conversation.onPrompt(turn), await conversation.onFileOpened(turn.message, paths, since)];
      return texts.filter(Boolean).join("\n\n");
    });
  }

  async #model(): Promise<ModelName> {
    const [provider, id] = await Promise.all([this.session.provider(), this.session.model()]);
    return { provider, id };
  }

  /** The context to add to a file that is named with an @. Between turns it waits until the prompt is accepted. */
  async forMention(path: string, agent?: string): Promise<string> {
    if (agent || this.isInTurn) return this.forFiles("", [path], agent);
    this.#mentioned.push(path);
    return "";
  }

  /** The context to add to the result of a tool that has opened these files. */
  async forFiles(call: string, paths: readonly string[], agent?: string): Promise<string> {
    if (paths.length === 0) return "";
    const main = this.#conversation ?? (await this.conversation());
    if (!agent) return withMark(call, await main.onFileOpened(call, paths));
    const own = this.#subagents.get(agent) ?? new Conversation(agent, main.memory, new ReplayedLedger());
    this.#subagents.set(agent, own);
    return main.isOn === false ? "" : own.onFileOpened(call, paths);
  }

  /** A subagent has ended, or lost what it was given. */
  forget(agent: string): void {
    this.#subagents.delete(agent);
  }

  async beforeCompaction(rows: readonly Row[]): Promise<void> {
    this.#ownMemory = undefined;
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
