// Runs a host's program in a private folder of its own. internal/engine/child.go ends it and removes the folder.

import { parseJson } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";
import type { Ran } from "../../core/base/port.ts";
import { stateFolder } from "../../core/base/state-folder.ts";
import { ModelError, providerError, until } from "../../model/error.ts";
import { start } from "../calls.ts";
import { port } from "../port.ts";

type Texts = { readonly [name: string]: string };

export interface Child {
  readonly program: string;
  /** Other users of the machine can see these, so no prompt is among them. */
  readonly args: readonly string[];
  readonly input?: string;
  /** Laid over this process's variables. A null takes one away. */
  readonly env?: { readonly [name: string]: string | null };
  /** From `newFolder`, for a child that is told a path in it. */
  readonly folder?: string;
  readonly files?: Texts;
  readonly links?: Texts;
  /** The child is ended at the first line that this matches. Go reads it too. */
  readonly stopAt?: RegExp;
  readonly serves?: boolean;
}

/** For a question that asks no model. */
const lookupMs = 60_000;

/** Not in the shared temporary folder: hosts look for settings in the folders above, where another user could put some. */
export const newFolder = async () => `${await stateFolder(port)}/requests/${crypto.randomUUID()}`;

export async function runChild(child: Child, signal: AbortSignal): Promise<Ran> {
  const folder = child.folder ?? (await newFolder());
  signal.throwIfAborted();
  const running = start<Ran | undefined>("child", { ...child, folder, stopAt: child.stopAt?.source });
  const result = running.result.catch((error: Error) => {
    throw new ModelError("api_error", `${child.program} could not be run: ${error.message}`);
  });
  const ran = await until(signal, result).finally(running.cancel);
  if (!ran) throw new ModelError("provider_unavailable", `${child.program} is not on the PATH.`);
  return ran;
}

/** Gives work that has no caller's deadline one of its own. */
export async function briefly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(new ModelError("timeout", "The host did not list its models.")), lookupMs);
  return work(abort.signal).finally(() => clearTimeout(timer));
}

/** The output of a command that must succeed. */
export async function outputOf(child: Child, signal: AbortSignal): Promise<string> {
  const ran = await runChild(child, signal);
  if (ran.status !== 0) throw failureOf(child.program, ran);
  return ran.output;
}

export const eventsIn = ({ output }: Ran): Json[] => output.split("\n").flatMap((line) => [parseJson(line) ?? null]);

/** A host's words about a provider's failure, in which the status may stand. */
export function failure(message: string): ModelError {
  const status = /(?:^|\b(?:status|code|statusCode|HTTP)\W{1,4})([45]\d\d)\b/.exec(message)?.[1];
  return providerError(message.slice(0, 500), status === undefined ? undefined : Number(status));
}

/** For a child that has ended without saying why in its own form. */
export function failureOf(program: string, { status, complaint }: Ran): ModelError {
  const words = complaint.trim().split("\n").slice(-3).join(" ");
  return failure(`${program} gave no answer, and exited with ${status}. ${words}`.trim());
}

/** It has no width, and no meaning to a model. */
const joiner = "\u2060";

/** Keeps a host from reading a text as a command, or from attaching what a name after one of the signs stands for. */
export function inert(prompt: string, signs?: RegExp): string {
  const text = signs ? prompt.replace(signs, `$&${joiner}`) : prompt;
  return /^\s*\//.test(text) ? joiner + text : text;
}

/** A model that quotes the prompt may repeat what `inert` has added, as it is or in JSON. */
export const restored = (answer: string) => answer.replace(/\u2060|\\u2060/g, "");
