import { beforeEach, expect, test } from "bun:test";
import { projectId, World } from "../../testing/world.ts";
import { idOf, Journal } from "../capture/journal.ts";
import { madeDuring } from "./commits.ts";
import { dayNamed, localTime } from "./days.ts";
import { pastConversations } from "./log.ts";
import { Words } from "./words.ts";

let world: World;
beforeEach(() => {
  world = new World();
});

async function typed(at, session, text, more = {}) {
  const prompt = { at, host: "pi", session, message: `m${at}`, branch: "main", text, ...more };
  await (await Journal.of(world.port, projectId)).write(await idOf(prompt), prompt);
}

async function found(query, more = {}) {
  const { connection } = await world.load();
  const log = await pastConversations(
    connection,
    { words: new Words(query), limit: 10, ...more },
    async () => undefined,
  );
  const lines = log.conversations.map(
    ({ session, prompts }) => `${session}: ${prompts.map(({ text }) => text).join("|")}`,
  );
  return [...lines, ...(log.isPartial ? ["partial"] : []), ...(log.hasMore ? ["more"] : [])];
}

test("conversations come newest first, with the prompts that hold a word, within the times", async () => {
  await typed(1, "a", "The watcher drops events");
  await typed(2, "b", "Restart the Watcher");
  await typed(3, "b", "thanks");
  await typed(4, "a", "add a debounce");
  await typed(5, "c", "go on", { branch: "fix/login" });
  await typed(6, "c", "go on", { message: "m5" });
  expect(await found("")).toEqual([
    "c: go on",
    "a: The watcher drops events|add a debounce",
    "b: Restart the Watcher|thanks",
  ]);
  expect(await found("What did we do about the watcher?")).toEqual([
    "a: The watcher drops events",
    "b: Restart the Watcher",
  ]);
  expect(await found("watcher debouncing")).toEqual(["a: The watcher drops events|add a debounce"]);
  expect(await found("restart watcher kafka")).toEqual(["b: Restart the Watcher", "partial"]);
  expect(await found("login")).toEqual(["c: go on"]);
  expect(await found("kafka")).toEqual([]);
  expect(await found("", { since: 2, until: 3 })).toEqual(["b: Restart the Watcher"]);
  expect(await found("watcher", { limit: 1 })).toEqual(["a: The watcher drops events", "more"]);
  expect(world.requests).toEqual([]);
});

test("a damaged record hides no other", async () => {
  await typed(1, "a", "one");
  await typed(2, "a", "two");
  world.files[Object.keys(world.files)[0]] = "{";
  expect(await found("")).toEqual(["a: two"]);
});

test.each([
  ["retries", "we retry twice", true],
  ["watcher", "rename fileWatcher.ts", true],
  ["db", "the database is slow", true],
  ["ui", "fix the build", false],
  ["ui", "the UI, again", true],
  ["c++", "port it to C++", true],
  ["c#", "port it to C", false],
  ["`src/app.ts`", "open src/app.ts:12", true],
  ["Zoë", "ask zoe\u0308", true],
  ["登录", "修复登录页面", true],
  ["(.*", "anything", false],
  ["again", "do it again", true],
])("%j in %j: %p", (query, text, isHeld) => {
  expect(new Words(query).heldBy(text)).toEqual(isHeld ? [0] : []);
});

test("an excerpt shows the word", () => {
  const excerpt = new Words("watcher").excerpt(`${"log line\n".repeat(500)}the watcher\x1b[2J died`, 80);
  expect(excerpt).toMatch(/^….*log line the watcher \[2J died$/);
});

test("a commit belongs to the conversations that were under way", () => {
  const at = (minutes) => ({ id: String(minutes), at: minutes * 60_000 });
  const [a, b] = [[0, 20, 600].map(at), [10, 610].map(at)];
  const all = structuredClone([...a, ...b]).sort((one, other) => one.at - other.at);
  const during = (own) => madeDuring([-1, 15, 300, 605, 615, 700].map(at), own, all).map(({ id }) => id);
  expect([during(a), during(b)]).toEqual([
    ["15", "605"],
    ["15", "615"],
  ]);
});

test("days are the person's own, across a change of the clocks", () => {
  const zone = process.env.TZ;
  process.env.TZ = "America/Los_Angeles";
  try {
    const now = Date.parse("2026-11-05T07:30:00Z");
    const day = (text) =>
      Object.values(dayNamed(text, now) ?? {})
        .map(localTime)
        .join(" to ");
    expect(localTime(now)).toBe("Wednesday 2026-11-04 23:30");
    for (const text of ["Last Tuesday", "yesterday", "2026-11-03", "2026-11-03T00:00:00"])
      expect(day(text)).toBe("Tuesday 2026-11-03 00:00 to Wednesday 2026-11-04 00:00");
    expect(day("sunday")).toBe("Sunday 2026-11-01 00:00 to Monday 2026-11-02 00:00");
    expect(day("wednesday")).toStartWith("Wednesday 2026-10-28");
    expect(["", "soon", "2026-02-30", "2026-13-01"].map(day)).toEqual(["", "", "", ""]);
  } finally {
    process.env.TZ = zone ?? "UTC";
  }
});
