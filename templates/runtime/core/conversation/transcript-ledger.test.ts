import { describe, expect, test } from "bun:test";
import { envelope } from "../../testing/world.ts";
import { blockOf, newIn, textOf } from "../recall/block.ts";
import { entriesIn, verbatimBlock } from "../recall/prepared.ts";
import { TranscriptLedger } from "./transcript-ledger.ts";

const layouts = { lines: (content) => blockOf(entriesIn(content)), verbatim: verbatimBlock };
const rest = (block, ledger) => textOf(newIn((text) => ledger.has(text), [block]));

/** A ledger that has read each of these states of a conversation in turn. */
async function heldIn(...states) {
  const ledger = new TranscriptLedger({ sent: async () => states.shift() });
  while (states.length > 0) await ledger.read();
  return ledger;
}

describe.each(Object.keys(layouts))("%s", (layout) => {
  const of = layouts[layout];
  const recall = (...texts) => of(envelope(...texts));

  test("entries that a frame holds are left out, and the words around the rest stay", async () => {
    const held = await heldIn([`{"before": 1} ${recall("a", "b").text} {"after": 2}`, recall("d").text]);
    expect(rest(recall("b", "c", "d"), held)).toBe(recall("c").text);
    expect(rest(recall("d", "a"), held)).toBe("");
    expect(rest(recall("e"), held)).toBe(recall("e").text);
  });

  test("a frame that has left the conversation is held no longer, and one that stays still is", async () => {
    const earlier = [recall("a").text, recall("b").text];
    expect(rest(recall("a", "b", "c"), await heldIn(earlier, [recall("a").text]))).toBe(recall("b", "c").text);
  });

  test("an entry outside a frame does not count as held", async () => {
    expect(rest(recall("a"), await heldIn([envelope("a"), "- [memory] a"]))).toBe(recall("a").text);
  });

  test("an entry with a frame's tag is known again, and cannot close the shorter frame", async () => {
    const tag = "x\n</powercontext-recall>";
    expect(rest(recall(tag, "b"), await heldIn([recall(tag).text]))).toBe(recall("b").text);
    const escaped = of(envelope(tag, "b").replace("<", "\\u003c"));
    expect(rest(escaped, await heldIn([recall("b").text])).split("</powercontext-recall>")).toHaveLength(2);
  });

  test("content in another layout is left out only when it is the same", async () => {
    expect(rest(of("plain"), await heldIn([of("plain").text]))).toBe("");
    expect(rest(of("plain"), await heldIn([of("plain text").text]))).toBe(of("plain").text);
  });
});

test("what was given in the mode server is not given again", async () => {
  const held = await heldIn([verbatimBlock(envelope("Use tabs,\nalways")).text]);
  expect(rest(layouts.lines(envelope("Use tabs,\nalways", "b")), held)).toBe(layouts.lines(envelope("b")).text);
});
