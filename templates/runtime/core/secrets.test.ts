import { expect, test } from "bun:test";
import vectors from "../../../testdata/vectors/secrets.json";
import rules from "./secrets.json";
import { redact, SecretFilter } from "./secrets.ts";

const cases = JSON.parse(JSON.stringify(vectors.cases).replaceAll("¦", ""));

test("the filter gives what the shared vectors record", () => {
  expect(cases.map(({ text }) => redact(text))).toEqual(cases.map(({ redacted }) => redacted));
});

/** A secret is missed when any six characters of it in a row survive. */
function isMissed({ text, secret }) {
  const left = redact(text);
  return Array.from({ length: secret.length - 5 }, (_, at) => secret.slice(at, at + 6)).some((run) =>
    left.includes(run),
  );
}

test.each([
  ["tuning", "Tuning"],
  ["held-out", "Held out"],
])("the manual has the %s set's figures", async (set, title) => {
  const secrets = cases.filter((one) => one.set === set && one.secret);
  const harmless = cases.filter((one) => one.set === set && !one.secret);
  const missed = secrets.filter(isMissed).length;
  const alarms = harmless.filter(({ text }) => redact(text) !== text).length;
  const manual = await Bun.file(new URL("../../../docs/secrets.md", import.meta.url)).text();
  expect(manual).toContain(`| ${title} | ${missed} of ${secrets.length} | ${alarms} of ${harmless.length} |`);
});

test("redacted text holds nothing more to redact, so it can be saved", () => {
  const twice = cases.filter(({ redacted }) => redact(redacted) !== redacted);
  expect(twice).toEqual([]);
});

test("every rule and every harmless form is used", () => {
  const hits = ({ pattern, ignoreCase }) =>
    cases.some(({ text }) => new RegExp(pattern, ignoreCase ? "i" : "").test(text));
  expect(rules.rules.filter((rule) => !hits(rule))).toEqual([]);
  expect(new Set(rules.rules.flatMap(({ unless }) => unless))).toEqual(new Set(Object.keys(rules.harmless)));
});

test("no pattern repeats a group without a bound, or uses what RE2 lacks or reads otherwise", () => {
  for (const { pattern } of [...rules.rules, ...Object.values(rules.harmless)]) {
    const syntax = pattern
      .replace(/\\[^sS1-9]/g, "e")
      .replace(/\[[^\]]*\]/g, (set) => (set.includes("\\") ? set : "c"));
    expect(syntax).not.toMatch(/\)(?:[*+]|\{\d+,\})|\(\?[=!<]|\\/);
  }
});

test("the Server's token is removed whatever its shape, unless it is too short to tell from a word", () => {
  expect(new SecretFilter("Bearer opensesame").redact("say opensesame")).toBe("say [REDACTED]");
  expect(new SecretFilter("Bearer t").redact("the text")).toBe("the text");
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
