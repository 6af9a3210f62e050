import { afterEach, beforeEach, expect, test } from "bun:test";
import { ReplayingHost } from "../../testing/hosts.ts";
import { envelope, error, pass, refuse, timed, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { maxAskedSingly } from "../entries/outdated.ts";
import { maxConversations } from "./replay.ts";

let world: World;
let host: ReplayingHost;

beforeEach(async () => {
  useFakeTime();
  world = new World();
  world.memories = { indent: "tabs", port: "7001" };
  host = await new ReplayingHost(world).start();
});
afterEach(useRealTime);

const queries = () => world.sent("/prepare").map(({ json }) => json.query);
const type = (text, session = "s") => host.replay.onTyped(session, text, { text, typed: text });

/** Has these prompts in the conversation, from a process that has ended. */
async function resumeAfter(...texts) {
  for (const text of texts) await host.say(text);
  await host.start();
  world.requests = [];
}

test("a change drops just the entry that it names, from every conversation", async () => {
  const [{ id }] = [world.entries.add("Use pnpm"), world.entries.add("Use zod")];
  const other = async () => [...(await host.replay.onStep("other", [{ id: "hello", text: "hello" }])).values()].join();
  await type("hello", "other");
  expect(await other()).toContain("Use pnpm");
  await host.say("hi");
  host.replay.onEntriesChanged({ artifact_id: id });
  expect(await host.given()).toEqual({ hi: "Use zod" });
  expect(await other()).not.toContain("Use pnpm");
});

test("in the mode server, a change drops what came without an id, and the next turn recalls afresh", async () => {
  await host.start({ RECALL_MODE: "server" });
  await host.say("indent");
  host.replay.onEntriesChanged({ artifact_id: "any" });
  expect(await host.given()).toEqual({});
  expect(Object.keys(await host.say("indent"))).toEqual(["indent"]);
});

test("a constraint that is revised from outside is given again", async () => {
  const entry = world.entries.add("Use npm", { kind: "constraint" });
  await host.say("hello");
  Object.assign(entry, { revision: 2, text: "Use pnpm" });
  await host.say("hi");
  expect(await host.say("hey")).toEqual({ hey: "Use pnpm" });
});

test("a revision that keeps the text keeps the line", async () => {
  const entry = world.entries.add("The queue is fast");
  await host.say("hello");
  entry.revision = 2;
  expect(await host.say("queue")).toEqual({ hello: "The queue is fast" });
});

const changes = { forgotten: { state: "forgotten" }, revised: { revision: 2, text: "Something else" } };

test.each([0, 150].flatMap((others) => Object.keys(changes).map((change) => [change, others])))(
  "an entry that is %s from outside, among %d others, is gone after the next prompt, and no other is",
  async (change, others) => {
    await host.start({ BRIEF_BYTES: "0" });
    world.entries.pad(others);
    const [entry] = [world.entries.add("The queue is fast"), world.entries.add("The queue is safe")];
    await host.say("queue");
    Object.assign(entry, changes[change]);
    expect(await host.say("hello")).toEqual({ queue: "The queue is safe" });
  },
);

test("an entry of another Scope is checked there", async () => {
  const artifact = { artifact_id: world.entries.add("Theirs", { state: "forgotten" }).id, revision: 1 };
  world.scopes.add("scp_other");
  world.memories.shared = envelope({ content: "Theirs", citation: { artifact: { scope_id: "scp_other", artifact } } });
  expect(await host.say("shared")).toEqual({ shared: "Theirs" });
  expect(await host.say("hello")).toEqual({});
  expect(world.sent("/entryState").map(({ json }) => json.scope_id)).toEqual(["scp_other"]);
});

test.each(["/entries", "/entryState"])("no turn waits for %s, and its failure drops nothing", async (end) => {
  await host.start({ BRIEF_BYTES: "0" });
  world.entries.pad(150);
  const entry = world.entries.add("The queue is fast");
  await host.say("queue");
  entry.state = "forgotten";
  world.requests = [];
  const answer = Promise.withResolvers();
  world.fault = ({ path }) => (path.endsWith(end) ? answer.promise : undefined);
  expect((await timed(host.prompt({ id: "m", text: "hello" }, { text: "hello" }))).waited).toBe(0);
  expect(world.sent(end)).toHaveLength(0);
  await pass(100);
  answer.resolve(error(500, "internal_error"));
  await pass();
  expect(await host.given()).toEqual({ queue: "The queue is fast" });
  expect(world.sent(end)).toHaveLength(1);
});

test("a Memory of a few pages is checked by its list, and not entry by entry", async () => {
  world.entries.pad(140);
  world.entries.pad(20, { kind: "constraint" });
  const entry = world.entries.add("The queue is fast");
  await host.say("queue");
  expect((await host.given()).queue).toContain("The queue is fast");
  entry.state = "forgotten";
  world.requests = [];
  await host.say("hi");
  expect((await host.given()).queue).not.toContain("The queue is fast");
  expect([world.sent("/entries").length, world.sent("/entryState").length]).toEqual([2, 0]);
});

test("a prompt starts a bounded check, and the next goes on where it ended", async () => {
  world.entries.pad(300);
  world.entries.pad(2 * maxAskedSingly, { kind: "constraint" });
  await host.say("hello");
  await host.say("hi");
  expect(world.sent("/entryState")).toHaveLength(maxAskedSingly);
  await host.say("hey");
  expect(new Set(world.sent("/entryState").map(({ body }) => body)).size).toBe(2 * maxAskedSingly);
});

test("a compaction between turns leaves the briefing to the next prompt", async () => {
  world.entries.add("Use pnpm");
  await host.say("port");
  host.replay.onCompacted("s");
  host.messages = [{ id: "summary", text: "summary", isSummary: true }];
  expect(await host.say("indent")).toEqual({ indent: "Use pnpm + tabs + 7001" });
});

test("a prompt compacted before its first step still has its recall", async () => {
  await type("indent");
  host.messages.push({ id: "indent", text: "indent" });
  expect(await host.compact()).toEqual({ summary: "tabs" });
});

test("a queued prompt's block waits for its message", async () => {
  await host.say("indent");
  await type("port");
  expect(await host.given()).toEqual({ indent: "tabs" });
  host.messages.push({ id: "port", text: "port" });
  expect(await host.given()).toEqual({ indent: "tabs", port: "7001" });
});

test("a prompt is stored once it is accepted, though no step follows, and only once if one does", async () => {
  await type("indent");
  host.replay.onAccepted("s", "indent");
  await pass(300);
  expect(world.sent("/content")).toHaveLength(1);
  host.messages.push({ id: "indent", text: "indent" });
  await host.given();
  await pass(300);
  expect(world.sent("/content")).toHaveLength(1);
});

test("a prompt that the host does not accept goes nowhere", async () => {
  await type("PATIENT 4471");
  await host.say("hello");
  await host.compact();
  expect(JSON.stringify(world.requests)).not.toContain("PATIENT");
});

test.each([
  [["indent", "port", "ok"], "7001"],
  [["indent", "a", "b", "c"], "tabs"],
])("resuming after %j recalls the work at hand", async (earlier, expected) => {
  await resumeAfter(...earlier);
  expect(await host.say("go on")).toEqual({ "go on": expected });
});

test("a resumed conversation's queries leave together, and the prompt's own answer wins", async () => {
  await resumeAfter("indent");
  const both = Promise.withResolvers();
  world.fault = ({ path }) => {
    if (queries().length === 2) both.resolve(undefined);
    return path.endsWith("/prepare") ? both.promise : undefined;
  };
  expect(await host.say("port")).toEqual({ port: "7001" });
});

test("earlier work is asked about once, when the Server answers", async () => {
  await resumeAfter("indent");
  world.fault = refuse;
  expect(await host.say("go on")).toEqual({});
  world.fault = () => undefined;
  expect(await host.say("and on")).toEqual({ "and on": "tabs" });
  world.requests = [];
  await host.say("and lanterns");
  expect(queries()).toEqual(["and lanterns"]);
});

test("a resume asks about no private part, no summary that may repeat one, and nothing that the host posted", async () => {
  await host.say("<private>91k</private> indent");
  host.messages.push(
    { id: "a", text: "# Goal\nthe private plan", isSummary: true },
    { id: "b", text: "Plan mode is on" },
  );
  await resumeAfter();
  await host.say("hello");
  expect(queries()).toEqual(["hello", "indent"]);
});

test("the goal of a summary is asked about when nothing was withheld", async () => {
  await resumeAfter("hello");
  host.messages = [{ id: "a", text: "# Goal\nport", isSummary: true }];
  expect(await host.say("go on")).toEqual({ "go on": "7001" });
});

test("only the most recently prompted conversations are held", async () => {
  const sessions = Array.from({ length: 3 * maxConversations }, (_, n) => `s${n}`);
  for (const session of sessions) for (const one of ["busy", session]) await type("", one);
  expect(sessions.filter((session) => host.replay.isOn(session)).length).toBe(maxConversations - 1);
  expect(host.replay.isOn("busy")).toBe(true);
});
