import { expect, test } from "bun:test";
import vectors from "../../../../testdata/vectors/secrets.json";
import { keepEnds } from "../base/text.ts";
import data from "./secrets.json";
import { expand, maxContext, redact, redactEnds, SecretFilter } from "./secrets.ts";

const cases = JSON.parse(JSON.stringify(vectors.cases).replaceAll("¦", ""));
const expanded = (one) => ({ ...one, pattern: expand(one.pattern) });
const rules = data.rules.map(expanded);
const forms = Object.values(data.harmless).map(expanded);

test("the filter gives what the shared vectors record", () => {
  expect(cases.map(({ text }) => redact(text))).toEqual(cases.map(({ redacted }) => redacted));
});

/** The runs of six characters of a secret that a text still holds. */
const survivors = (secret, left) =>
  Array.from({ length: secret.length - 5 }, (_, at) => secret.slice(at, at + 6)).filter((run) => left.includes(run));
const isMissed = ({ text, secret }) => survivors(secret, redact(text)).length > 0;

test.each([
  ["tuning", "Tuning"],
  ["held-out", "Held out"],
  ["held-out-passwords", "Held out, passwords only"],
])("the manual has the %s set's figures", async (set, title) => {
  const secrets = cases.filter((one) => one.set === set && one.secret);
  const harmless = cases.filter((one) => one.set === set && !one.secret);
  const missed = secrets.filter(isMissed).length;
  const alarms = harmless.filter(({ text }) => redact(text) !== text).length;
  const manual = await Bun.file(new URL("../../../../docs/performance.md", import.meta.url)).text();
  expect(manual).toContain(`| ${title} | ${missed} of ${secrets.length} | ${alarms} of ${harmless.length} |`);
});

test("redacted text holds nothing more to redact, so it can be saved", () => {
  const twice = cases.filter(({ redacted }) => redact(redacted) !== redacted);
  expect(twice).toEqual([]);
});

test("every rule and every harmless form is used", () => {
  const hits = ({ pattern, ignoreCase }) =>
    cases.some(({ text }) => new RegExp(pattern, ignoreCase ? "i" : "").test(text));
  expect(rules.filter((rule) => !hits(rule))).toEqual([]);
  expect(new Set(rules.flatMap(({ unless }) => unless))).toEqual(new Set(Object.keys(data.harmless)));
});

test("every part that is named exists, and every part is used", () => {
  const named = [...JSON.stringify(data).matchAll(/\{\{([a-z-]+)\}\}|"needs":"([a-z-]+)"/g)];
  expect(new Set(named.map(([, part, needs]) => part ?? needs))).toEqual(new Set(Object.keys(data.parts)));
});

test("no rule is skipped for a text that it matches", () => {
  for (const { pattern, ignoreCase, needs } of rules.filter(({ needs }) => needs)) {
    const [find, hint] = [new RegExp(pattern, ignoreCase ? "i" : ""), new RegExp(expand(`{{${needs}}}`), "i")];
    expect(cases.filter(({ text }) => find.test(text) && !hint.test(text))).toEqual([]);
  }
});

test("no pattern repeats a group without a bound, which could take more than linear time", () => {
  for (const { pattern } of [...rules, ...forms]) {
    const syntax = pattern.replace(/\\./g, "e").replace(/\[[^\]]*\]/g, "c");
    expect(syntax).not.toMatch(/\)(?:[*+]|\{\d+,\})/);
  }
});

test("the Server's token is removed whatever its shape, unless it is too short to tell from a word", () => {
  expect(new SecretFilter("Bearer opensesame").redact("say opensesame")).toBe("say [REDACTED]");
  expect(new SecretFilter("Bearer t").redact("the text")).toBe("the text");
});

test("of very long private parts only the newest is kept, and none pushes out a short one", () => {
  const filter = new SecretFilter("");
  const [older, newer] = ["first ", "second "].map((word) => word.repeat(60_000).trim());
  for (const part of ["the salary list", older, newer]) filter.addPrivate([part]);
  expect([older, newer, "the salary list"].map((part) => filter.finds(part))).toEqual([false, true, true]);
});

