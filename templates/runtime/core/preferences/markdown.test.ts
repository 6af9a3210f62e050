import { expect, test } from "bun:test";
import { itemsIn, withItem, withoutItem, withWords } from "./markdown.ts";
import { linesOf } from "./preferences.ts";

const textsIn = (source: string) => itemsIn(source).map(({ text }) => text);
const long = "Explain each change to the build in two sentences before you make it";

const files: [string, string, string[]][] = [
  ["any bullet", "- A\n* B\n+ C\n1. D\n2) E\n• F\n-G\n-\n", ["A", "B", "C", "D", "E", "F", "G"]],
  ["a title", "# About me\n\n- A", ["A"]],
  ["an underlined title", "About me\n===\n- A\n\n---\n- B\n", ["A", "B"]],
  ["a title that forbids", "# Things I never want\n- A\n", ["Things I never want: A"]],
  ["a title that limits", "When writing Go\n===\n- A\n", ["When writing Go: A"]],
  ["a title that leads in", "# Vermeide:\n- A\n", ["Vermeide: A"]],
  ["a plain title", "My preferences:\n- A\n", ["A"]],
  ["headings", "# Me\n- A\n## Go\n- B\n### Never ###\n- C\n## Git\n- D\n", ["A", "Go: B", "Go: Never: C", "Git: D"]],
  ["headings of the top level", "# Do\n- A\n# Don't\n- B\n", ["Do: A", "Don't: B"]],
  ["lead-ins", "- A\nNever:\n- B\n\n**Avoid**\n\n- C\n\nDO NOT\n- D\n", ["A", "Never: B", "Avoid: C", "DO NOT: D"]],
  ["a lead-in without bullets", "Never:\nPush\nRebase\n", ["Never: Push", "Never: Rebase"]],
  ["a rule below a lead-in's list", "Never:\n- A\n\n---\n\n- B\n", ["Never: A", "B"]],
  ["steps", "In this order:\n1. A\n2. B\n", ["In this order: 1. A", "In this order: 2. B"]],
  ["nested items", "- Never\n  - push\n\t- rebase\n- B\n", ["Never - push - rebase", "B"]],
  ["items nested by one space", "- Never:\n - push\n - rebase\n- B\n", ["Never: - push - rebase", "B"]],
  ["wrapped lines", `- A\n  b\n- C\nd\n\n${long}\nand wait.\n`, ["A b", "C d", `${long} and wait.`]],
  ["a line for each", "- A.\nb.\nbe brief\nuse tabs\n", ["A.", "b.", "be brief", "use tabs"]],
  ["comments", "<!--\n- X\n-->\n- A <!-- why\n- Y -->\n- Write `<!-- b -->`\n", ["A", "Write `<!-- b -->`"]],
  ["links that serve as comments", "[//]: # (- X)\n- A\n\n[comment]: <> (Y)\n", ["A"]],
  ["front matter", "---\ntags: [a]\n---\n- A\n", ["A"]],
  ["code", "- Run\n  ```\n  # all\n  - make\n  ```\n- B\n", ["Run ``` # all - make ```", "B"]],
  ["accents as macOS may write them", "- Gru\u0308ße", ["Grüße"]],
  ["only a title", "# Preferences", []],
  ["nothing", "", []],
];

const ways = {
  LF: (text) => text,
  "a BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  CR: (text) => text.replaceAll("\n", "\r"),
  "spaces at the ends": (text) => text.replaceAll("\n", "  \n"),
};

test.each(files)("a file with %s is read and changed, however it is saved", (_, plain, texts) => {
  for (const save of Object.values(ways)) {
    const source = save(plain);
    expect(textsIn(source)).toEqual(texts);
    const added = withItem(source, "New");
    expect(textsIn(added).toSorted()).toEqual([...texts, "New"].toSorted());
    const item = itemsIn(added).find(({ text }) => text === "New");
    expect(withWords(added, item).replace(/\s/g, "")).toBe(source.replace(/\s/g, ""));
    expect(added.startsWith("\ufeff")).toBe(source.startsWith("\ufeff"));
    for (const [at, item] of itemsIn(source).entries())
      expect(textsIn(withoutItem(source, item))).toEqual(texts.toSpliced(at, 1));
  }
});

test("what is nested keeps its levels, so that a word like never covers only its own", () => {
  const source = "* Git\n    * Never\n        * push\n    * commit often\n";
  expect(linesOf(itemsIn(source))).toEqual(["- Git\n  * Never\n      * push\n  * commit often"]);
});

test("a change keeps the file's bullets, line ends and comments", () => {
  const source = "\ufeff1. A <!-- why -->\r\n2. B";
  expect(withItem(source, "C")).toBe(`${source}\r\n3. C`);
  expect(withWords(source, itemsIn(source)[0], "Z")).toBe("\ufeff1. Z <!-- why -->\r\n2. B");
  expect(withWords(source, itemsIn(source)[0])).toBe("\ufeff<!-- why -->\r\n2. B");
});
