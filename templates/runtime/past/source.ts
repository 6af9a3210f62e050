// What a reader of one host's own files gives.

import type { ModelName } from "../core/capture/journal.ts";

export interface PastPrompt {
  readonly at: number;
  /** Its typed words, which the secret filter has yet to see. */
  readonly text: string;
  /** With the provider as the host's files name it, if they do. */
  readonly model: ModelName | undefined;
  /** Where it was typed, if that can differ from where the conversation began. */
  readonly folder?: string | undefined;
  /**
   * A script, a command or a plugin may have written it, so it is read only if pcgen has stored it as typed.
   * "if alone": the host records a script's run like any other, and such a run has one prompt.
   */
  readonly isDoubtful: boolean | "if alone";
}

/** A conversation in a host's files. */
export interface Source {
  /** As the host tells it to the plugin. */
  readonly session: string;
  readonly folder: string;
  readonly startedAt: number;
  /** The oldest first. */
  prompts(): Iterable<PastPrompt>;
}

/** Told of each file or row that cannot be read. The rest is read all the same. */
export type OnDamage = (count: number) => void;

/** Lists the conversations of all projects. `directory` is the working folder. */
export type Finder = (onDamage: OnDamage, directory: string) => Source[];

/** NaN for what is no time. */
export const timeOf = (value: unknown) => new Date(typeof value === "number" ? value : String(value)).getTime();
