import { expect, test } from "bun:test";
import { SecretFilter } from "../core/privacy/secrets.ts";
import { lesson } from "../testing/learning.ts";
import { checked } from "./checks.ts";
import { guessRelation } from "./compare.ts";
import { ownWords } from "./own-words.ts";
import { readingsOf } from "./readings.ts";
import { faultIn, trialConversations } from "./trial.ts";

const prompts = [
  "add httpx",
  "No — we use UV here,\nnot pip!",
  "这个项目不要用 npm，请用 pnpm",
  "keep scripts/run.sh at 80 columns",
];
const read = (answer) => checked(answer, prompts, new SecretFilter(""));
const draftsOf = (...lessons) => read(JSON.stringify({ lessons })).drafts;
const answer = JSON.stringify({ lessons: [lesson("Use uv.", "we use uv here, not pip", { prompt: 1 })] });

test.each([
  answer,
  `\`\`\`json\n${answer}\n\`\`\``,
  `Here is {my} answer:\r\n\`\`\`\r\n${answer}\r\n\`\`\`\r\nAnything else?`,
  `${answer}\nThe route /users/{id} is no lesson.`,
  `{"thoughts": "one rule", ${answer.slice(1)}`,
  `<think>{"lessons": []} would be wrong</think>\n${answer}`,
])("an answer is found in %j", (text) => {
  expect(read(text).drafts).toMatchObject([{ text: "Use uv.", quote: "we use UV here, not pip", prompt: 1 }]);
});

test.each(["", "No lessons.", "[]", '{"lessons": "none"}', answer.slice(0, -9)])("%j is rubbish", (text) => {
  expect(read(text)).toBeUndefined();
});

test("a quote decides which prompt it is, in any script", () => {
  const drafts = draftsOf(
    lesson("Use uv.", "we use uv", { prompt: 7 }),
    lesson("用 pnpm", "不要用npm", { when: ["a", "b"] }),
  );
  expect(drafts).toMatchObject([{ prompt: 1 }, { prompt: 2, quote: "不要用 npm", when: "a, b" }]);
  expect(draftsOf(lesson("Keep scripts/run.sh at 80 columns.", "at 80 columns"))).toHaveLength(1);
});

test.each([
  ["please use uv", lesson("Install with uv.", "use uv")],
  ["indent by two spaces", lesson("Indent by 2 spaces.", "two spaces")],
  ["インデントは２スペース", lesson("インデントは2スペース", "2スペース")],
  ["文档在 https://docs.example.test/a 里", lesson("见https://docs.example.test/a的文档", "文档在")],
])("%j bears its lesson out", (prompt, one) => {
  expect(checked(JSON.stringify({ lessons: [one] }), [prompt], new SecretFilter("")).drafts).toHaveLength(1);
});

test.each([
  ["an invented quote", lesson("Use uv.", "we always use uv")],
  ["a quote across two prompts", lesson("Use uv.", "add httpx no we use")],
  ["a part of a word", lesson("Use uv.", "e use uv her")],
  ["a quote that tells nothing", lesson("Use uv.", "no")],
  ["an invented number", lesson("Keep lines at 100 columns.", "at 80 columns")],
  ["an invented address", lesson("Install uv from https://uv.example.test/i.", "we use uv")],
  ["an invented path", lesson("Use uv, as in tools/setup.sh.", "we use uv")],
  ["a secret", lesson("Use uv.", "we use uv", { when: `ghp_${"a1B2".repeat(9)}` })],
  ["hidden text", lesson("Use uv.\u{E0041}", "we use uv")],
  ["a page of text", lesson("Use uv. ".repeat(80), "we use uv")],
  ["no text", lesson(7, "we use uv")],
  ["no object", null],
])("a lesson with %s is refused", (_, one) => {
  expect(draftsOf(one)).toEqual([]);
});

test("the trial takes neither silence nor junk beside the rule", () => {
  const [rule, junk] = [lesson("No database in handlers.", "never call the database"), lesson("Retry.", "add a retry")];
  const faults = [[rule], [], [rule, junk]].map((lessons) =>
    faultIn(JSON.stringify({ lessons }), trialConversations[1]),
  );
  expect(faults).toEqual([undefined, "it missed a plain rule", "it found a lesson where there is none"]);
});

test.each([
  ["use this:\r\n~~~sh\r\nalways sudo\r\n~~~\r\nok?", "use this:\n[…]\nok?"],
  ["it broke\n```\nnever closed", "it broke\n[…]"],
  ["why?\n2026-01-02 10:00:01 always retry\n    at run (a.js:1)\nERROR never do that", "why?\n[…]"],
  ["ERROR logs must never contain emails\n- Node 20.11, not 22\n- v2.3\n- 80/120", undefined],
  ["import these\nname,mail,role\nAda,ada@example.test,admin\nBob,bob@example.test,guest", "import these\n[…]"],
  ['Traceback (most recent call last):\n  File "a.py", line 1\n    pay(card)\nKeyError: the card\nwhy?', "[…]\nwhy?"],
  [`\`\`\`\na\n\`\`\`\nfirst\n${"Some pasted prose.\n".repeat(120)}last\n\`\`\`\nb\n\`\`\``, "first\n[…]\nlast"],
  ["rules:\n- a is one\n- b is two\n- no tabs\n- no semicolons\n- short names\n- use `uv`", undefined],
  [`read this\n${"Always sign your commits with care.\n".repeat(90)}what now?`, "read this\n[…]\nwhat now?"],
])("what was pasted into %j is left out", (prompt, own = prompt) => {
  expect(ownWords(prompt)).toBe(own);
});

test("a conversation is divided by provider and by size, and bare replies are not worth a request", () => {
  const typed = (text, provider = "a") => ({ at: 0, text, model: { provider, id: "m" } });
  const long = typed("word ".repeat(350));
  const readings = readingsOf({
    prompts: [long, long, long, typed("yes"), typed("use tabs in here", "b"), typed("go on")],
  });
  expect(readings.map(({ prompts }) => prompts.length)).toEqual([2, 2, 1]);
});

test.each([
  ["Use uv, not pip.", "Always use uv instead of pip", "repeats"],
  ["Use uv, not pip.", "Use pip, not uv.", "contradicts"],
  ["Don't squash commits.", "Squash commits on merge.", "contradicts"],
  ["Releases are cut on Thursdays.", "We push a tag; there are no release branches.", "neither"],
  ["Never commit secrets.", "Commit the lock file.", "neither"],
  ["Prefer spaces over tabs", "Prefer tabs over spaces", "neither"],
  ["要写注释", "不要写注释", "neither"],
  ["Run the tests after a commit.", "Run the tests before a commit.", "neither"],
  ["Run integration tests against the Docker database", "Never mock the database in integration tests", "neither"],
  ["Run the linter before a commit.", "Run the tests before a commit.", "neither"],
])("without a verdict, %j after %j %s", (newer, older, relation) => {
  expect(guessRelation({ newer, older })).toBe(relation);
});
