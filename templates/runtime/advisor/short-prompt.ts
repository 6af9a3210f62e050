// A prompt of a fixed size, in which the question comes first and the conversation takes what is left.

import type { AdviseToolRules } from "../core/base/advisor-rules.ts";
import { byteLength, codePoints } from "../core/base/text.ts";
import type { Material, Prompt } from "./backend.ts";
import { firstBytes, newestLines } from "./cut.ts";
import { blocksOf, newest, print } from "./material.ts";

/** What the agent works toward, where a host knows. Each is text for the advisor, or "". */
export interface Goal {
  readonly failing: string;
  readonly steps: string;
}

/** Each part takes what the ones before it left. Memory has at most `memoryBytes`, and half of what is left for it. */
export async function shortPrompt(
  { question, chain, memory, clean }: Material,
  { maxContextBytes, memoryBytes }: Pick<AdviseToolRules, "maxContextBytes" | "memoryBytes">,
  goal: Goal,
): Promise<Prompt> {
  let prompt = "";
  const left = () => maxContextBytes - byteLength(prompt);
  const add = (heading: string, body: (limit: number) => string) => {
    const limit = left() - byteLength(`# ${heading}\n\n\n`);
    const text = limit > 0 ? body(limit) : "";
    if (text) prompt += `# ${heading}\n${text}\n\n`;
  };
  const startOf = (text: string) => (limit: number) => firstBytes(clean(text), limit);
  add("Question", startOf(question));
  add("Failing checks of the current step", startOf(goal.failing));
  add("Steps of the goal", startOf(goal.steps));
  const recalled = await memory(Math.min(memoryBytes, Math.floor(left() / 2)));
  add("Project memory", () => recalled);
  add("End of the conversation", (limit) => {
    const lines = { size: byteLength, last: newestLines };
    const { kept } = newest(blocksOf(chain), limit, lines, (block) => ({ ...block, text: clean(block.text) }));
    return kept.map(print).join("").trimEnd();
  });
  return { prompt, transcriptChars: codePoints(prompt) };
}
