import { Failure } from "./failure.ts";
import { Flusher } from "./flush.ts";
import { member } from "./json.ts";
import type { Access, Link } from "./link.ts";
import { codePoints, sha256 } from "./text.ts";
import { Backoff } from "./time.ts";

export const maxQueuedPrompts = 256;
export const maxQueuedCharacters = 2_000_000;

export interface Prompt {
  readonly session: string;
  /** The host's id for the message. With the session and the text it makes the Source's id. */
  readonly message: string;
  /** What the user wrote, and nothing that the host or a plugin added. */
  readonly text: string;
}

/** Answers about the prompt itself, which sending it again would not change. */
const finalStatuses = [400, 409, 413, 422];
const busyStatuses = [429, 503];

/** Stores prompts as Sources, in order and in the background, and holds them while the Server is away. */
export class Capture {
  readonly #link: Link;
  readonly #flusher: Flusher;
  readonly #backoff = new Backoff();
  #queue: Prompt[] = [];
  #sending: Promise<void> | undefined;
  #timedOut = false;

  constructor(link: Link) {
    this.#link = link;
    this.#flusher = new Flusher(link);
  }

  /** Sending starts once `ready` has resolved, if nothing starts it sooner. */
  add(prompt: Prompt, ready: Promise<unknown>): void {
    const { plan, port, secrets, notices } = this.#link;
    if (!prompt.text.trim()) return;
    const tooLong = prompt.text.length > plan.limits.capture && codePoints(prompt.text) > plan.limits.capture;
    if (tooLong || secrets.finds(prompt.text)) {
      port.log("info", `A prompt was not captured: it ${tooLong ? "is too long" : "holds something like a secret"}.`);
      return;
    }
    this.#queue.push(prompt);
    while (this.#queue.length > maxQueuedPrompts || this.#queuedCharacters() > maxQueuedCharacters) {
      this.#queue.shift();
      notices.once("Too many prompts are waiting for the Server, so the oldest will not be captured.");
    }
    this.#backoff.reset();
    void ready.then(() => this.resume());
  }

  resume(): void {
    if (this.#queue.length > 0) this.#sending ??= this.#sendAll();
  }

  /** Resolves when nothing more can be sent for now. A Server that just hung is not tried again. */
  async settle(): Promise<void> {
    if (!this.#timedOut) this.resume();
    await this.#sending;
    await this.#flusher.settle();
  }

  drop(): void {
    this.#queue = [];
  }

  stop(): void {
    this.#backoff.stop();
    if (this.#queue.length > 0) this.#link.port.log("warn", `Prompts left uncaptured at exit: ${this.#queue.length}.`);
    this.drop();
  }

  #queuedCharacters(): number {
    return this.#queue.reduce((sum, { text }) => sum + text.length, 0);
  }

  async #sendAll(): Promise<void> {
    for (let prompt = this.#queue[0]; prompt; prompt = this.#queue[0]) {
      if (!(await this.#send(prompt))) {
        this.#backoff.schedule(() => this.resume());
        break;
      }
    }
    this.#sending = undefined;
  }

  /** Whether the queue can go on. */
  async #send(prompt: Prompt): Promise<boolean> {
    const { notices } = this.#link;
    const others = () => this.#queue.filter((other) => other !== prompt);
    try {
      const access = await this.#link.open();
      if (access) await access.inScope((scope) => this.#store(access, scope, prompt));
      this.#queue = access ? others() : [];
      this.#timedOut = false;
      return true;
    } catch (error) {
      const failure = Failure.from(error);
      notices.failed("Capture", failure);
      this.#timedOut = failure.kind === "timeout";
      const final = finalStatuses.includes(failure.answer?.status ?? 0);
      if (final) this.#queue = others();
      else if (this.#mayBeAboutThePrompt(failure) && this.#queue[0] === prompt) this.#queue = [...others(), prompt];
      return final;
    }
  }

  /** The Server, or a firewall before it, may trip over one prompt. That one must not hold up the rest. */
  #mayBeAboutThePrompt({ code, kind, answer }: Failure): boolean {
    const rejected = answer ? !busyStatuses.includes(answer.status) : kind === "broken" || kind === "timeout";
    return code === "internal_error" || (rejected && this.#link.notices.lastFailure === null);
  }

  async #store(access: Access, scope: string, { session, message, text }: Prompt): Promise<void> {
    const { plan, host } = this.#link;
    const body = {
      scope_id: scope,
      source_id: `${host.name}-user-prompt:${await sha256([scope, session, message, text].join("\0"))}`,
      content: text,
      metadata: { origin: host.name, event: "user_prompt_submit", session_id: session, message_id: message },
    };
    const position = member((await access.client.send(plan.routes.capture, { body })).data, "position");
    if (typeof position !== "number") throw new Failure("invalid_reply");
    this.#flusher.reach(scope, position);
  }
}
