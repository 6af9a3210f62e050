// A prompt that holds as much of the conversation as the model's context window takes.

import type { AdvisorToolRules } from "../core/base/advisor-rules.ts";
import { byteLength, codePoints } from "../core/base/text.ts";
import { ModelError } from "../model/error.ts";
import type { Material, Prompt } from "./backend.ts";
import type { Chain } from "./conversation.ts";
import { firstBytes, lastBytes } from "./cut.ts";
import { type Block, blocksOf, cutMark, newest, print, type Unit } from "./material.ts";
import type { Model } from "./models.ts";

const gap = "[Earlier work is left out here.]\n";
/** The first requests may take this share of a transcript that does not fit. */
const openingShare = 1 / 4;
/** Memory may take this share of a small window. */
const memoryShare = 1 / 8;
const minTranscriptBytes = 1000;

const assumedContext = 128_000;
/** No tokenizer is at hand. Code and logs take about three bytes a token, so this errs toward room to spare. */
const bytesPerToken = 2.5;

/** How many bytes a request may hold and still leave room for the answer. */
function windowBytes({ limit }: Model): number {
  const context = limit.context || assumedContext;
  const answer = Math.min(limit.output || context / 4, context / 2);
  return Math.floor(Math.min(limit.input || context, context - answer) * bytesPerToken);
}

const bytes: Unit = { size: byteLength, last: lastBytes };
const characters: Unit = {
  size: codePoints,
  last: (text, limit) => (limit > 0 ? [...text].slice(-limit).join("") : ""),
};

function fit(chain: Chain, limit: number, maxChars: number, cleanText: (text: string) => string): string {
  const done = new WeakMap<Block, Block>();
  const clean = (block: Block) => {
    const result = done.get(block) ?? { ...block, text: cleanText(block.text) };
    done.set(block, result).set(result, result);
    return result;
  };
  let blocks = blocksOf(chain);
  let start = "";
  if (maxChars > 0) {
    const capped = newest(blocks, maxChars - gap.length, characters, clean);
    blocks = capped.kept;
    start = capped.isAll ? "" : gap.slice(0, maxChars);
  }
  const all = newest(blocks, limit - start.length, bytes, clean);
  if (all.isAll) return start + all.kept.map(print).join("");

  // An opening among the newest blocks stays in its place. Those that may fall outside get room set aside.
  const share = Math.floor(limit * openingShare);
  const sure = newest(blocks, limit - share - gap.length, bytes, clean).kept;
  const openings = blocks.filter((block) => block.opens && !sure.includes(clean(block)));
  const head = openings
    .map(clean)
    .map((block) => {
      const room = Math.floor(share / openings.length) - byteLength(print({ ...block, text: cutMark }));
      const text = firstBytes(block.text, room);
      return text && print({ ...block, text: text === block.text ? text : text + cutMark });
    })
    .join("");
  const rest = blocks.filter((block, index) => !openings.includes(block) || index === blocks.length - 1);
  const tail = newest(rest, limit - byteLength(head) - gap.length, bytes, clean);
  return head + gap + tail.kept.map(print).join("");
}

/** The question stands last, where a model attends most. */
export async function fullPrompt(
  { chain, question, mode = "general", earlier, model, memory, clean }: Material,
  rules: AdvisorToolRules,
): Promise<Prompt> {
  const maxBytes = windowBytes(model) - byteLength(rules.system);
  const prior = earlier.inSession;
  const again = `The agent has had advice ${prior === 1 ? "once" : `${prior} times`} in this work. Focus on what is new.`;
  const after = [
    await memory(Math.min(rules.memoryBytes, Math.floor(maxBytes * memoryShare))),
    prior > 0 && again,
    rules.modes[mode],
    `<question>\n${clean(question)}\n</question>`,
  ].filter(Boolean);
  const wrap = (transcript: string) => [`<transcript>\n${transcript}</transcript>`, ...after].join("\n\n");
  const room = maxBytes - byteLength(wrap(""));
  if (room < minTranscriptBytes) {
    throw new ModelError("context_overflow", "The question leaves the model no room for the transcript. Shorten it.");
  }
  const transcript = fit(chain, room, rules.maxTranscriptChars, clean);
  return { prompt: wrap(transcript), transcriptChars: codePoints(transcript) };
}
