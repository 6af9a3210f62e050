import { expect, test } from "bun:test";
import { shortQuery, wideQuery } from "./query.ts";

const asked = (prompt) => wideQuery(prompt).split(" ");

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
  ["결제 큐의 포트는 무엇입니까?", "포트를"],
  ["pnpmを使う", "pnpm"],
  ["支付队列的端口是多少？", "支付队列的端口是多少"],
])("%s asks for %s", (prompt, word) => {
  expect(asked(prompt)).toContain(word);
});

test.each(["yes, go ahead", "Thanks, that looks good!", "ok, please continue", "don't", "[REDACTED] 42", "🙂"])(
  "%s has nothing to search for",
  (prompt) => {
    expect(wideQuery(prompt)).toBe("");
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
  expect(wideQuery(`see ${"f".repeat(64)}`)).toBe("");
});

test("the short query is the two most telling words", () => {
  expect(shortQuery("Could you please fix the pagination of the invoices list?")).toBe("pagination invoices");
});

test("a common word counts when it is written as a name", () => {
  expect(["should we use Go?", "Go ahead", "Ok. Go ahead", "Why Not Go"].map(wideQuery)).toEqual(["go", "", "", ""]);
});
