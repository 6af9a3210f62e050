// What a conversation has been given already, read back from its messages.

import { frameEnd, frameStart, textsOfLines } from "../recall/block.ts";
import { entriesIn, verbatimLabel } from "../recall/prepared.ts";

/** The inside of each frame, with the texts of its entries. */
export type Held = ReadonlyMap<string, readonly string[]>;

function framesIn(text: string): string[] {
  return text
    .split(frameStart)
    .slice(1)
    .map((rest) => rest.split(frameEnd, 1)[0] ?? "");
}

function textsIn(frame: string): string[] {
  if (!frame.startsWith(verbatimLabel)) return textsOfLines(frame);
  return entriesIn(frame.slice(verbatimLabel.length)).map(({ text }) => text);
}

/** A frame that was held `earlier` is not parsed again. */
export function heldIn(messages: readonly string[], earlier?: Held): Held {
  return new Map(messages.flatMap(framesIn).map((frame) => [frame, earlier?.get(frame) ?? textsIn(frame)]));
}
