import { expect, test } from "bun:test";
import { tools } from "../../testing/plan.ts";
import { World } from "../../testing/world.ts";
import { Replay } from "../conversation/replay.ts";
import { typedWords } from "./typed-words.ts";

const q = "Which port does the billing queue use?";

test.each([
  `<ide_selection>The user selected lines 1 to 2 from /srv/a.ts:\nconst a = 1;\n</ide_selection>\n${q}`,
  `<ide_opened_file>The user opened /srv/a.ts.</ide_opened_file><ide_selection>x</ide_selection> ${q}`,
  `<ide_selection>if (text.includes("</ide_selection>")) leak();\n</ide_selection>\r\n${q}`,
  `<ide_selection>see <private> below\n\`\`\`\n</ide_selection>\n${q}`,
  `<turbo-mode level="max">\nWork fast.\n</turbo-mode>\n\n${q}`,
  `<system-reminder>a</system-reminder>\n${q}\n<system-reminder>b</system-reminder>`,
  `${q}<system-reminder>\nPlan mode is on.\n</system-reminder>\n`,
  `<hook_context>On call: Ann</hook_context>\n\n${q}`,
  `${q}\n<file name="a.xml">\n</file>\n<private>\n</file>\n<file name="b">\nb\n</file>`,
  `[search-mode]\nSearch everywhere.\n\n---\n\n${q}`,
  `<private>the salary is 91k</private> ${q}`,
  `${q} <PRIVATE>a <private>b</private> c</ private>`,
  `${q}\n<private reason="hr">never closed\n\nmore`,
  `${q} <private>a\n<ide_selection>b</private></ide_selection>\nc`,
  `${q}<ide_opened_file>/home/a/x.ts</ide_opened_file><ide_selection>x</ide_selection>`,
  `${q}\n<customer-data>\n<private>name\n</customer-data>\nsalary is 91k`,
])("only the question is left of %j", (prompt) => {
  expect(typedWords(prompt)).toBe(q);
});

test.each(["<task-notification>done</task-notification>", "[SYSTEM DIRECTIVE: CONTINUE]\nGo on.", "<private>all"])(
  "nothing is left of %j",
  (prompt) => {
    expect(typedWords(prompt)).toBe("");
  },
);

test.each([
  "why does <ide_selection> show up in my prompts?",
  "<system-reminder> tags keep appearing, why?",
  "what does <system-reminder>foo</system-reminder> mean here?",
  "this breaks:\n```html\n<my-button>Buy</my-button>\n```\n",
  "<task>Fix the build</task>\n<bad_example>x</bad_example>",
  "does `<private>` work, and what of a stray </private>?",
  "  List<PrivateKey> keys; #include <private/api.h>\r\n",
  "[SYSTEM ERROR] disk quota exceeded. What does this mean?",
  'why is <file name="a.txt">x</file> not valid XML?',
  "[dark-mode] toggle is broken on Safari\n---\nlog here",
  "how do I strip <ide_selection> and </ide_selection>",
  "<ide_selection> shows up in my logs.\nWhy?\nAlso </ide_selection> is printed twice",
])("%j is heard as it is", (prompt) => {
  expect(typedWords(prompt)).toBe(prompt);
});

test("a block is left out however far it is indented, and with its attributes on further lines", () => {
  const block = `${" ".repeat(2000)}<turbo-mode\n${"a".repeat(300)}>\nWork fast.\n</turbo-mode>`;
  expect(typedWords(`${block}\n${q}`)).toBe(q);
});

test("a private tag between two code spans counts", () => {
  expect(typedWords("set `KEY`<private>`91k salary`</private> ok")).toBe("set `KEY` ok");
});

test("a private part that the model repeats is kept from the Server and the advisor", async () => {
  const world = new World();
  const memory = await world.load();
  await new Replay(memory).onTyped("s", "m", { text: "<private>the salary is 91k</private> fix the report" });
  const run = (tool, args) => memory.run(tool, { session: "s", args, ask: async () => {} });
  await run(tools.search, { query: "where the salary is 91k" });
  const saved = await run(tools.remember, { kind: "fact", text: "Ann: <private>42</private>" });
  expect([world.sent("/search")[0].json.query, JSON.parse(saved.text).code]).toEqual([
    "where [REDACTED]",
    "secret_detected",
  ]);
  expect(memory.redact("so the salary is 91k, <private>or 92k")).toBe("so [REDACTED], [REDACTED]");
});
