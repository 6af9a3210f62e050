import { expect, test } from "bun:test";
import { holdsAny } from "./sought.ts";

test.each([
  ["zoë marchbanks", "Ask ZOE\u0308\r\n  Marchbanks", false, true],
  ["Straße", "STRASSE 5", false, true],
  ["ΟΔΟΣ", "οδοσ1", false, true],
  ["ａｂｃ", "abc", false, true],
  ["张伟", 'the log says "\\u5f20\\u4f1f"', false, true],
  ["a.b(c", "axb(c", false, false],
  ["use npm", "misuse npmrc", false, true],
  ["use npm", "misuse npmrc", true, false],
  ["use npm.", "We use npm.Always", true, true],
  [" ", "anything", false, false],
])("%j in %j, as words %p: %p", (sought, text, asWords, isHeld) => {
  expect(holdsAny([sought], asWords)(text)).toBe(isHeld);
});
