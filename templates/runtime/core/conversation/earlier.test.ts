import { expect, test } from "bun:test";
import { goalOf } from "./earlier.ts";

test.each([
  ["Summary:\n## Objective\nindent\n## Details\nmany words", "indent"],
  ["## Goal\n\nindent\nmore", "indent"],
  ["Summary:\n1. Primary Request and Intent:\n   indent\n\n2. Key Technical Concepts:\n   code", "indent"],
  ["1. **Primary Request and Intent:** indent\n2. code", "indent"],
  ["No heading, and some code", ""],
])("the goal of %j is %j", (summary, goal) => {
  expect(goalOf(summary)).toBe(goal);
});
