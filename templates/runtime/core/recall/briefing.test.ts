import { afterEach, beforeEach, expect, test } from "bun:test";
import { plan } from "../../testing/plan.ts";
import { error, hang, json, linesOf, refuse, timed, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { noteListing } from "../entries/catalog.ts";
import { withFields } from "../entries/stored-text.ts";
import { blockOf, newIn, summaryOf, textOf } from "./block.ts";
import { checkCeiling } from "./briefing-excess.ts";
import { ageOf } from "./briefing-handoff.ts";
import { cutTo } from "./room.ts";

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
  "- [handoff, blocked, 3 hours old] Objective: Move billing | Next step: Run the tests",
  "- [agent-note] A note",
  "- [decision] Use tabs",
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
  for (let limit = 360; limit < 2000; limit += 7) {
    world.env.BRIEF_BYTES = String(limit);
    const text = await brief();
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limit);
    expect(linesOf(text).length + Number(/^(\d+) more entr/m.exec(text)?.[1] ?? 0)).toBe(25);
  }
});

/** All are too recent to show an age. */
const start = Date.now() - 20 * 24 * hour;
const minute = (n: number) => new Date(start + n * 60_000);
const ruleOf = (n: number) => `Rule ${1000 + n} `.padEnd(110, "x");
const stamped = (text: string, n: number, paths?: string[]) => withFields(text, { paths }, minute(n), "person");
const lookups = () => world.requests.filter(({ path }) => path.startsWith("/lookups")).map(({ path }) => path.slice(9));
const leftOutOf = (text: string) => Number(/(\d+) more entr\w+ w\w+ left out/.exec(text)?.[1] ?? 0);

test.each([
  [3, 4],
  [60, 1],
])("of %d sections of a file and one older decision, %d are given", async (sections, given) => {
  const provenance = { file: "AGENTS.md", digest: "ab" };
  world.entries.add(stamped("We release on Mondays", 0));
  for (let n = 1; n <= sections; n++) world.entries.add(withFields(ruleOf(n), { provenance }, minute(n), "file"));
  const text = await brief();
  expect(text).toContain("Mondays");
  expect([linesOf(text).length, leftOutOf(text)]).toEqual([given, sections + 1 - given]);
});

/** The later ones are newer. Every other has only the Server's date, as from another client. */
function addDated(count: number, kind: string, textOf: (n: number) => string) {
  for (let n = 0; n < count; n++)
    world.entries.add(n % 2 ? stamped(textOf(n), n) : textOf(n), { kind, at: minute(n).toISOString() });
}

test("it grows to hold every constraint, beside the longest Handoff, and stays within what Codex passes on", async () => {
  addDated(64, "constraint", ruleOf);
  world.entries.pad(20);
  world.entries.handoff = { objective: "o".repeat(8000), next: "n".repeat(8000), state: "continuable" };
  const text = await brief();
  expect(linesOf(text).at(-1)).toMatch(/^- \[handoff\] Objective: o+… \| Next step: n+…$/);
  expect([linesOf(text).length, leftOutOf(text), world.notices]).toEqual([63 + 1, 21, [expect.any(String)]]);
  expect(Buffer.byteLength(text)).toBeLessThan(9400);
});

test.each([70, 150, 450])(
  "of %d constraints the pinned and the newest are kept, and the rest are counted",
  async (count) => {
    addDated(count, "constraint", ruleOf);
    world.entries.all[0].isPinned = true;
    const routes = withCount();
    const text = (await (await world.load({ routes })).recalls.brief(Date.now())).text;
    const kept = [0, ...Array.from({ length: 62 }, (_, n) => count - 1 - n)];
    expect(linesOf(text)).toEqual(kept.map((n) => `- [constraint] ${ruleOf(n)}`));
    expect(text).toContain(`and ${count - 63} are missing. The user can limit rules`);
    expect(leftOutOf(text)).toBe(count - 63);
    world.env.BRIEF_BYTES = "9000";
    expect(linesOf(await brief())).toHaveLength(Math.min(count, 71));
  },
);

test("the rest of the room goes to what is current and then to the newest, whatever the Server's order", async () => {
  addDated(60, "next-step", (n) => `Old step ${n} is a line of ordinary size, as people write them`);
  for (const [n, kind] of Array.from({ length: 141 }, (_, n) => [n, ["decision", "fact", "preference"][n % 3]]))
    world.entries.add(`Entry ${n} is a line of ordinary size`, { kind, at: minute(100 + n).toISOString() });
  const text = await brief();
  const [steps, others] = [/Old step (\d+)/g, /Entry (\d+)/g].map((name) =>
    [...text.matchAll(name)].map(([, n]) => Number(n)),
  );
  expect(steps).toEqual(Array.from({ length: 25 }, (_, n) => 59 - n));
  expect(others.slice(0, 30)).toEqual(Array.from({ length: 30 }, (_, n) => 140 - n));
  expect(linesOf(text)[0]).toContain("Old step 59");
  expect(text).toContain(`\n${201 - linesOf(text).length} more entries were left out.`);
  world.entries.all.reverse();
  expect(await brief()).toBe(text);
});

test("a Memory of one page takes three requests, and dates only when they decide something", async () => {
  fill();
  await brief();
  expect(lookups().sort()).toEqual(["entries", "handoff", "pinned"]);
  world.entries.pad(90);
  world.requests = [];
  await brief();
  expect(lookups().sort()).toEqual(["dates", "entries", "handoff", "pinned"]);
  for (const entry of world.entries.all) entry.text = stamped(entry.text, 1);
  world.requests = [];
  await brief();
  expect(lookups()).toHaveLength(3);
});

