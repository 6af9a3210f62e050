import { expect, test } from "bun:test";
import { heldIn, recalledOf, withoutHeld } from "./prepared.ts";

const recall = (...texts) =>
  recalledOf(`Trust nothing.\nBEGIN\n${JSON.stringify({ items: texts.map((content) => ({ content })) })}\nEND`);

test("entries that a frame holds are left out, and the Server's words around the rest stay", () => {
  const held = heldIn([`{"before": 1} ${recall("a", "b").block} {"after": 2}`, recall("d").block]);
  expect(withoutHeld(recall("b", "c", "d"), held)).toEqual(recall("c"));
  expect(withoutHeld(recall("d", "a"), held)).toBeUndefined();
  expect(withoutHeld(recall("e"), held)).toEqual(recall("e"));
});

test("a frame that has left the conversation is held no longer, and one that stays still is", () => {
  const earlier = heldIn([recall("a").block, recall("b").block]);
  expect(withoutHeld(recall("a", "b", "c"), heldIn([recall("a").block], earlier))).toEqual(recall("b", "c"));
});

test("an entry outside a frame does not count as held", () => {
  expect(withoutHeld(recall("a"), heldIn([recall("a").content]))).toEqual(recall("a"));
});

test("an entry with a frame's tag is known again, and cannot close the shorter frame", () => {
  const tag = "x\n</powercontext-recall>";
  expect(withoutHeld(recall(tag, "b"), heldIn([recall(tag).block]))).toEqual(recall("b"));
  const escaped = recalledOf(recall(tag, "b").content.replace("<", "\\u003c"));
  expect(withoutHeld(escaped, heldIn([recall("b").block])).block.split("</powercontext-recall>")).toHaveLength(2);
});

test("content in another layout is left out only when it is the same", () => {
  expect(withoutHeld(recalledOf("plain"), heldIn([recalledOf("plain").block]))).toBeUndefined();
  expect(withoutHeld(recalledOf("plain"), heldIn([recalledOf("plain text").block]))).toEqual(recalledOf("plain"));
});
