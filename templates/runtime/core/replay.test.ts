import { beforeEach, expect, test } from "bun:test";
import { refuse, World } from "../testing/world.ts";
import { maxConversations, maxReplayBytes, Replay } from "./replay.ts";

let world: World;
let replay: Replay;
/** The conversation so far. A message's id is its text. */
let history: string[];

beforeEach(async () => {
  world = new World();
  world.memories = { indent: "tabs", again: "tabs", port: "7001" };
  replay = new Replay(await world.load());
  history = [];
});

async function step(session = "s") {
  const textsBefore = (id) => history.slice(0, history.indexOf(id));
  const blocks = await replay.blocks(session, { userMessages: history, textsBefore });
  return Object.fromEntries([...blocks].map(([id, block]) => [id, block.split("\n").at(-2)]));
}

function turn(text, { session = "s", isOn = true } = {}) {
  replay.begin({ session, message: text, text }, isOn);
  history.push(text);
  return step(session);
}

test("a turn has one request, one block and one notice, however many steps", async () => {
  expect([await turn("indent"), await step(), await step()]).toEqual(Array(3).fill({ indent: "tabs" }));
  expect([world.sent("/prepare").length, world.notices.length]).toEqual([1, 1]);
});

test("earlier blocks stay where they were, and an identical one is not added again", async () => {
  await turn("indent");
  expect(await turn("port")).toEqual({ indent: "tabs", port: "7001" });
  expect(await turn("again")).toEqual({ indent: "tabs", port: "7001" });
  expect(await turn("nothing")).toEqual({ indent: "tabs", port: "7001" });
  expect(world.notices.length).toBe(2);
});

test("at the bound all earlier blocks go at once", async () => {
  const counts = [];
  for (let n = 0; n < 6; n++) {
    world.memories[`q${n}`] = String(n).repeat(maxReplayBytes / 4 - 500);
    counts.push(Object.keys(await turn(`q${n}`)).length);
  }
  expect(counts).toEqual([1, 2, 3, 4, 1, 2]);
});

test("outdating drops the blocks of every conversation, and the next turn recalls afresh", async () => {
  await turn("port", { session: "other" });
  await turn("indent");
  replay.outdate();
  expect([await step(), await step("other")]).toEqual([{}, {}]);
  expect(await turn("again")).toEqual({ again: "tabs" });
});

test("after a compaction the newest block follows the summary", async () => {
  await turn("indent");
  await turn("port");
  await turn("nothing");
  history = ["summary"];
  expect(await step()).toEqual({ summary: "7001" });
  expect(await turn("indent")).toEqual({ summary: "7001", indent: "tabs" });
});

test("a prompt compacted before its first step still has its recall", async () => {
  replay.begin({ session: "s", message: "m", text: "indent" }, true);
  await replay.compact("s");
  history = ["summary"];
  expect(await step()).toEqual({ summary: "tabs" });
});

test("a queued prompt's block waits for its message", async () => {
  await turn("indent");
  replay.begin({ session: "s", message: "port", text: "port" }, true);
  expect(await step()).toEqual({ indent: "tabs" });
  history.push("port");
  expect(await step()).toEqual({ indent: "tabs", port: "7001" });
});

test.each([
  [["indent", "port", "ok"], "7001"],
  [["indent", "a", "b", "c"], "tabs"],
])("resuming after %j recalls the work at hand", async (earlier, expected) => {
  history = [...earlier];
  expect(await turn("go on")).toEqual({ "go on": expected });
});

test("a resumed conversation's queries leave together, and the prompt's own answer wins", async () => {
  history = ["indent"];
  const both = Promise.withResolvers();
  world.fault = ({ path }) => {
    if (world.sent("/prepare").length === 2) both.resolve(undefined);
    return path.endsWith("/prepare") ? both.promise : undefined;
  };
  expect(await turn("port")).toEqual({ port: "7001" });
});

test("earlier work is asked about once, when the Server answers", async () => {
  history = ["indent"];
  world.fault = refuse;
  expect(await turn("go on")).toEqual({});
  world.fault = () => undefined;
  expect(await turn("and on")).toEqual({ "and on": "tabs" });
  world.requests = [];
  await turn("and more");
  expect(world.requests.length).toBe(1);
});

test("switching off drops the blocks, and what was written meanwhile is never a query", async () => {
  await turn("indent");
  expect(await turn("private", { isOn: false })).toEqual({});
  await turn("hello");
  expect(world.sent("/prepare").map(({ json }) => json.query)).toEqual(["indent", "hello"]);
});

test("only the most recently prompted conversations are held", async () => {
  for (let n = 0; n < 3 * maxConversations; n++) {
    for (const session of ["busy", `s${n}`]) replay.begin({ session, message: "m", text: "" }, true);
  }
  const sessions = Array.from({ length: 3 * maxConversations }, (_, n) => `s${n}`);
  expect(sessions.filter((session) => replay.isOn(session)).length).toBe(maxConversations - 1);
  expect(replay.isOn("busy")).toBe(true);
});
