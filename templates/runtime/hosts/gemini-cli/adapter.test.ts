import { expect, test } from "bun:test";
import { geminiCli } from "./adapter.ts";

const parts = (texts) => texts.map((text) => ({ text }));
const file = ["\n--- Content from referenced files ---", "\nContent from @a.ts:\n", "const bonus = 7;"];

test.each([
  ["a prompt", ["Fix it"], ["Fix it"], "Fix it"],
  ["a prompt that starts with a path", ["/srv/a.ts fails"], ["/srv/a.ts fails"], "/srv/a.ts fails"],
  ["a prompt that names a folder", ["Read @src/** now", ...file], ["Read @src now"], "Read @src now"],
  ["a command", ["const bonus = 7;\n\n/show @a.ts"], ["/show @a.ts"], ""],
  ["a retry", ["Lint failed"], ["Upgrade @types/node"], ""],
  ["an expanded prompt that is sent again", ["Read @a.ts", ...file], ["Read @a.ts", ...file], ""],
  ["a hint in the host's words", ["User steering update: x"], ["User steering update: x"], ""],
  [
    "an editor's selection",
    ["Fix it", "\n--- Content from referenced context ---", "const bonus"],
    undefined,
    "Fix it",
  ],
])("of %s, Gemini CLI stores what was typed", (_, sent, shown, words) => {
  const content = parts([...sent, "<hook_context>mark</hook_context>"]);
  expect(geminiCli.promptIn({ id: "m", type: "user", content, displayContent: shown && parts(shown) }).toStore).toBe(
    words,
  );
});
