// Runs the learner's own requests, checks and trial, and counts.

import { byteLength } from "../../../templates/runtime/core/base/text.ts";
import { SecretFilter } from "../../../templates/runtime/core/privacy/secrets.ts";
import { checked, type Draft } from "../../../templates/runtime/learning/checks.ts";
import { ownWords } from "../../../templates/runtime/learning/own-words.ts";
import { readingsOf } from "../../../templates/runtime/learning/readings.ts";
import { instruction, layOut } from "../../../templates/runtime/learning/request.ts";
import { faultIn, trialConversations } from "../../../templates/runtime/learning/trial.ts";
import type { Answers } from "./answers.ts";
import type { Conversation } from "./files.ts";

const secrets = new SecretFilter("");

/** One request and what the checks made of its answer. A draft's `prompt` is its number in the whole conversation. */
export interface Read {
  readonly conversation: Conversation;
  readonly bytes: number;
  readonly isRubbish: boolean;
  readonly offered: number;
  readonly drafts: readonly Draft[];
}

/** The numbers of the prompts in each request. A prompt with a secret is never stored, so no request has it. */
function requestsOf({ id, prompts }: Conversation): number[][] {
  const stored = prompts.flatMap((text, at) => (secrets.finds(text) ? [] : { text, at }));
  const whole = { host: "", conversation: id, prompts: stored, isStillHeld: async () => true };
  return readingsOf(whole).map((reading) => reading.prompts.map(({ at }) => at));
}

async function read(conversation: Conversation, numbers: readonly number[], answers: Answers) {
  const words = numbers.map((number) => ownWords(conversation.prompts[number] ?? ""));
  const answer = await answers(layOut(words));
  const result = checked(answer ?? "", words, secrets);
  return {
    conversation,
    bytes: byteLength(instruction + layOut(words)),
    isRubbish: !result,
    offered: result?.offered ?? 0,
    drafts: result?.drafts.map((draft) => ({ ...draft, prompt: numbers[draft.prompt] ?? -1 })) ?? [],
  };
}

/** One request at a time, each conversation whole, as `pcgen learn` reads them. */
export async function readAll(conversations: readonly Conversation[], answers: Answers): Promise<Read[]> {
  const reads: Read[] = [];
  for (const conversation of conversations)
    for (const numbers of requestsOf(conversation)) reads.push(await read(conversation, numbers, answers));
  return reads;
}

/** Checks answers that were given before. One without labels takes those of the same conversation in `labelled`. */
export function replay(answered: readonly Conversation[], labelled: readonly Conversation[]): Promise<Read[]> {
  return Promise.all(
    answered.map((one) => {
      const same = labelled.find(({ id, prompts }) => id === one.id && Bun.deepEquals(prompts, one.prompts));
      return read({ ...one, lessons: one.lessons ?? same?.lessons }, [...one.prompts.keys()], async () => one.answer);
    }),
  );
}

/** Unlike the learner, this goes on after a fault, to show them all. */
export async function sitWholeTrial(answers: Answers) {
  const steps = [];
  for (const conversation of trialConversations) {
    const answer = (await answers(layOut(conversation.prompts))) ?? "";
    steps.push({ answer, fault: faultIn(answer, conversation) });
  }
  return steps;
}

export function lessonsOf(reads: readonly Read[]) {
  return reads.flatMap(({ conversation, drafts }) =>
    drafts.map((draft) => {
      const isLabelled = conversation.lessons?.some(({ prompt }) => prompt === draft.prompt);
      const verdict = isLabelled === undefined ? "no labels" : isLabelled ? "labelled" : "junk";
      return { conversation, ...draft, verdict };
    }),
  );
}

/** `isFound`: that prompt gave a lesson. `isKnown`: some prompt of the project did whose label has the same text. */
export function mustsOf(conversations: readonly Conversation[], reads: readonly Read[]) {
  const lessons = lessonsOf(reads);
  const labels = conversations.flatMap((conversation) =>
    (conversation.lessons ?? []).map((label) => ({
      conversation,
      ...label,
      rule: JSON.stringify([conversation.project, label.text]),
      isFound: lessons.some((one) => one.conversation === conversation && one.prompt === label.prompt),
    })),
  );
  const found = new Set(labels.flatMap(({ rule, isFound }) => (isFound ? rule : [])));
  const musts = labels.filter(({ level }) => level === "must");
  // A prompt with two labels counts once.
  const byPrompt = Map.groupBy(musts, ({ conversation, prompt }) => `${conversations.indexOf(conversation)} ${prompt}`);
  return [...byPrompt.values()].flatMap((same) =>
    same[0] ? { ...same[0], isKnown: same.some(({ rule }) => found.has(rule)) } : [],
  );
}