test.each([
  ["removed in a diff", () => "-"],
  ["indented and removed", () => "-    "],
  ["in grep's context", (line) => `ci/deploy-key.pem-${line}-`],
  ["after a file's name", () => "deploy-key.pem:"],
])("no line of a private key survives %s", (_, prefix) => {
  const body = Array.from({ length: 50 }, (_, n) => new Bun.CryptoHasher("sha384").update(`${n}`).digest("base64"));
  const lines = ["-----BEGIN RSA PRIVATE KEY-----", ...body, "-----END RSA PRIVATE KEY-----", "the rest"];
  const left = redact(lines.map((line, n) => prefix(n) + line).join("\n"));
  expect(body.filter((line) => left.includes(line.slice(-8)))).toEqual([]);
  expect(left).toEndWith("the rest");
});

const limit = 400;
const filler = (length) => "so it goes\n".repeat(length / 10 + 1).slice(-length);
/** The text between fillers, starting `offset` characters after each place where `redactEnds` cuts. */
function acrossEachCut(text, offset) {
  const [half, margin, far] = [limit / 2, 2 * maxContext, filler(5 * maxContext)];
  const after = (distance) => `${far}${text}\n${filler(Math.max(distance - offset - text.length, 1))}.`;
  const before = (distance) => `.${filler(Math.max(distance + offset, 1))}${text}\n${far}`;
  return [before(half), before(half + margin), after(half), after(half + margin)];
}

test("no cut of a long text lets a part of a secret through", () => {
  const caught = cases.filter((one) => one.secret && !isMissed(one) && one.text.length < limit / 2);
  expect(caught.length).toBeGreaterThan(150);
  for (const [n, { text, secret }] of caught.entries()) {
    for (const step of [0, 1, 2]) {
      const offset = -(text.indexOf(secret) + ((n + 7 * step) % secret.length));
      for (const long of acrossEachCut(text, offset)) expect(survivors(secret, redactEnds(long, limit))).toEqual([]);
    }
  }
}, 240_000);

const noise = (lines) =>
  Array.from({ length: lines }, (_, n) => new Bun.CryptoHasher("sha384").update(`${n}`).digest("base64"));

test.each([
  ["a private key", ["-----BEGIN PRIVATE KEY-----", ...noise(300), "-----END PRIVATE KEY-----"].join("\n")],
  ["a value", `token=${noise(300).join("")}`],
  ["a JWT", `eyJhbGciOiJIUzI1NiJ9.eyJ${noise(300).join("").replace(/\W/g, "_")}.c2lnbmF0dXJlLXBhcnQ`],
])("%s that is longer than the margin is not severed", (_, secret) => {
  for (const long of [`Why? ${secret} ${filler(20_000)}`, `${filler(20_000)}${secret} Why?`]) {
    const left = redactEnds(long, limit);
    expect(left).toContain("Why?");
    expect(left).toContain("[REDACTED]");
    expect(left).not.toMatch(/[\w+/]{21}/);
  }
});

test.each(["word ", "é😀 ", "结算队列"])("a long text of %j without secrets only loses its middle", (unit) => {
  const text = `first ${unit.repeat(9000)}last`;
  expect(redactEnds(text, limit + 1)).toBe(keepEnds(text, limit + 1));
});

test("a rule without a marker matches no more than the margin allows for", () => {
  for (const { pattern } of rules.filter(({ marker }) => !marker)) {
    const bounds = [...pattern.matchAll(/\{\d+,(\d+)\}/g)].map(([, most]) => Number(most));
    // Long bounds stand in different branches, so the longest counts once.
    const short = bounds.filter((most) => most < 1000).reduce((sum, most) => sum + most, 0);
    expect(short + (bounds.some((most) => most >= 1000) ? Math.max(...bounds) : 0)).toBeLessThan(maxContext - 100);
    expect(pattern).not.toMatch(/\[\^[^\]]*\](?:[*+]|\{\d+,\})|\[[^\]]* [^\]]*\](?:[*+]|\{\d+,\})/);
  }
});
