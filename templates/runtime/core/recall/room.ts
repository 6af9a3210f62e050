// Fitting one prompt's blocks into what a host passes on whole, without losing an entry unseen.

import { byteLength } from "../base/text.ts";
import { type Block, blockOf, frameEnd, textOf } from "./block.ts";

const counted = (count: number, one: string, many: string) =>
  count > 0 ? [`${count} more ${count === 1 ? one : many}`] : [];

function withLines(block: Block, lines: readonly string[]): Block {
  return blockOf(
    block.entries,
    (some) => [block.layout(some).slice(0, -frameEnd.length), ...lines].join("\n") + frameEnd,
  );
}

/**
 * Takes entries from the end of the longest block until all fit, the briefing's rules last, and says how many.
 * With `isOwed`, the rest of the briefing must come with the next prompt.
 */
export function cutTo(maxBytes: number | undefined, whole: readonly Block[], briefing: Block | undefined) {
  let [kept, blocks, owed, lost] = [whole, whole, 0, 0];
  while (maxBytes && byteLength(textOf(blocks)) > maxBytes) {
    const yielding = kept.filter(({ entries }) => !entries.at(-1)?.isStanding);
    const longest = (yielding.length > 0 ? yielding : kept).reduce((a, b) => (a.text.length > b.text.length ? a : b));
    if (briefing?.entries.some((entry) => entry === longest.entries.at(-1))) owed++;
    else lost++;
    const shorter = blockOf(longest.entries.slice(0, -1), longest.layout);
    kept = kept.map((block) => (block === longest ? shorter : block)).filter(({ text }) => text);
    const lines = [
      ...counted(
        owed,
        "entry of the briefing comes with the next prompt.",
        "entries of the briefing come with the next prompt.",
      ),
      ...counted(
        lost,
        "entry matches this prompt. pc_search finds it.",
        "entries match this prompt. pc_search finds them.",
      ),
    ];
    blocks = kept.map((block) => (block === kept.at(-1) ? withLines(block, lines) : block));
  }
  return { blocks, isOwed: owed > 0 };
}
