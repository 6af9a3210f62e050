import { afterEach, beforeEach, expect, test } from "bun:test";
import { error, hang, linesOf, refuse, timed, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { ageOf } from "./briefing.ts";

const hour = 3_600_000;

let world: World;
beforeEach(() => {
  useFakeTime();
  world = new World();
});
afterEach(useRealTime);

const brief = async () => (await (await world.load()).recalls.brief(Date.now())).text;

function fill() {
  world.entries.add("A note", { kind: "agent-note" });
  world.entries.add("Use tabs");
  world.entries.add("Always use pnpm", { kind: "constraint" });
  world.entries.add("We sell boats", { kind: "agent-note", isPinned: true });
  const at = new Date(Date.now() - 3 * hour).toISOString();
  world.entries.handoff = { objective: "Move\nbilling", next: "Run the tests", state: "blocked", at };
}

const lines = [
  "- [agent-note] We sell boats",
  "- [constraint] Always use pnpm",
  "- [latest handoff, blocked, 3 hours old] Objective: Move billing | Next step: Run the tests",
  "- [decision] Use tabs",
  "- [agent-note] A note",
];

test("a small Memory is given whole, in an order that is not the Server's", async () => {
  fill();
  const text = await brief();
  expect(linesOf(text)).toEqual(lines);
  expect(text).not.toContain("left out");
  world.entries.all.reverse();
  expect(await brief()).toBe(text);
});

test("an empty Memory gives nothing", async () => {
  expect(await brief()).toBe("");
});

test("at every size it fits, and counts what it left out", async () => {
  fill();
  world.entries.pad(20);
  for (let limit = 300; limit < 2000; limit += 7) {
    world.env.BRIEF_BYTES = String(limit);
    const text = await brief();
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limit);
    expect(linesOf(text).length + Number(/^(\d+) more entr/m.exec(text)?.[1] ?? 0)).toBe(25);
  }
});

test("among 5,000 entries four requests find the pin, the constraint and the Handoff", async () => {
  world.entries.pad(5000);
  fill();
  const text = await brief();
  expect(linesOf(text).slice(0, 3)).toEqual(lines.slice(0, 3));
  expect(text).toContain(`More than ${103 - linesOf(text).length} entries were left out.`);
  expect(world.requests.filter(({ path }) => path.startsWith("/lookups"))).toHaveLength(4);
});

test("many constraints and a long Handoff do not keep each other out", async () => {
  world.entries.pad(100, { kind: "constraint" });
  world.entries.handoff = { objective: "o".repeat(8000), next: "n".repeat(8000), state: "continuable" };
  const given = linesOf(await brief());
  expect(given.at(-1)).toMatch(/^- \[latest handoff\] Objective: o+… \| Next step: n+…$/);
  expect(given.length).toBeGreaterThan(30);
});

test.each(["0", "lots"])("BRIEF_BYTES=%s asks nothing", async (value) => {
  fill();
  world.env.BRIEF_BYTES = value;
  expect([await brief(), world.requests]).toEqual(["", []]);
});

test("a request that fails costs only its own part, and one that hangs is waited for once", async () => {
  fill();
  const memory = await world.load();
  const faults = { "/lookups/pinned": () => error(403, "denied"), "/lookups/handoff": hang };
  world.fault = ({ path }) => faults[path]?.();
  for (const expected of [3000, 200]) {
    const { value, waited } = await timed(memory.recalls.brief(Date.now()));
    expect([linesOf(value.text).length, waited]).toEqual([4, expected]);
  }
});

test("with no answer at all there is no briefing, and no notice beside recall's", async () => {
  world.fault = refuse;
  expect([await (await world.load()).recalls.brief(Date.now()), world.notices]).toEqual([undefined, []]);
});

test("an empty answer beside a fault is no briefing, but beside a route that the Server lacks it is", async () => {
  const memory = await world.load();
  world.fault = ({ path }) => (path === "/lookups/entries" ? error(503, "server_overloaded") : undefined);
  expect(await memory.recalls.brief(Date.now())).toBeUndefined();
  world.fault = ({ path }) => (path === "/lookups/pinned" ? error(422, "invalid_request") : undefined);
  expect((await memory.recalls.brief(Date.now())).text).toBe("");
});

test.each([
  [-hour, "under an hour old"],
  [hour, "1 hour old"],
  [47.9 * hour, "47 hours old"],
  [24 * 90 * hour, "90 days old"],
])("%d ms is %s", (ms, age) => {
  expect(ageOf(ms)).toBe(age);
});