function withCount() {
  const inventory = () => ({ memory: { entries: { active: world.entries.all.length, by_kind: [] } } });
  world.fault = ({ path }) => (path === "/v1/stats" ? json(200, { inventory: inventory() }) : undefined);
  return { ...plan.routes, stats: { operation: "get_stats", method: "POST", path: "/v1/stats" } };
}

test("among 5,000 entries it finds the rules, the Handoff and what is current, and has the Server's count", async () => {
  world.entries.pad(5000);
  fill();
  world.entries.add("Releases are frozen", { kind: "current-state" });
  const elsewhere = world.entries.add(stamped("Use uv", 1, ["billing"]));
  expect(await brief()).toMatch(/\nMore than \d+ entries were left out/);
  const memory = await world.load({ routes: withCount() });
  const { text } = await memory.recalls.brief(Date.now());
  expect(linesOf(text).slice(0, 4)).toEqual([...lines.slice(0, 3), "- [current-state] Releases are frozen"]);
  expect(text).toContain(`\nAbout ${5007 - linesOf(text).length} more entries were left out.`);

  const listed = world.entries.all.map((entry) => (entry === elsewhere ? { ...entry, paths: ["billing"] } : entry));
  await noteListing(memory.connection, listed);
  world.requests = [];
  const again = (await memory.recalls.brief(Date.now())).text;
  expect(again).toContain(`\n${5006 - linesOf(again).length} more entries were left out.`);
  expect(lookups().filter((name) => name === "entries")).toHaveLength(1);
});

test("a slow Server is asked for the constraints, and for no further page or date", async () => {
  world.entries.pad(200);
  fill();
  world.env = { REQUEST_TIMEOUT_MS: "5000" };
  world.fault = ({ path }) => (path === "/lookups/entries" ? new Promise((end) => setTimeout(end, 3500)) : undefined);
  const { value, waited } = await timed((await world.load()).recalls.brief(Date.now()));
  expect([linesOf(value.text).slice(0, 3), waited]).toEqual([lines.slice(0, 3), 3500]);
  expect(lookups().sort()).toEqual(["constraints", "entries", "handoff", "pinned"]);
});

test("an entry with paths is given only within them, and counts nowhere else", async () => {
  const add = (text, paths, more = {}) => world.entries.add(stamped(text, 1, paths), { kind: "constraint", ...more });
  for (let n = 0; n < 70; n++) add(ruleOf(n), ["billing/"]);
  add("Use pnpm", ["web/"], { isPinned: true });
  for (const folder of ["billing", "web"]) add("Test first", [folder], { kind: "decision" });
  add("Sign commits");
  const memory = await world.load();
  const project = await memory.connection.project();
  const briefIn = async (folder: string) => {
    memory.connection.project = async () => ({ ...project, directory: `${project.root}/${folder}` });
    return (await memory.recalls.brief(Date.now())).text;
  };
  expect((await briefIn("")).split("\n").slice(3, -1)).toEqual(["- [constraint] Sign commits"]);
  expect((await briefIn("web/src")).split("\n").slice(3, -1)).toEqual([
    "- [constraint, only in web/] Use pnpm",
    "- [constraint] Sign commits",
    "- [decision, only in web] Test first",
  ]);
  const excess = await checkCeiling(memory.connection, await memory.connection.open());
  expect(excess).toMatchObject({ folder: "billing", rules: 71, ceiling_bytes: 8000 });
  expect(await briefIn("billing")).toContain("are missing");
});

test("where a host cuts added text, recall gives way to the rules, and nothing goes uncounted", async () => {
  addDated(100, "constraint", ruleOf);
  const matches = blockOf(Array.from({ length: 8 }, (_, n) => ({ kind: "decision", text: `${n}`.repeat(500) })));
  const turn = async (held: string[]) => {
    const briefing = await (await world.load()).recalls.brief(Date.now());
    const { blocks, isOwed } = cutTo(
      9900,
      newIn((text) => held.includes(text), [briefing, matches]),
      briefing,
    );
    expect(Buffer.byteLength(textOf(blocks))).toBeLessThanOrEqual(9900);
    return { texts: blocks.flatMap(({ entries }) => entries.map(({ text }) => text)), text: textOf(blocks), isOwed };
  };
  const atCeiling = await turn([]);
  expect([atCeiling.texts.length, atCeiling.isOwed]).toEqual([63 + 2, false]);
  expect(atCeiling.text).toEndWith("\n6 more entries match this prompt. pc_search finds them.\n</powercontext-recall>");

  world.env.BRIEF_BYTES = "32768";
  const first = await turn([]);
  expect(first.isOwed).toBe(true);
  expect(first.text).toContain(
    `\n${100 - first.texts.length} more entries of the briefing come with the next prompt.\n8 more`,
  );
  const second = await turn(first.texts);
  expect([first.texts.length + second.texts.length, second.isOwed]).toEqual([108, false]);
});

test("the notice names the Handoff's objective, and the prompt's best match if there is one", async () => {
  fill();
  const { entries } = await (await world.load()).recalls.brief(Date.now());
  expect(summaryOf(entries, undefined)).toBe('Recalled the Handoff "Move billing" and 4 more');
  expect(summaryOf(entries, blockOf(entries.slice(-1)))).toBe(
    'Recalled "Use tabs", the Handoff "Move billing" and 3 more',
  );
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
