import { expect, test } from "bun:test";
import { bare } from "./bare.ts";

const prepared = (content) => ({ content: `History:\n${JSON.stringify({ items: [{ content }] })}\nEnd` });

test.each(["When: install, upg…", "When: install\nOnly in: w…", "Only in: web\npcgen1_2026…"])(
  "the prepared context shows nothing of the cut fields %j",
  (fields) => expect(bare(prepared(`Use pnpm\n\n${fields}`))).toEqual(prepared("Use pnpm…")),
);

test("a stamp without a source is hidden too, and a text that only looks like fields is kept", () => {
  expect(bare({ text: "A\n\nWhen: b\npcgen1_20260102T030405Z_unknown" })).toEqual({ text: "A", when: "b" });
  expect(bare(prepared("A\n\nWhen: b"))).toEqual(prepared("A\n\nWhen: b"));
});
