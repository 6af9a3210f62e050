// For a host that stores what a plugin adds, and lets it read the conversation back. A resume or a rewind then needs
// no bookkeeping.

import { keyOf } from "../entries/entry.ts";
import { type Block, frameEnd, frameStart, isAmong, keysOfLines, textOf } from "../recall/block.ts";
import { listsIn } from "../recall/preferences-block.ts";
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

function keysIn(frame: string): string[] {
  if (!frame.startsWith(verbatimLabel)) return keysOfLines(frame);
  return entriesIn(frame.slice(verbatimLabel.length)).map(keyOf);
}

export class TranscriptLedger implements Ledger {
  readonly progress: Progress = {};
  /** What a summary is about to replace, which the transcript shows until then. */
  compacting: readonly Message[] | undefined;
  readonly #transcript: Transcript;
  /** The inside of each frame, with the keys of its entries. */
  #frames = new Map<string, readonly string[]>();

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  async read(): Promise<boolean> {
    if (this.compacting) return false;
    const before = this.#frames;
    const sent = await this.#transcript.sent();
    const frames = sent.flatMap(framesIn);
    this.progress.preferences = sent.flatMap(listsIn).at(-1);
    this.#frames = new Map(frames.map((frame) => [frame, before.get(frame) ?? keysIn(frame)]));
    return [...before.keys()].some((frame) => !this.#frames.has(frame));
  }

  clear(): void {
    if (!this.compacting) return;
    this.#frames = new Map();
    this.progress.preferences = undefined;
  }

  has(key: string): boolean {
    return key === this.progress.preferences || isAmong(key, [...this.#frames.values()].flat());
  }

  add(_: string, blocks: readonly Block[]): void {
    for (const frame of framesIn(textOf(blocks))) this.#frames.set(frame, keysIn(frame));
  }

  messagesBefore() {
    return this.compacting ?? this.#transcript.messages();
  }
}
