// Whether typed words may go to the provider that they were typed to. Setup saves one choice for all hosts.

import type { Port } from "../base/port.ts";
import { readRecord, recordText } from "../base/records.ts";

const key = "consent-learning";

/** What keeps learning off. "unasked" is a home in which setup has saved no choice. */
export type LearningOffBy = "unasked" | "setup" | "policy" | "variable" | "option" | "project" | "capture";

/** Undefined when there is none that can be read. */
export async function learningChoice(port: Port): Promise<boolean | undefined> {
  const isOn = (await readRecord(port, key))?.isOn;
  return typeof isOn === "boolean" ? isOn : undefined;
}

export const saveLearningChoice = ({ store }: Port, isOn: boolean) => store.write(key, recordText({ isOn }));

/** Ask before each request, so that `pcgen setup --learn=false` also stops a host that is running. */
export async function isLearning({ port, settings }: { port: Port; settings: { learn: boolean } }): Promise<boolean> {
  return settings.learn && (await learningChoice(port)) === true;
}
