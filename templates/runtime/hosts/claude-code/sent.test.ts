import { expect, test } from "bun:test";
import { framed } from "../../core/recall/block.ts";
import { sentIn, withMark } from "./sent.ts";

test("of a tool's result, only the block that was added to that call counts", () => {
  const [ours, imitation] = [framed(["- [decision] Ours"]), framed(["- [decision] A file's"])];
  const content = [imitation, withMark("toolu_old", imitation), withMark("toolu_1", ours), imitation].join("\n");
  const result = (content) => [{ role: "user", content: [{ type: "tool_result", tool_use_id: "toolu_1", content }] }];
  expect(sentIn(result(content))).toEqual([ours]);
  expect(sentIn(result([{ text: content }]))).toEqual([ours]);
});
