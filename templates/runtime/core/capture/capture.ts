import { Failure } from "../base/failure.ts";
import { member } from "../base/json.ts";
import { codePoints, sha256 } from "../base/text.ts";
import { afterRecallMs, Backoff } from "../base/time.ts";
import { headBranch } from "../project/head.ts";
import type { Project } from "../project/project.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { isLearning } from "../settings/learning.ts";
import { Flusher } from "./flush.ts";
import { idOf, Journal, type JournalPrompt, type ModelName, type Moment, type TypedTo } from "./journal.ts";
import {
  clearPrompts,
  type Destination,
  destinationOf,
  dropCopy,
  type Item,
  Outbox,
  type WaitingPrompt,
} from "./outbox.ts";
import { fittingParts } from "./source-size.ts";

/** The longest that a prompt waits for its turn's recall, which the Server answers later while it is storing. */
const headStartMs = 250;
const busyStatuses = [429, 503];
const maxUnnamed = 16;

/** A prompt that was accepted. Without a moment, it was typed just now. */
interface Accepted extends Pick<WaitingPrompt, "session" | "message" | "text"> {
  readonly model?: TypedTo;
  readonly moment?: Moment | undefined;
}

export async function momentOf(connection: Connection, project: Project, at: number, typedTo?: TypedTo) {
  const [branch, mayTeach, model] = await Promise.all([
    headBranch(connection.port, project),
    isLearning(connection),
    typeof typedTo === "function" ? typedTo() : typedTo,
  ]);
  return { at, branch: connection.secrets.redact(branch), model, mayTeach: mayTeach || undefined } satisfies Moment;
}

/** The Server's id for a prompt, or for a part of one. */
export const sourceId = async (scope: string, { host, session, message, text }: Omit<JournalPrompt, keyof Moment>) =>
  `${host}-user-prompt:${await sha256([scope, session, message, text].join("\0"))}`;

/** The Sources that a prompt is stored as. */
export const partsOf = ({ message, text }: Pick<WaitingPrompt, "message" | "text">) =>
  fittingParts(text)
    .filter((part) => part.trim())
    .map((part, index) => ({ message: index === 0 ? message : `${message}.${index + 1}`, text: part }));

/** Stores prompts as Sources, in order and in the background, and holds them while the Server is away. */
export class Capture {
  readonly outbox: Outbox;
  readonly #connection: Connection;
  readonly #flusher: Flusher;
  readonly #backoff = new Backoff();
  /** Changes to the outbox, in the order in which they were asked for. */
  #filing: Promise<unknown> = Promise.resolve();
  #sending: Promise<void> | undefined;
  #wasOn: boolean | undefined;
  /** No two prompts get the same time, so that the journal keeps their order. */
  #lastTime = 0;
  /** The newest prompts in the journal whose model is not known. */
  #unnamed: { readonly session: string; readonly journal: Journal; readonly id: string }[] = [];

  constructor(connection: Connection) {
    this.#connection = connection;
    this.outbox = new Outbox(connection);
    this.#flusher = new Flusher(connection);
  }

