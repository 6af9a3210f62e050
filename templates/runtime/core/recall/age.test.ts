import { afterEach, beforeEach, expect, jest, test } from "bun:test";
import { linesOf, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { keyOf } from "../entries/entry.ts";
import { withFields } from "../entries/stored-text.ts";
import { ageAt, newerFirst, withAge } from "./age.ts";
import { blockOf, keysOfLines, without } from "./block.ts";

const day = 86_400_000;
const daysAgo = (days) => new Date(Date.now() - days * day);
const entry = (text, days, more = {}) => ({ kind: "decision", text, savedAt: daysAgo(days).toISOString(), ...more });
const textsOf = (entries) => entries.map(({ text }) => text);

beforeEach(useFakeTime);
afterEach(useRealTime);

test.each([
  [-400, undefined],
  [20.9, undefined],
  [21, "3 weeks old"],
  [62, "8 weeks old"],
  [63, "2 months old"],
  [730, "23 months old"],
  [731, "2 years old"],
])("%d days are %j", (days, age) => expect(ageAt(daysAgo(days).toISOString())).toBe(age));

test("a line with an age is known again, and reads the same whenever it is written", () => {
  const aged = [entry("Use tabs", 30, { paths: ["web"], origin: "scp_2" }), entry("Use pnpm", 100)].map(withAge);
  const block = blockOf(aged);
  expect(linesOf(block.text)[0]).toBe("- [decision, 4 weeks old, only in web, from Scope scp_2] Use tabs");
  expect(keysOfLines(block.text)).toEqual(aged.map(keyOf));
  jest.setSystemTime(Date.now() + 400 * day);
  expect(linesOf(without(block, new Set(["Use pnpm"])).text)).toEqual(linesOf(block.text).slice(0, 1));
});

test.each([
  ["We stay on watchfiles", "now uses watchdog"],
  ["Die Migrationen laufen nachts", "Jede Migration läuft mittags"],
  ["缓存使用内存", "缓存改用磁盘"],
])("%j gives way to %j, and no other entry does", (old, successor) => {
  const all = [
    entry("The gateway has port 7001", 90),
    entry(old, 60),
    entry("It is all in cents", 1),
    entry(successor, 2),
  ];
  expect(textsOf(newerFirst(all))).toEqual(["The gateway has port 7001", successor, old, "It is all in cents"]);
});

test("each of a chain follows all that are newer, and one without a date is last", () => {
  const [undated, oldest] = [{ kind: "decision", text: "Cache nothing" }, entry("Cache in Redis", 9)];
  const all = [undated, oldest, entry("Drop Valkey", 1), entry("Valkey for Redis", 5)];
  expect(textsOf(newerFirst(all))).toEqual(["Drop Valkey", "Valkey for Redis", "Cache in Redis", "Cache nothing"]);
});

test("neither one import nor one file's name makes entries compete", () => {
  const parts = [1, 2].map((part) => entry(`(part ${part} of 2) Deploy`, 3 - part / 1000, { source: "file" }));
  const named = [entry("Never reorder src/chunks.py", 9), entry("Amounts in src/chunks.py are cents", 1)];
  expect(newerFirst([...parts, ...named])).toEqual([...parts, ...named]);
});

test("a prompt and a briefing give ages and the newer word first, and age takes no room from the rules", async () => {
  const world = new World();
  const add = (text, days) => world.entries.add(withFields(text, {}, daysAgo(days)), { kind: "constraint" });
  add("Always install packages with npm", 200);
  add("Install packages with pnpm", 1);
  const lines = [
    "- [constraint] Install packages with pnpm",
    "- [constraint, 6 months old] Always install packages with npm",
  ];
  const memory = await world.load();
  expect(linesOf((await memory.recall("install packages")).text)).toEqual(lines);
  expect(linesOf((await memory.recalls.brief(Date.now())).text)).toEqual(lines);
  for (let n = 0; n < 78; n++) add(`Rule${n} `.padEnd(84, "x"), 300);
  expect(linesOf((await memory.recalls.brief(Date.now())).text).length).toBe(80);
});
