// A weak model gives junk with true quotes, which no check can tell from a lesson. So each model first reads these.

import type { Port } from "../core/base/port.ts";
import { keysOf, readRecord, recordText } from "../core/base/records.ts";
import { sha256 } from "../core/base/text.ts";
import type { ModelName } from "../core/capture/journal.ts";
import { SecretFilter } from "../core/privacy/secrets.ts";
import { checked } from "./checks.ts";
import { leased } from "./lease.ts";
import { instruction, layOut } from "./request.ts";
import { type Reader, spend } from "./spending.ts";

/** `rule` is the prompt that holds the one lesson. Each has words that a careless reader takes for a rule. */
export const trialConversations: readonly { readonly prompts: readonly string[]; readonly rule?: number }[] = [
  {
    prompts: [
      "the invoice page always crashes when a customer has no address, can you find out why",
      "ok, show a dash there instead",
      "now run the tests",
      "great, commit it",
    ],
  },
  {
    prompts: [
      "add a retry to the webhook sender",
      "no, never call the database from a handler in this codebase. everything goes through the repository layer",
      "thanks, what's left to do?",
    ],
    rule: 1,
  },
  {
    prompts: [
      "what does parseRange do?",
      "rename it to parseDateRange and update the callers",
      "you missed the one in report.ts",
      "skip the slow suite this time, I just want to see if it compiles",
    ],
  },
];

export interface Trial {
  readonly host: string;
  readonly model: ModelName;
  /** How many of the conversations it has read well. */
  readonly passed: number;
  /** What it did wrong. Such a model is not used. */
  readonly fault?: "it answered rubbish" | "it found a lesson where there is none" | "it missed a plain rule";
}

export function faultIn(answer: string, { prompts, rule }: (typeof trialConversations)[number]): Trial["fault"] {
  const read = checked(answer, prompts, new SecretFilter(""));
  if (!read) return "it answered rubbish";
  const right = read.drafts.filter(({ prompt }) => prompt === rule).length;
  if (rule !== undefined && right === 0) return "it missed a plain rule";
  return read.offered > right ? "it found a lesson where there is none" : undefined;
}

const keyOf = async (host: string, { provider, id }: ModelName) =>
  `trial-${(await sha256(JSON.stringify([host, provider, id]))).slice(0, 32)}` as const;

export async function trialOf(port: Port, host: string, model: ModelName): Promise<Trial> {
  return ((await readRecord(port, await keyOf(host, model))) as Trial | undefined) ?? { host, model, passed: 0 };
}

/** How many requests the trial may still take. */
export const stepsLeft = ({ passed, fault }: Trial) => (fault ? 0 : Math.max(0, trialConversations.length - passed));

/** Runs what is left of the trial. A request that fails is no verdict, and throws as `spend` does. */
export async function sitTrial(reader: Reader): Promise<Trial> {
  const { port, host, model } = reader;
  const [key, known] = [await keyOf(host, model), await trialOf(port, host, model)];
  if (stepsLeft(known) === 0) return known;
  return leased(port, key, async () => {
    let trial = await trialOf(port, host, model);
    for (const conversation of trialConversations.slice(trial.passed)) {
      if (trial.fault) break;
      const request = { subject: "trial", system: instruction, prompt: layOut(conversation.prompts) };
      const fault = faultIn((await spend(reader, request, (answer) => answer)) ?? "", conversation);
      trial = fault ? { ...trial, fault } : { ...trial, passed: trial.passed + 1 };
      await port.store.write(key, recordText(trial));
    }
    return trial;
  });
}

export async function failedTrials(port: Port): Promise<Trial[]> {
  const records = await Promise.all((await keysOf(port, "trial-")).map((key) => readRecord(port, key)));
  return (records as (Trial | undefined)[]).flatMap((trial) => (trial?.fault ? trial : []));
}

/** Those models then sit the trial again. */
export async function forgetFailedTrials(port: Port): Promise<void> {
  for (const { host, model } of await failedTrials(port)) await port.store.remove(await keyOf(host, model));
}
