import { beforeEach, expect, test } from "bun:test";
import { envelope, error, linesOf, refuse, World } from "../../testing/world.ts";
import { maxAskedSingly } from "../entries/outdated.ts";
import { maxVerbatimBytes } from "./given.ts";
import { maxConversations, Replay } from "./replay.ts";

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
  const textsBefore = (id) =>
    history.slice(0, history.indexOf(id)).map((text) => ({ text, isSummary: text.startsWith("#") }));
  const blocks = await replay.blocks(session, { userMessages: history, textsBefore });
  const textsIn = (block) => linesOf(block).map((line) => line.replace(/^.*?\] /, ""));
  return Object.fromEntries([...blocks].map(([id, block]) => [id, textsIn(block).join(" + ")]));
}

/** The same, once the check that a turn starts has ended. */
async function laterStep() {
  await Bun.sleep(1);
  return step();
}

async function restart(env) {
  Object.assign(world.env, env);
  replay = new Replay(await world.load());
}

/** Has these prompts in the conversation, from a process that has ended. */
async function resumeAfter(...texts) {
  for (const text of texts) await turn(text);
  await Bun.sleep(5);
  await restart({});
  world.requests = [];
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

test.each([
  ["wide", [1, 2, 3, 4, 5, 6]],
  ["server", [1, 2, 3, 4, 1, 2]],
])("in the mode %s, large blocks are held like this: %j", async (mode, expected) => {
  await restart({ RECALL_MODE: mode });
  const counts = [];
  for (let n = 0; n < 6; n++) {
    world.memories[`q${n}`] = String(n).repeat(maxVerbatimBytes / 4 - 500);
    counts.push(Object.keys(await turn(`q${n}`)).length);
  }
  expect(counts).toEqual(expected);
});

test("in the mode server, a change drops the blocks of every conversation, and the next turn recalls afresh", async () => {
  await restart({ RECALL_MODE: "server" });
  await turn("port", { session: "other" });
  await turn("indent");
  replay.outdate({ artifact_id: "any" });
  expect([await step(), await step("other")]).toEqual([{}, {}]);
  expect(Object.keys(await turn("again"))).toEqual(["again"]);
});

test("a change drops just the entry that it names, from every conversation", async () => {
  const [{ id }] = [world.entries.add("Use pnpm"), world.entries.add("Use zod")];
  await turn("hello", { session: "other" });
  await turn("hi");
  replay.outdate({ artifact_id: id });
  expect([await step(), await step("other")]).toEqual([{ hi: "Use zod" }, { hello: "Use zod" }]);
});

test("the first prompt has the briefing, with one notice, and no later one repeats an entry of it", async () => {
  world.entries.add("Always use pnpm", { kind: "constraint" });
  world.entries.add("Deploy on Mondays");
  expect(await turn("deploy")).toEqual({ deploy: "Always use pnpm + Deploy on Mondays" });
  expect(await turn("pnpm")).toEqual({ deploy: "Always use pnpm + Deploy on Mondays" });
  expect(world.notices).toEqual(['Recalled "Deploy on Mondays" and 1 more']);
  expect(world.sent("/pinned")).toHaveLength(1);
});

test("a briefing that an outage kept away comes with the next prompt", async () => {
  world.entries.add("Use pnpm");
  world.fault = refuse;
  expect(await turn("hello")).toEqual({});
  world.fault = () => undefined;
  expect(await step()).toEqual({});
  expect(await turn("hi")).toEqual({ hi: "Use pnpm" });
});

test("the part of a briefing that failed comes with the next prompt", async () => {
  world.entries.add("Use pnpm");
  world.entries.handoff = { objective: "Ship" };
  world.fault = ({ path }) => (path.endsWith("/handoff") ? error(503, "server_overloaded") : undefined);
  await turn("hello");
  world.fault = () => undefined;
  expect(await turn("hi")).toEqual({ hello: "Use pnpm", hi: "Objective: Ship" });
});

test("a briefing that is always refused is asked for three times, and the user is told once", async () => {
  world.fault = ({ path }) => (path.startsWith("/lookups/") ? error(403, "denied") : undefined);
  for (const text of ["a", "b", "c", "d", "e"]) await turn(text);
  expect(world.sent("/pinned")).toHaveLength(3);
  expect(world.notices).toEqual([expect.stringContaining("The briefing is incomplete")]);
});

test("a constraint that is revised from outside is given again", async () => {
  const entry = world.entries.add("Use npm", { kind: "constraint" });
  await turn("hello");
  Object.assign(entry, { revision: 2, text: "Use pnpm" });
  await turn("hi");
  await laterStep();
  expect(await turn("hey")).toEqual({ hey: "Use pnpm" });
});

test("a revision that keeps the text keeps the line", async () => {
  const entry = world.entries.add("The queue is fast");
  await turn("hello");
  entry.revision = 2;
  expect(await turn("queue")).toEqual({ hello: "The queue is fast" });
});

test("the start of an entry that was given whole is not given", async () => {
  world.memories.cut = envelope("The queue is…");
  world.entries.add("The queue is fast");
  await turn("hello");
  expect(await turn("cut")).toEqual({ hello: "The queue is fast" });
});

test.each([
  ["in mid-turn", step, "summary"],
  ["between turns", () => turn("hi"), "hi"],
])("a compaction %s brings a fresh briefing, without a notice", async (_, next, message) => {
  world.entries.add("Use pnpm");
  await turn("hello");
  world.entries.add("Use zod");
  await replay.compact("s");
  history = ["summary"];
  expect(await next()).toEqual({ [message]: "Use pnpm + Use zod" });
  expect(world.notices).toHaveLength(1);
});

test("undoing the first prompt moves the briefing to the next", async () => {
  world.entries.add("Use pnpm");
  await turn("hello");
  history = [];
  expect(await turn("hi")).toEqual({ hi: "Use pnpm" });
});

const changes = { forgotten: { state: "forgotten" }, revised: { revision: 2, text: "Something else" } };

test.each([0, 150].flatMap((others) => Object.keys(changes).map((change) => [change, others])))(
  "an entry that is %s from outside, among %d others, is gone after the next prompt, and no other is",
  async (change, others) => {
    await restart({ BRIEF_BYTES: "0" });
    world.entries.pad(others);
    const [entry] = [world.entries.add("The queue is fast"), world.entries.add("The queue is safe")];
    await turn("queue");
    Object.assign(entry, changes[change]);
    await turn("hello");
    expect(await laterStep()).toEqual({ queue: "The queue is safe" });
  },
);

test("a revision that a prompt finds takes the old text's place at once", async () => {
  const entry = world.entries.add("The queue is fast");
  await turn("hello");
  Object.assign(entry, { revision: 2, text: "The queue is slow" });
  expect(await turn("queue")).toEqual({ queue: "The queue is slow" });
});

test("an entry of another Scope is checked there", async () => {
  const artifact = { artifact_id: world.entries.add("Theirs", { state: "forgotten" }).id, revision: 1 };
  world.scopes.add("scp_other");
  world.memories.shared = envelope({ content: "Theirs", citation: { artifact: { scope_id: "scp_other", artifact } } });
  expect(await turn("shared")).toEqual({ shared: "Theirs" });
  await turn("hello");
  expect(await laterStep()).toEqual({});
  expect(world.sent("/entryState").map(({ json }) => json.scope_id)).toEqual(["scp_other"]);
});

test.each(["/entries", "/entryState"])("no turn waits for %s, and its failure drops nothing", async (end) => {
  await restart({ BRIEF_BYTES: "0" });
  world.entries.pad(150);
  const entry = world.entries.add("The queue is fast");
  await turn("queue");
  entry.state = "forgotten";
  const answer = Promise.withResolvers();
  world.fault = ({ path }) => (path.endsWith(end) ? answer.promise : undefined);
  expect(await turn("hello")).toEqual({ queue: "The queue is fast" });
  answer.resolve(error(500, "internal_error"));
  expect(await laterStep()).toEqual({ queue: "The queue is fast" });
  expect(world.sent(end)).toHaveLength(1);
});

test("a prompt starts a bounded check, and the next goes on where it ended", async () => {
  world.entries.pad(100);
  world.entries.pad(maxAskedSingly + 5, { kind: "constraint" });
  await turn("hello");
  await turn("hi");
  await laterStep();
  expect(world.sent("/entryState")).toHaveLength(maxAskedSingly);
  await turn("hey");
  await laterStep();
  expect(new Set(world.sent("/entryState").map(({ body }) => body)).size).toBe(maxAskedSingly + 5);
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
  await replay.compact("s", ["m"]);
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
  await resumeAfter(...earlier);
  expect(await turn("go on")).toEqual({ "go on": expected });
});

test("a resumed conversation's queries leave together, and the prompt's own answer wins", async () => {
  await resumeAfter("indent");
  const both = Promise.withResolvers();
  world.fault = ({ path }) => {
    if (world.sent("/prepare").length === 2) both.resolve(undefined);
    return path.endsWith("/prepare") ? both.promise : undefined;
  };
  expect(await turn("port")).toEqual({ port: "7001" });
});

test("earlier work is asked about once, when the Server answers", async () => {
  await resumeAfter("indent");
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

const queries = () => world.sent("/prepare").map(({ json }) => json.query);

test("nor is it after a resume, or a summary that may repeat it, or what the host posted", async () => {
  await turn("<private>91k</private> indent");
  await turn("private", { isOn: false });
  history.push("# Goal\nthe private plan", "Plan mode is on in /home/u");
  await resumeAfter();
  await turn("hello");
  expect(queries()).toEqual(["hello", "indent"]);
});

test("the goal of a summary is asked about when nothing was withheld", async () => {
  await resumeAfter("hello");
  history = ["# Goal\nport"];
  expect(await turn("go on")).toEqual({ "go on": "7001" });
});

test("a prompt that the host does not accept goes nowhere", async () => {
  const accepted = [];
  replay.begin({ session: "s", message: "m", text: "PATIENT 4471" }, true, (words) => accepted.push(words));
  await turn("hello");
  await replay.compact("s", history);
  expect([queries(), accepted]).toEqual([["hello"], []]);
});

test("only the most recently prompted conversations are held", async () => {
  for (let n = 0; n < 3 * maxConversations; n++) {
    for (const session of ["busy", `s${n}`]) replay.begin({ session, message: "m", text: "" }, true);
  }
  const sessions = Array.from({ length: 3 * maxConversations }, (_, n) => `s${n}`);
  expect(sessions.filter((session) => replay.isOn(session)).length).toBe(maxConversations - 1);
  expect(replay.isOn("busy")).toBe(true);
});
