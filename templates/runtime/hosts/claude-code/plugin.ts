import type { Plan, Tool } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import { Memory } from "../../core/conversation/memory.ts";
import type { Options, ProjectVariable } from "../../core/settings/settings.ts";
import type { Submission } from "./api.ts";
import { projectVariables } from "./project-variables.ts";
import { ReadAhead } from "./read-ahead.ts";
import { StoredRecall } from "./recall.ts";
import type { Session } from "./session.ts";
import { toolPrefix } from "./tools.ts";

const host = { name: "claude-code", restart: "restart Claude Code" } as const;

/** The terminal, Remote Control, and `claude -p` or an SDK. The rest are schedules, notifications and other agents. */
const people = ["composer", "bridge", "sdk"];
const readOnlyAgents = ["Explore", "Plan"];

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
  #conversation: { readonly id: string; readonly recall: StoredRecall } | undefined;
  /** Whether memory was on when last looked at. */
  #isOn: boolean | undefined;
  #looking: Promise<boolean> | undefined;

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

  async recall(): Promise<StoredRecall> {
    return this.#recallOf(await this.session.id());
  }

  #recallOf(id: string): StoredRecall {
    if (this.#conversation?.id !== id) this.#conversation = { id, recall: new StoredRecall(this.session) };
    return this.#conversation.recall;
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

  /** Starts the capture of the prompt that has entered with this text, and gives the context to add to it. */
  async accept(entered: string): Promise<string | undefined> {
    const prompt = this.#entering.findLast(({ text }) => entered.includes(text)) ?? this.#entering.at(-1);
    if (!prompt) return undefined;
    // What another plugin has added is not the person's, and what it has masked must stay so.
    const text = prompt.command || entered.includes(prompt.text) ? prompt.text : entered;
    return this.#readAhead.during(() => this.#accept({ ...prompt, text }));
  }

  async #accept({ text, origin, isMeta, command }: Submission): Promise<string | undefined> {
    const since = Date.now();
    const [{ memory }, session] = await Promise.all([this.project(), this.session.id()]);
    const isOn = await memory.isOn();
    if (isOn !== (this.#isOn ?? isOn)) this.session.offerAgain();
    this.#isOn = isOn;
    if (isMeta || !people.includes(origin.kind)) return undefined;
    // Claude Code gives a prompt no id before it is stored.
    const prompt = { session, message: crypto.randomUUID(), text };
    const words = memory.hear(prompt, isOn);
    if (!isOn) return undefined;
    const block = this.#recallOf(session).forPrompt(memory, words, since);
    if (!command) memory.capture({ ...prompt, text: words });
    return block;
  }

  async isOn(): Promise<boolean> {
    if (this.#isOn !== undefined) return this.#isOn;
    // Claude Code asks about all the tools at once.
    this.#looking ??= this.project()
      .then(({ memory }) => memory.isOn())
      .finally(() => {
        this.#looking = undefined;
      });
    const isOn = await this.#looking;
    this.#isOn ??= isOn;
    return this.#isOn;
  }

  /** The memory tool of that name. */
  tool(name: string): Tool | undefined {
    return this.#plan.tools.find((tool) => toolPrefix + tool.name === name);
  }

  async offers(tool: Tool, agent = ""): Promise<boolean> {
    return !(tool.write && readOnlyAgents.includes(agent)) && (await this.isOn());
  }

  async settle(): Promise<void> {
    await Promise.all([...this.#projects.values()].map(async (project) => (await project).memory.settle()));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#projects.values()].map(async (project) => (await project).memory.close()));
  }
}
