// What `pcgen learn` would send on one host, and the sending of one piece of it.

import { oneLine } from "../core/base/text.ts";
import { pause } from "../core/base/time.ts";
import type { ModelName } from "../core/capture/journal.ts";
import type { Connection } from "../core/server/connection.ts";
import type { HostName } from "../core/settings/settings.ts";
import { hostModelOf } from "../engine/models/models.ts";
import { learnFrom, type Outcome } from "../learning/learn.ts";
import { Marks, type Reading, readingsOf, typedTo, unreadIn } from "../learning/readings.ts";
import { hasFailed, lastWeek } from "../learning/spending.ts";
import { stepsLeft, trialOf } from "../learning/trial.ts";
import { ModelError } from "../model/error.ts";
import type { HostModel } from "../model/host-model.ts";
import { HostsPast, type Omission, type Past, type PastTyped } from "../past/past.ts";

/** One request. It holds no text, as all of a project's might not fit the engine. */
export interface Step {
  readonly host: HostName;
  readonly conversation: string;
  readonly from: number;
  readonly to: number;
  readonly prompts: number;
  readonly typedTo: string;
  readonly reader: ModelName;
  readonly isAssumed: boolean;
  /** What is left of the reader's trial. */
  readonly trialSteps: number;
  /** A request about its conversation has failed lately, so it must not hold up the others. */
  readonly hasFailed: boolean;
}

interface Skipped {
  readonly host: HostName;
  readonly reason: Omission | "provider" | "no reader" | "failed trial" | "damaged";
  readonly detail: string;
  prompts: number;
  conversations: number;
}

export class HostPlan {
  readonly #connection: Connection;
  readonly #host: HostName;
  readonly #hostModel: HostModel;
  /** Undefined for a run that reads only what the learner has left. */
  readonly #past: HostsPast | undefined;
  readonly #readers = new Map<string, Promise<ModelName | string>>();
  readonly #skipped = new Map<string, Skipped & { last: string }>();

  constructor(connection: Connection, host: HostName, past: Past | undefined) {
    this.#connection = connection;
    this.#host = host;
    this.#hostModel = hostModelOf(host, connection.directory);
    this.#past = past && new HostsPast(past, host);
  }

  /** It asks no model. With `retries`, a failed trial counts as not begun. */
  async make(signal: AbortSignal, retries: boolean): Promise<{ steps: Step[]; skipped: Skipped[] }> {
    const [{ port }, host, steps] = [this.#connection, this.#host, [] as Step[]];
    const failed = new Set((await lastWeek(port)).filter(hasFailed).map(({ subject }) => subject));
    for await (const reading of this.#unread(signal)) {
      const [{ conversation }, prompts, model] = [reading, reading.prompts as PastTyped[], typedTo(reading)];
      if (!model?.provider) {
        this.#skip(conversation, "provider", prompts.length);
        continue;
      }
      const reader = await this.#readerFor(model);
      if (typeof reader === "string") {
        this.#skip(conversation, "no reader", prompts.length, reader);
        continue;
      }
      const known = await trialOf(port, host, reader);
      const trial = known.fault && retries ? { host, model: reader, passed: 0 } : known;
      if (trial.fault) {
        this.#skip(conversation, "failed trial", prompts.length, reader.id);
        continue;
      }
      steps.push({
        ...{ host, conversation, reader, typedTo: model.id, prompts: prompts.length },
        ...{ from: prompts[0]?.at ?? 0, to: prompts.at(-1)?.at ?? 0 },
        isAssumed: prompts.some(({ isAssumed }) => isAssumed),
        trialSteps: stepsLeft(trial),
        hasFailed: failed.has(conversation),
      });
    }
    return { steps, skipped: [...this.#skipped.values()] };
  }

  async take({ conversation, from, to, reader }: Step, signal: AbortSignal): Promise<Outcome> {
    const whole = this.#past
      ? await this.#unreadOf((await this.#past.read(conversation)).reading, await Marks.load(this.#connection.port))
      : (await this.#leftByLearner()).find((one) => one.conversation === conversation);
    // Only what the person was shown is sent.
    const isPlanned = ({ at, model }: PastTyped) => at >= from && at <= to && model?.provider === reader.provider;
    const [reading] = whole ? readingsOf({ ...whole, prompts: whole.prompts.filter(isPlanned) }) : [];
    if (!reading) return { kind: "read", added: 0, repeated: 0 };
    return learnFrom({ connection: this.#connection, hostModel: this.#hostModel, signal, isAsked: true }, reading);
  }

  async *#unread(signal: AbortSignal): AsyncIterable<Reading> {
    const past = this.#past;
    if (!past) return yield* (await this.#leftByLearner()).flatMap(readingsOf);
    const marks = await Marks.load(this.#connection.port);
    for (const conversation of await past.list(signal)) {
      // Only now can word of an interrupt arrive.
      await pause(0);
      signal.throwIfAborted();
      past.damaged = 0;
      const { reading, omitted } = await past.read(conversation);
      for (const reason of omitted) this.#skip(conversation, reason, 1);
      if (past.damaged > 0) this.#skip(conversation, "damaged", past.damaged);
      yield* readingsOf(await this.#unreadOf(reading, marks));
    }
  }

  async #leftByLearner(): Promise<Reading[]> {
    return unreadIn(this.#connection.port, (await this.#connection.project()).id, this.#host);
  }

  async #unreadOf(reading: Reading, marks: Marks): Promise<Reading> {
    return { ...reading, prompts: await marks.unreadOf(reading.conversation, reading.prompts) };
  }

  /** A text says why there is none. */
  #readerFor(model: ModelName): Promise<ModelName | string> {
    const key = `${model.provider}/${model.id}`;
    const find = async () => {
      try {
        return (await this.#hostModel.readerFor(model)) ?? `no request from here reaches ${oneLine(key, 100)}`;
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        return oneLine(this.#connection.secrets.redact(error.message), 200).replace(/\.$/, "");
      }
    };
    const reader = this.#readers.get(key) ?? find();
    this.#readers.set(key, reader);
    return reader;
  }

  #skip(conversation: string, reason: Skipped["reason"], prompts: number, detail = ""): void {
    const key = `${reason} ${detail}`;
    const one = this.#skipped.get(key) ?? { host: this.#host, reason, detail, prompts: 0, conversations: 0, last: "" };
    one.prompts += prompts;
    if (one.last !== conversation) one.conversations++;
    this.#skipped.set(key, { ...one, last: conversation });
  }
}