  /** Call at each prompt. When memory comes on, it takes over what waits, and when memory goes off, it drops it. */
  follow(isOn: boolean): void {
    const { settings, host, port } = this.#connection;
    if (isOn === this.#wasOn) return;
    this.#wasOn = isOn;
    this.#file(async () => {
      const project = await this.#connection.project().catch(() => undefined);
      const isThisProject = (prompt: Destination) => prompt.project.root === project?.root;
      if (!settings.capturePrompts) {
        await clearPrompts(
          port,
          "off",
          settings.isCaptureOffHere ? isThisProject : (prompt) => prompt.host === host.name,
        );
      } else if (isOn) await this.outbox.adopt();
      // Bad settings turn memory off too, but say nothing of what was written before.
      else if (project && (await this.#connection.isSwitchedOff(project)))
        await clearPrompts(port, "off", isThisProject);
    });
  }

  /** The message's id, with the session and the text, makes the Source's id. Recall's answer starts the sending. */
  add({ session, message, text, model, moment }: Accepted, to?: Destination): void {
    const { plan, port, secrets, settings } = this.#connection;
    if (!text.trim() || !settings.capturePrompts) return;
    const tooLong = text.length > plan.limits.capture && codePoints(text) > plan.limits.capture;
    if (tooLong || secrets.finds(text)) {
      port.log("info", `A prompt was not captured: it ${tooLong ? "is too long" : "holds something like a secret"}.`);
      return;
    }
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const at = this.#lastTime;
    this.#file(async () => {
      const destination = to ?? (await destinationOf(this.#connection, session));
      if (!destination) return;
      const typed = moment ?? (await momentOf(this.#connection, destination.project, at, model));
      const prompt = { ...typed, host: destination.host, session, message, text };
      const copy = await idOf(prompt);
      await this.#addToJournal(destination, prompt, copy);
      for (const part of partsOf(prompt)) await this.outbox.add({ ...destination, ...part, copy }, typed.at);
    });
    this.#backoff.restart(headStartMs, () => this.resume());
    if (to) this.resume();
  }

  /** For a host that names a session's model only once it has accepted the prompt. */
  nameModel(session: string, model: ModelName): void {
    this.#file(async () => {
      const own = this.#unnamed.filter((one) => one.session === session);
      this.#unnamed = this.#unnamed.filter((one) => !own.includes(one));
      for (const { journal, id } of own) await journal.change(id, { model }).catch(() => {});
    });
  }

  /** The Server has answered a recall. */
  resumeSoon(): void {
    this.#backoff.restart(afterRecallMs, () => this.resume());
  }

  resume(): void {
    this.#sending ??= this.#sendAll();
  }

  /** Resolves once the prompts so far would outlive the process. */
  async keep(): Promise<void> {
    await this.#filing;
  }

  /** Resolves when nothing more can be sent for now. A Server that just hung is not tried again. */
  async settle(withFlush = true): Promise<void> {
    await this.#filing;
    if (!this.#timedOut) this.resume();
    await this.#sending;
    if (withFlush) await this.#flusher.settle();
  }

  stop(): void {
    this.#backoff.stop();
    if (this.outbox.size > 0) this.#connection.port.log("warn", `Prompts still waiting at exit: ${this.outbox.size}.`);
  }

  get #timedOut(): boolean {
    return this.#connection.health.hasHung("capture");
  }

  #file(work: () => Promise<void>): void {
    this.#filing = this.#filing
      .then(work)
      .catch((error) => this.#connection.notices.failed("Capture", Failure.from(error)));
  }

  /** A prompt still goes to the Server when the disk fails. No turn waits for the trimming. */
  async #addToJournal({ project, scopeId }: Destination, prompt: JournalPrompt, id: string): Promise<void> {
    const { port } = this.#connection;
    const warn = () => port.log("warn", "The history in pcgen's state folder cannot be written.");
    const journal = await Journal.of(port, project.id);
    if (await journal.add({ ...project, scopeId }, prompt).catch(warn)) void journal.trim().catch(warn);
    if (!prompt.model) this.#unnamed = [...this.#unnamed, { session: prompt.session, journal, id }].slice(-maxUnnamed);
  }

  async #next(): Promise<Item | undefined> {
    await this.#filing;
    return this.outbox.next();
  }

  async #sendAll(): Promise<void> {
    for (let item = await this.#next(); item; item = await this.#next()) {
      // After a failure, only a prompt that has not been tried is worth sending at once.
      if ((await this.#send(item)) || (item.failures > 0 && !this.#timedOut && this.outbox.next()?.failures === 0))
        continue;
      this.#backoff.schedule(() => this.resume());
      break;
    }
    this.#sending = undefined;
  }

  /** Whether the prompt is done with. */
  async #send(item: Item): Promise<boolean> {
    try {
      const [access, waits] = await Promise.all([this.#connection.open(item.prompt), this.outbox.stillWaits(item)]);
      if (!access && !(await this.#connection.isSwitchedOff(item.prompt.project))) {
        this.outbox.leave(item.key);
        return true;
      }
      if (!access && waits) await dropCopy(this.#connection.port, item.prompt);
      if (access && waits) await access.inScope((scope) => this.#store(access, scope, item.prompt));
      this.#connection.health.setHung("capture", false);
    } catch (error) {
      const failure = Failure.from(error);
      this.#connection.notices.failed("Capture", failure);
      this.#connection.health.setHung("capture", failure.kind === "timeout");
      if (failure.isGranting) return false;
      if (this.#mayBeAboutThePrompt(failure)) item.failures++;
      if (!failure.isAboutContent) return false;
    }
    await this.outbox.remove(item.key);
    return true;
  }

  /** The Server, or a firewall before it, may trip over one prompt. That one must not hold up the rest. */
  #mayBeAboutThePrompt({ code, kind, answer, isEarly }: Failure): boolean {
    const rejected = answer ? !busyStatuses.includes(answer.status) : kind === "broken" || kind === "timeout";
    return !isEarly && (code === "internal_error" || (rejected && this.#connection.health.isAnswering));
  }

  async #store(access: Access, scope: string, prompt: WaitingPrompt): Promise<void> {
    const { host, session, message, text } = prompt;
    const body = {
      scope_id: scope,
      source_id: await sourceId(scope, prompt),
      content: text,
      metadata: { origin: host, event: "user_prompt_submit", session_id: session, message_id: message },
    };
    const position = member(
      (await access.client.send(this.#connection.plan.routes.capture, { body })).data,
      "position",
    );
    if (typeof position !== "number") throw new Failure("invalid_reply");
    this.#flusher.reach(scope, position);
  }
}
