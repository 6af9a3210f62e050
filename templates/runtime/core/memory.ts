import { type Block, blockOf, summaryOf } from "./block.ts";
import type { Briefing } from "./briefing.ts";
import { Capture, type Prompt } from "./capture.ts";
import type { Earlier } from "./earlier.ts";
import type { Entry } from "./entry.ts";
import { Failure } from "./failure.ts";
import { Heard } from "./heard.ts";
import { type Learned, learnedBy, relearn } from "./learned.ts";
import { type Access, type HostInfo, Link } from "./link.ts";
import type { Plan, Tool } from "./plan.ts";
import type { Port } from "./port.ts";
import { Recall } from "./recall.ts";
import { loadSettings, type Options, type Settings, type Warning } from "./settings.ts";
import { findOutdated } from "./standing.ts";
import { within } from "./time.ts";
import { runTool, type ToolCall, type ToolResult, type Vetted, vetCall } from "./tool.ts";
import { splitPrivate, typedWords } from "./typed.ts";

/** The longest that a capture waits for its turn's recall, which the Server answers later while it is storing. */
const headStartMs = 250;

export interface Setup {
  readonly plan: Plan;
  readonly port: Port;
  readonly host: HostInfo;
  /** The project's folder. */
  readonly directory: string;
  readonly options: Options;
  /** The host's reason not to trust the settings. With it, nothing is sent. */
  readonly veto?: Warning | undefined;
  readonly isCaptureOffHere?: Settings["isCaptureOffHere"];
  /** From the process that served the prompt before. */
  readonly learned?: Learned | undefined;
}

/** Reads the settings. It starts no process and sends nothing. */
export async function loadLink({ plan, port, host, directory, options, veto, isCaptureOffHere }: Setup): Promise<Link> {
  const read = { ...(await loadSettings(plan, host.name, port, options)), isCaptureOffHere };
  return new Link(plan, port, host, veto ? { ...read, server: undefined, warnings: [veto] } : read, directory);
}

/** What a loaded plugin tells `pcgen doctor`. It holds no secret. */
export interface Status {
  readonly build: string;
  readonly tools: readonly string[];
  readonly serverUrl: string;
  readonly serverUrlFrom: string;
  readonly hasAuthorization: boolean;
  readonly tokenMark: number;
  readonly hasOwnerToken: boolean;
  readonly scopeId: string;
  readonly capturePrompts: boolean;
  readonly flushOnCapture: boolean;
  readonly warnings: readonly Warning[];
  readonly lastFailure: string | null;
}

/** Sixteen bits, which tell a stale token from a fresh one and cannot give it back. */
export function markOf(authorization: string): number {
  return [...authorization].reduce((mark, letter) => (mark * 257 + letter.charCodeAt(0)) % 65521, 0);
}

/** One project's memory, as an adapter uses it. No fault of the Server makes a method throw. */
export class Memory {
  readonly #link: Link;
  readonly #capture: Capture;
  readonly #recall: Recall;
  readonly #heard: Heard;
  readonly #learned: Learned | undefined;
  #newestRecall: Promise<unknown> = Promise.resolve();

  private constructor(link: Link, learned: Learned | undefined) {
    this.#link = link;
    this.#learned = relearn(link, learned);
    this.#capture = new Capture(link);
    this.#heard = new Heard(link.port, link.directory);
    this.#recall = new Recall(link, () => this.#capture.resume(), this.#learned?.hung);
  }

  static async load(setup: Setup): Promise<Memory> {
    return new Memory(await loadLink(setup), setup.learned);
  }

