// The one message that the advisor is sent.

import { byteLength, codePoints } from "../core/text.ts";
import { firstBytes, lastBytes } from "./cut.ts";
import { AdvisorError } from "./error.ts";
import type { Chain, Entry } from "./transcript.ts";

export interface Brief {
  readonly chain: Chain;
  readonly question: string;
  /** What the mode asks for. */
  readonly task: string;
  /** Framed already, or "". */
  readonly memory: string;
  readonly priorConsultations: number;
  readonly maxBytes: number;
  /** Zero means no cap. */
  readonly maxTranscriptChars: number;
  redact(text: string): string;
}

/** An entry as it will be sent. */
interface Block {
  readonly from: string;
  readonly text: string;
  /** A session's first request or summary, which says what the work is for. */
  readonly opens: boolean;
}

const ourTags = /<(?=[\s/\p{Cf}]{0,32}(?:transcript|entry|question|powercontext-recall)\b)/giu;
const gap = "[Earlier work is left out here.]\n";
const cutMark = "[…]";
/** The first requests may take this share of a transcript that does not fit. */
const openingShare = 1 / 4;
const minTranscriptBytes = 1000;

/** Not JSON, whose escapes would hide a secret in a command or a file from the filter. */
function listed(value: unknown, path: string): string {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value)
      .map(([key, part]) => listed(part, path ? `${path}.${key}` : key))
      .join("");
  }
  const text = String(value);
  if (text.includes("\n")) return `${path}:\n${text}\n`;
  return typeof value === "string" && !text.includes('"') ? `${path}: "${text}"\n` : `${path}: ${text}\n`;
}

function textOf(entry: Entry): string {
  if (entry.from !== "tool") return entry.text;
  const outcome = { running: "No result yet.", completed: "Result:\n", error: "Error:\n" }[entry.status];
  return `Call of ${entry.name}\n${listed(entry.input ?? {}, "")}${outcome}${entry.output}`;
}

function blocksOf(chain: Chain): Block[] {
  return chain.flatMap(({ entries }, depth) => {
    const opening = entries.findIndex(({ from }) => from === "user" || from === "summary");
    const subagent = { user: "task for a subagent", agent: "subagent", tool: "subagent's tool" };
    return entries.map((entry, index) => {
      const from =
        depth > 0 && entry.from !== "summary" && entry.from !== "context" ? subagent[entry.from] : entry.from;
      return { from, text: textOf(entry), opens: index === opening };
    });
  });
}

const print = ({ from, text }: Block) => `<entry from="${from}">\n${text}\n</entry>\n`;

interface Unit {
  size(text: string): number;
  last(text: string, limit: number): string;
}

const bytes: Unit = { size: byteLength, last: lastBytes };
const characters: Unit = {
  size: codePoints,
  last: (text, limit) => (limit > 0 ? [...text].slice(-limit).join("") : ""),
};

/** The newest blocks within a budget, the oldest of them cut if need be. Only those are cleaned. */
function newest(blocks: readonly Block[], limit: number, { size, last }: Unit, clean: (block: Block) => Block) {
  const kept: Block[] = [];
  let left = limit;
  for (const block of blocks.toReversed()) {
    const whole = clean(block);
    left -= size(print(whole));
    if (left >= 0) {
      kept.push(whole);
      continue;
    }
    const end = last(whole.text, size(whole.text) + left - size(cutMark));
    if (end) kept.push({ ...whole, text: cutMark + end, opens: false });
    break;
  }
  return { kept: kept.reverse(), isAll: left >= 0 };
}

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

/** Secrets are removed before anything is cut. The question stands last, where a model attends most. */
export function compose(brief: Brief): { readonly prompt: string; readonly transcriptChars: number } {
  const clean = (text: string) => brief.redact(text).toWellFormed().replace(ourTags, "&lt;");
  const prior = brief.priorConsultations;
  const again = `The agent has had advice ${prior === 1 ? "once" : `${prior} times`} in this work. Focus on what is new.`;
  const wrap = (transcript: string) =>
    [
      `<transcript>\n${transcript}</transcript>`,
      brief.memory,
      prior > 0 && again,
      brief.task,
      `<question>\n${clean(brief.question)}\n</question>`,
    ]
      .filter(Boolean)
      .join("\n\n");
  const room = brief.maxBytes - byteLength(wrap(""));
  if (room < minTranscriptBytes) {
    throw new AdvisorError("context_overflow", "The question leaves the model no room for the transcript. Shorten it.");
  }
  const transcript = fit(brief.chain, room, brief.maxTranscriptChars, clean);
  return { prompt: wrap(transcript), transcriptChars: codePoints(transcript) };
}
