// For a host that stores what a plugin adds, and lets it read the conversation back. A resume or a rewind then needs
// no bookkeeping.

import { type Block, frameEnd, frameStart, isAmong, textOf, textsOfLines } from "../recall/block.ts";
import { entriesIn, verbatimLabel } from "../recall/prepared.ts";
import type { Ledger, Message, Progress } from "./ledger.ts";

export interface Transcript {
  /** The texts that the model is sent in the user's name, with what plugins have added. */
  sent(): Promise<readonly string[]>;
  messages(): Promise<readonly Message[]>;
}

const framesIn = (text: string) =>
  text
    .split(frameStart)
    .slice(1)
    .map((rest) => rest.split(frameEnd, 1)[0] ?? "");

function textsIn(frame: string): string[] {
  if (!frame.startsWith(verbatimLabel)) return textsOfLines(frame);
  return entriesIn(frame.slice(verbatimLabel.length)).map(({ text }) => text);
}

export class TranscriptLedger implements Ledger {
  readonly progress: Progress = {};
  /** What a summary is about to replace, which the transcript shows until then. */
  compacting: readonly Message[] | undefined;
  readonly #transcript: Transcript;
  /** The inside of each frame, with the texts of its entries. */
  #frames = new Map<string, readonly string[]>();

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  async read(): Promise<boolean> {
    if (this.compacting) return false;
    const before = this.#frames;
    const frames = (await this.#transcript.sent()).flatMap(framesIn);
    this.#frames = new Map(frames.map((frame) => [frame, before.get(frame) ?? textsIn(frame)]));
    return [...before.keys()].some((frame) => !this.#frames.has(frame));
  }

  clear(): void {
    if (this.compacting) this.#frames = new Map();
  }

  has(text: string): boolean {
    return isAmong(text, [...this.#frames.values()].flat());
  }

  add(_: string, blocks: readonly Block[]): void {
    for (const frame of framesIn(textOf(blocks))) this.#frames.set(frame, textsIn(frame));
  }

  messagesBefore() {
    return this.compacting ?? this.#transcript.messages();
  }
}
