// `make bench-learn`. docs/contributing/testing.md describes it.

import { parseArgs } from "node:util";
import { type Answers, fromAddress, inFolder } from "./answers.ts";
import { readConversations } from "./files.ts";
import { readingReport, replayReport, trialReport } from "./report.ts";
import { readAll, replay, sitWholeTrial } from "./score.ts";

const text = { type: "string" } as const;
const options = { conversations: text, url: text, model: text, folder: text, replay: text, verbose: text };

export async function bench(args: string[], key?: string): Promise<string[]> {
  const { values: given } = parseArgs({ args, options });
  if (!given.url && !given.folder && !given.replay) throw new Error("give URL and MODEL, or FOLDER, or REPLAY");
  if (!given.url !== !given.model) throw new Error("give both URL, such as http://127.0.0.1:8080/v1, and MODEL");
  const conversations = given.conversations ? await readConversations(given.conversations, "lessons") : [];
  const answered = given.replay ? await readConversations(given.replay, "answer") : [];
  const address = given.url && given.model ? fromAddress(given.url, given.model, key) : undefined;
  const source = given.folder ? inFolder(given.folder, address) : address;
  const [isVerbose, parts] = [given.verbose === "1", [] as string[][]];

  if (source) {
    const unanswered = new Set<string>();
    const answers: Answers = async (prompts) => {
      const answer = await source(prompts);
      if (answer === undefined) unanswered.add(prompts);
      return answer;
    };
    const [trial, reads] = [await sitWholeTrial(answers), await readAll(conversations, answers)];
    if (unanswered.size > 0) {
      const how = "Save the answer to each NAME.request.txt there as NAME.answer.txt, and run this again.";
      parts.push([`Requests in ${given.folder} without an answer: ${unanswered.size}. Nothing is scored.`, how]);
    } else {
      parts.push(trialReport(trial));
      if (conversations.length > 0) parts.push(readingReport(conversations, reads, isVerbose));
    }
  }
  if (answered.length > 0) parts.push(replayReport(await replay(answered, conversations), isVerbose));
  return parts.flatMap((part, at) => (at > 0 ? ["", ...part] : part));
}

if (import.meta.main) {
  try {
    console.log((await bench(process.argv.slice(2), process.env.BENCH_API_KEY)).join("\n"));
  } catch (error) {
    console.error(`bench-learn: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
