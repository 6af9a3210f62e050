// Times the secret filter on ordinary text and on text made to trouble each rule, at two sizes.
// Run: bun templates/runtime/testing/secrets-bench.ts

import vectors from "../../../testdata/vectors/secrets.json";
import { redact } from "../core/privacy/secrets.ts";

const texts = vectors.cases.map(({ text }) => text.replaceAll("¦", ""));
const starts = [
  "a",
  " ",
  "aA",
  "a.",
  "a_",
  "sk-",
  "eyJa-",
  "://a:",
  "token=",
  'token="',
  "password ",
  "password=",
  "password is ",
  "password to a ",
  "pass ",
  "pw",
  "login a ",
  "%20",
  "%20sk-",
  "%20eyJa",
  "\\neyJa",
  "[0m",
  ":*",
  "echo ",
  "curl -u ",
  "mysql ",
  "1",
  "-----BEGIN PRIVATE KEY-----a-a-a-a-a-a-a-a-a",
];
const units = [...starts, ...texts, ...texts.map((text) => text.slice(0, text.length / 2))];

function time(unit: string, size: number, runs: number): number {
  const text = unit.repeat(Math.ceil(size / unit.length));
  return Math.min(
    ...Array.from({ length: runs }, () => {
      const started = performance.now();
      redact(text);
      return performance.now() - started;
    }),
  );
}

const slowest = units.map((unit) => ({ unit, ms: time(unit, 50_000, 2) })).sort((a, b) => b.ms - a.ms);
const harmless = texts.filter((text) => redact(text) === text).join("\n");
console.table(
  [harmless, ...slowest.slice(0, 4).map(({ unit }) => unit)].map((unit) => ({
    repeated: unit === harmless ? "(the harmless vectors)" : JSON.stringify(unit.slice(0, 40)),
    "ms, 100 kB": time(unit, 100_000, 3).toFixed(1),
    "ms, 1 MB": time(unit, 1_000_000, 3).toFixed(1),
  })),
);