  get learned(): Learned {
    return learnedBy(this.#link, this.#recall.hung, this.#learned);
  }

  status(): Status {
    const { plan, settings, notices } = this.#link;
    return {
      build: plan.build,
      tools: plan.tools.map(({ name }) => name),
      serverUrl: settings.server?.base ?? "",
      serverUrlFrom: settings.serverFrom,
      hasAuthorization: settings.authorization !== "",
      tokenMark: markOf(settings.authorization),
      hasOwnerToken: settings.ownerToken !== "",
      scopeId: settings.scopeId,
      capturePrompts: settings.capturePrompts,
      flushOnCapture: settings.flushOnCapture,
      warnings: settings.warnings,
      lastFailure: notices.lastFailure,
    };
  }

  /** Whether memory is on for this project now. Call it at each prompt: the first call reports bad settings. */
  async isOn(): Promise<boolean> {
    const { settings, notices } = this.#link;
    for (const { message } of settings.warnings) notices.once(message);
    try {
      const access = await this.#link.open();
      this.#capture.follow(access !== undefined);
      return access !== undefined;
    } catch (error) {
      notices.lost(Failure.from(error));
      return false;
    }
  }

  /**
   * The words of a prompt that may be sent: none while memory is off, and otherwise those that the person typed and
   * did not mark as private. Call it once the host has accepted the prompt.
   */
  hear({ text }: Prompt, isOn: boolean): string {
    const [words, { hidden }] = [typedWords(text), splitPrivate(text)];
    this.#link.secrets.addPrivate(hidden);
    if (!isOn || hidden.length > 0) this.#heard.guard();
    if (isOn && words) this.#heard.note(words);
    return isOn ? words : "";
  }

  /** What a conversation's earlier texts allow to be asked about. */
  subjects(texts: readonly Earlier[]): Promise<string[]> {
    return this.#heard.subjects(texts);
  }

  /** What the Server knows on a subject, within the time budget of a turn that began at `since`. */
  recall(subject: string, since = Date.now(), maxBytes = Infinity): Promise<Block | undefined> {
    const found = this.#inTurn(since, (access, deadline) => this.#recall.ask(access, subject, deadline, maxBytes));
    this.#newestRecall = found.catch(() => undefined);
    return found.then((block) => (block?.text ? block : undefined));
  }

  /** What a conversation should know unasked, which may be an empty block. Undefined when the Server fails. */
  async brief(since = Date.now()): Promise<Briefing | undefined> {
    if (this.#link.settings.briefBytes === 0) return blockOf([]);
    return this.#inTurn(since, (access, deadline) => this.#recall.brief(access, deadline));
  }

  async #inTurn<T>(since: number, ask: (access: Access, deadline: number) => Promise<T>): Promise<T | undefined> {
    const deadline = since + this.#link.settings.httpBudgetMs;
    const access = deadline > Date.now() && (await this.#link.open().catch(() => undefined));
    return access ? ask(access, deadline) : undefined;
  }

  /** Those of the entries that the Server confirms to be revised or forgotten. Give the newest first. */
  async outdatedAmong(entries: readonly Entry[]): Promise<readonly Entry[]> {
    if (entries.length === 0 || this.isVerbatim || !this.isAnswering) return [];
    try {
      const access = await this.#link.open();
      return access ? await findOutdated(this.#link, access, entries) : [];
    } catch (error) {
      this.#link.notices.failed("The check of earlier recall", Failure.from(error));
      return [];
    }
  }

  /** Whether recall is the Server's prepared context alone, as the Server wrote it. */
  get isVerbatim(): boolean {
    return this.#link.settings.isVerbatim;
  }

  /** Whether the last recall got an answer, which tells an empty result from a failed one. */
  get isAnswering(): boolean {
    return this.#link.notices.lastFailure === null;
  }

  /** Tells the user that the model was given these blocks, for a prompt that found `matches`. */
  announce(added: readonly Block[], matches: Block | undefined): void {
    const summary = summaryOf(added, matches);
    if (summary) this.#link.notices.recalled(summary);
  }

  get captures(): boolean {
    return this.#link.settings.capturePrompts;
  }

  /** Queues the words that `hear` gave for a person's prompt, and returns at once. Start the turn's recall first. */
  capture(prompt: Prompt): void {
    if (this.captures) this.#capture.add(prompt, within(headStartMs, this.#newestRecall));
  }

  /** From now on, prompts are only put into the store. Another process will `collect` them. */
  leaveCaptures(): void {
    this.#capture.leave();
  }

  /** Sends the prompts that other processes have put into the store. */
  collect(): void {
    this.#capture.collect();
  }

  /** Throws only what `call.ask` throws. */
  run(tool: Tool, call: ToolCall): Promise<ToolResult> {
    return runTool(this.#link, tool, call);
  }

  /** For a host whose permission step comes before the tool runs. */
  vet(tool: Tool, session: string, args: unknown): Promise<Vetted | ToolResult> {
    return vetCall(this.#link, tool, session, args);
  }

  /** The text without anything secret-shaped, and without the Server's token. */
  redact(text: string): string {
    return this.#link.secrets.redact(text);
  }

  /** The same for the two ends of a long text, which is quicker. */
  redactEnds(text: string, limit: number): string {
    return this.#link.secrets.redactEnds(text, limit);
  }

  /** Waits for captures and flushes, at most for the turn's time budget, and not at all for a hung Server. */
  async settle({ withFlush = true } = {}): Promise<void> {
    const captures = this.#recall.isStalled ? this.#capture.keep() : this.#capture.settle(withFlush);
    await within(this.#link.settings.httpBudgetMs, Promise.all([captures, this.#heard.settle()]));
  }

  /** Sends what is left, within the time budget, and stops all timers. */
  async close(): Promise<void> {
    this.#recall.stop();
    await within(this.#link.settings.httpBudgetMs, Promise.all([this.#capture.settle(), this.#heard.settle()]));
    this.#capture.stop();
  }
}
