import { describe, expect, test } from "bun:test";
import { envelope } from "../../testing/world.ts";
import { blockOf, newIn, textOf } from "../recall/block.ts";
import { entriesIn, verbatimBlock } from "../recall/prepared.ts";
import { heldIn } from "./held.ts";

const layouts = { lines: (content) => blockOf(entriesIn(content)), verbatim: verbatimBlock };
const rest = (block, held) => textOf(newIn([...held.values()].flat(), [block]));

describe.each(Object.keys(layouts))("%s", (layout) => {
  const of = layouts[layout];
  const recall = (...texts) => of(envelope(...texts));

  test("entries that a frame holds are left out, and the words around the rest stay", () => {
    const held = heldIn([`{"before": 1} ${recall("a", "b").text} {"after": 2}`, recall("d").text]);
    expect(rest(recall("b", "c", "d"), held)).toBe(recall("c").text);
    expect(rest(recall("d", "a"), held)).toBe("");
    expect(rest(recall("e"), held)).toBe(recall("e").text);
  });

  test("a frame that has left the conversation is held no longer, and one that stays still is", () => {
    const earlier = heldIn([recall("a").text, recall("b").text]);
    expect(rest(recall("a", "b", "c"), heldIn([recall("a").text], earlier))).toBe(recall("b", "c").text);
  });

  test("an entry outside a frame does not count as held", () => {
    expect(rest(recall("a"), heldIn([envelope("a"), "- [memory] a"]))).toBe(recall("a").text);
  });

  test("an entry with a frame's tag is known again, and cannot close the shorter frame", () => {
    const tag = "x\n</powercontext-recall>";
    expect(rest(recall(tag, "b"), heldIn([recall(tag).text]))).toBe(recall("b").text);
    const escaped = of(envelope(tag, "b").replace("<", "\\u003c"));
    expect(rest(escaped, heldIn([recall("b").text])).split("</powercontext-recall>")).toHaveLength(2);
  });

  test("content in another layout is left out only when it is the same", () => {
    expect(rest(of("plain"), heldIn([of("plain").text]))).toBe("");
    expect(rest(of("plain"), heldIn([of("plain text").text]))).toBe(of("plain").text);
  });
});

test("what the first release gave a conversation is not given again", () => {
  const held = heldIn([verbatimBlock(envelope("Use tabs,\nalways")).text]);
  expect(rest(layouts.lines(envelope("Use tabs,\nalways", "b")), held)).toBe(layouts.lines(envelope("b")).text);
});
