import { expect, test } from "bun:test";
import { english } from "./language.ts";
import { isFollowUp, queryFor, shortQuery, wideQuery } from "./query.ts";

const wide = (prompt, limit = 8192) => wideQuery(queryFor(prompt, english), limit);
const asked = (prompt) => wide(prompt).split(" ");

test.each([
  ["who bills the tenant?", "billing"],
  ["the retries pile up", "retry"],
  ["retry it", "retried"],
  ["it stopped", "stops"],
  ["stop the worker", "stopping"],
  ["caching is slow", "cache"],
  ["which indexes exist", "index"],
  ["a new status", "statuses"],
  ["migrate the users", "migrations"],
  ["the deployment hangs", "deploy"],
  ["where is max_retry_budget set?", "budget"],
  ["why does resolveTenantQuota throw", "resolvetenantquota"],
  ["see parseHTTPHeader", "http"],
  ["open src/billing/invoice-mailer.ts", "mailer"],
  ["the check out flow, or the man page", "manpage"],
  ["users get logged out", "logout"],
  ["raise the page size", "page_size"],
  ["which DB is it?", "database"],
  ["update the dependencies", "deps"],
  ["the gateway’s port", "gateway"],
  ["où est l’utilisateur ?", "utilisateur"],
  ["it answers 503", "503"],
  ["GRÖSSE der Tabelle", "tabelle"],
  ["pnpmを使う", "pnpm"],
  ["キューのポートはどれですか", "ポート"],
  ["they get 429s", "429"],
  ["the cafe\u0301 menu", "café"],
  ["支付队列的端口是多少？", "支付队列的端口是多少"],
])("%s asks for %s", (prompt, word) => {
  expect(asked(prompt)).toContain(word);
});

test.each(["yes, go ahead", "Thanks, that looks good!", "ok, please continue", "don't", "[REDACTED] 42", "🙂"])(
  "%s has nothing to search for",
  (prompt) => {
    expect(wide(prompt)).toBe("");
  },
);

const pasted = Array.from({ length: 200 }, (_, n) => `  at handler${"abcdefghij"[n % 10].repeat(1 + n / 10)} (x.js)`);

test.each([
  ["before", ["Which port does the queue use?", ...pasted]],
  ["after", [...pasted, "Which port does the queue use?"]],
])("a question %s a long paste keeps its words", (_, lines) => {
  expect(asked(lines.join("\r\n"))).toEqual(expect.arrayContaining(["port", "queue"]));
});

test("a long prompt gives a query of bounded size", () => {
  expect(asked(pasted.join(" ")).length).toBeLessThan(300);
  expect(wide(`see ${"f".repeat(64)}`)).toBe("");
});

test("the short query is the two most telling words", () => {
  expect(shortQuery(queryFor("Could you please fix the pagination of the invoices list?", english))).toBe(
    "pagination invoices",
  );
});

test("a common word counts when it is written as a name", () => {
  expect(["should we use Go?", "Go ahead", "Ok. Go ahead", "Why Not Go"].map((prompt) => wide(prompt))).toEqual([
    "go",
    "",
    "",
    "",
  ]);
});

test("a query that is too long keeps each word, and loses whole forms", () => {
  const query = wide("migrate the invoices and the tenants", 60);
  expect(query.length).toBeLessThanOrEqual(60);
  expect(query.split(" ")).toEqual(expect.arrayContaining(["migrate", "invoices", "tenants"]));
  expect(asked("migrate the invoices and the tenants")).toEqual(expect.arrayContaining(query.split(" ")));
});

test.each([
  "yes, go ahead",
  "no",
  "why?",
  "show me the diff",
  "ok never mind, keep it simple",
  "fix this error",
  "Go with the 2nd option, and skip 3b",
  "now do TBD #4",
  "[Image #2]\n[Image: source: /tmp/shot-2031-01-02.png] still broken",
  "continue where we left off",
])("%j is a follow-up", (prompt) => {
  expect(isFollowUp(queryFor(prompt, english))).toBe(true);
});

test.each([
  "ok, push it",
  "run the tests",
  "is that on staging?",
  "add a new plan",
  "how do I add a new agent?",
  "how is the address checked?",
  "delete the old files",
  "how do we handle errors?",
  "is it OK to add a column?",
  "add a field to this model",
  "what is in agent.go",
  "who calls `apply`?",
  "upgrade to React 19",
  "should we use Go?",
])("%j has a subject", (prompt) => {
  expect(isFollowUp(queryFor(prompt, english))).toBe(false);
});
