// The benchmark's figures, as lines of text.

import { oneLine } from "../../../templates/runtime/core/base/text.ts";
import type { Conversation } from "./files.ts";
import { lessonsOf, mustsOf, type Read, type sitWholeTrial } from "./score.ts";

const row = (name: string, value: string) => `${name.padEnd(44)}${value}`;
const share = (part: number, whole: number) =>
  `${part} of ${whole}${whole > 0 ? ` (${((100 * part) / whole).toFixed(1)}%)` : ""}`;
const count = <T>(list: readonly T[], holds: (item: T) => boolean) => list.filter(holds).length;
const sum = (numbers: readonly number[]) => numbers.reduce((total, one) => total + one, 0);

function spread(numbers: readonly number[]): string {
  const sorted = numbers.toSorted((a, b) => a - b);
  const mean = Number((sum(sorted) / Math.max(1, sorted.length)).toFixed(2));
  return `median ${sorted[sorted.length >> 1] ?? 0}, mean ${mean}, most ${sorted.at(-1) ?? 0}`;
}

const listed = (heading: string, items: readonly { conversation: Conversation; prompt: number; text: string }[]) =>
  items.map(
    ({ conversation, prompt, text }) => `  ${oneLine(`${heading} ${conversation.id} #${prompt}: ${text}`, 200)}`,
  );

function checkRows(reads: readonly Read[]): string[] {
  const rubbish = count(reads, ({ isRubbish }) => isRubbish);
  return [
    row("Answers that are rubbish", share(rubbish, reads.length)),
    row("Lessons that pass the checks", share(lessonsOf(reads).length, sum(reads.map(({ offered }) => offered)))),
  ];
}

export function trialReport(steps: Awaited<ReturnType<typeof sitWholeTrial>>): string[] {
  const first = steps.find(({ fault }) => fault)?.fault;
  return [
    row("Trial", first ? `failed: ${first}` : "passed"),
    ...steps.flatMap(({ fault, answer }, at) => (fault ? `  ${at + 1}: ${fault}: ${oneLine(answer, 2000)}` : [])),
  ];
}

export function readingReport(conversations: readonly Conversation[], reads: readonly Read[], isVerbose: boolean) {
  const [musts, lessons] = [mustsOf(conversations, reads), lessonsOf(reads)];
  const [missed, junk] = [musts.filter((one) => !one.isKnown), lessons.filter((one) => one.verdict === "junk")];
  const requests = conversations.map((one) => count(reads, ({ conversation }) => conversation === one));
  const strict = count(musts, ({ isFound }) => isFound);
  return [
    row("Requests", `${reads.length} for ${conversations.length} conversations`),
    row("Requests for a conversation", spread(requests)),
    row(
      "Conversations with at most two",
      share(
        count(requests, (made) => made <= 2),
        requests.length,
      ),
    ),
    row("Bytes of a request, with the instruction", spread(reads.map(({ bytes }) => bytes))),
    ...checkRows(reads),
    row("Must prompts whose lesson is found", share(musts.length - missed.length, musts.length)),
    row("Must prompts that give one themselves", share(strict, musts.length)),
    row("Lessons from a labelled prompt", share(lessons.length - junk.length, lessons.length)),
    ...(isVerbose ? [...listed("missed", missed), ...listed("junk", junk)] : []),
  ];
}

export function replayReport(reads: readonly Read[], isVerbose: boolean): string[] {
  const lessons = lessonsOf(reads);
  const judged = lessons.filter(({ verdict }) => verdict !== "no labels");
  return [
    row("Replayed without the trial", `${reads.length} answers`),
    ...checkRows(reads),
    row(
      "Junk among those that pass",
      share(
        count(judged, ({ verdict }) => verdict === "junk"),
        judged.length,
      ),
    ),
    row("Not judged, for want of labels", `${lessons.length - judged.length}`),
    ...(isVerbose ? lessons.flatMap((lesson) => listed(lesson.verdict, [lesson])) : []),
  ];
}
