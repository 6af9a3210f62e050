import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { ReadingHost, ReplayingHost, StoringHost } from "../../testing/hosts.ts";
import { envelope, error, hang, pass, refuse, useFakeTime, useRealTime, World } from "../../testing/world.ts";

let world: World;
beforeEach(() => {
  useFakeTime();
  world = new World();
  world.memories = { indent: "tabs", again: "tabs", port: "7001" };
});
afterEach(useRealTime);

const queries = () => world.sent("/prepare").map(({ json }) => json.query);
const stored = () => [...world.sources.values()];
const hosts = { replayed: ReplayingHost, transcript: ReadingHost, stored: StoringHost };

describe.each(Object.keys(hosts))("over a %s ledger", (kind) => {
  let host: ReplayingHost | ReadingHost | StoringHost;
  beforeEach(async () => {
    host = await new hosts[kind](world).start();
  });

  /** A conversation's entries, whichever messages have them. */
  const entriesOf = (given) => Object.values(given).join(" + ");

  test("a turn has one request and one notice, and no entry is given twice", async () => {
    expect(await host.say("indent")).toEqual({ indent: "tabs" });
    expect([queries(), world.notices.length]).toEqual([["indent"], 1]);
    for (const text of ["port", "again", "nothing"])
      expect(await host.say(text)).toEqual({ indent: "tabs", port: "7001" });
    expect(world.notices.length).toBe(2);
  });

  test("the first prompt has the briefing, and no later one repeats an entry of it", async () => {
    world.entries.add("Always use pnpm", { kind: "constraint" });
    world.entries.add("Deploy on Mondays");
    for (const text of ["deploy", "pnpm"])
      expect(await host.say(text)).toEqual({ deploy: "Always use pnpm + Deploy on Mondays" });
    expect(world.notices).toEqual(['Recalled "Deploy on Mondays" and 1 more']);
    expect(world.sent("/pinned")).toHaveLength(1);
  });

  test("the start of an entry that was given whole is not given", async () => {
    const whole = `The queue is ${"very ".repeat(20)}fast`;
    world.memories.cut = envelope(`${whole.slice(0, 90)}…`);
    world.entries.add(whole);
    await host.say("hello");
    expect(await host.say("cut")).toEqual({ hello: whole });
  });

  test("only a person's own words are stored", async () => {
    await host.say("one");
    await host.say("Be brief. pears", { typed: "pears" });
    await host.say("call [name]", { typed: "call Ann" });
    await host.say("From the template", { typed: "/lint all", isCommand: true });
    await host.say("a subagent's task", {});
    await host.say("<private>91,000 a year</private> plums");
    expect(stored()).toEqual(["one", "pears", "plums"]);
    expect(queries()).toEqual(["one", "pears", "call [name]", "/lint all", "a subagent's task", "plums"]);
  });

  test("a resumed conversation holds the same, and what the briefing has gained", async () => {
    world.entries.add("Use pnpm");
    await host.say("indent");
    world.entries.add("Use zod");
    await host.start();
    expect(
      entriesOf(await host.say("go on"))
        .split(" + ")
        .sort(),
    ).toEqual(["Use pnpm", "Use zod", "tabs"]);
  });

  test("a compaction brings a fresh briefing and the newest subject's recall, without a notice", async () => {
    world.entries.add("Use pnpm");
    for (const text of ["indent", "port", "ok", "yes", "go on"]) await host.say(text);
    world.entries.add("Use zod");
    world.memories.port = "7002";
    world.notices = [];
    expect(await host.compact()).toEqual({ summary: "Use pnpm + Use zod + 7002" });
    expect(await host.compact("second")).toEqual({ second: "Use pnpm + Use zod + 7002" });
    expect(world.notices).toEqual([]);
    expect(await host.say("indent")).toEqual({ second: "Use pnpm + Use zod + 7002", indent: "tabs" });
  });

  test("what a compaction took during an outage comes with the first prompt after it", async () => {
    await host.say("port");
    world.fault = refuse;
    expect(await host.compact()).toEqual({});
    expect(await host.say("go on")).toEqual({});
    world.fault = () => undefined;
    expect(await host.say("indent")).toEqual({ indent: "tabs + 7001" });
  });

  test("the recall of a prompt that was undone is gone, also after a compaction", async () => {
    await host.say("indent");
    await host.say("port");
    await host.undo();
    expect(await host.say("hello")).toEqual({ indent: "tabs" });
    expect(entriesOf(await host.compact())).not.toContain("7001");
    expect(entriesOf(await host.say("port"))).toContain("7001");
  });

  test("undoing the first prompt moves the briefing to the next", async () => {
    world.entries.add("Use pnpm");
    await host.say("hello");
    await host.undo();
    expect(await host.say("hi")).toEqual({ hi: "Use pnpm" });
  });

  test("an entry that has changed is given again, and its old text is taken back where the host allows", async () => {
    const entry = world.entries.add("The queue is fast");
    await host.say("hello");
    Object.assign(entry, { revision: 2, text: "The queue is slow" });
    const old = kind === "replayed" ? {} : { hello: "The queue is fast" };
    expect(await host.say("queue")).toEqual({ ...old, queue: "The queue is slow" });
  });

  test.each([refuse, hang])("an outage loses neither the briefing nor a prompt (%#)", async (fault) => {
    world.entries.add("Use pnpm");
    world.fault = fault;
    expect(await host.say("hello")).toEqual({});
    world.fault = () => undefined;
    await pass(10_000);
    expect(await host.say("hi")).toEqual({ hi: "Use pnpm" });
    expect(stored()).toEqual(["hello", "hi"]);
  });

  test("the part of a briefing that failed comes with the next prompt", async () => {
    world.entries.add("Use pnpm");
    world.entries.handoff = { objective: "Ship" };
    world.fault = ({ path }) => (path.endsWith("/handoff") ? error(503, "server_overloaded") : undefined);
    await host.say("hello");
    world.fault = () => undefined;
    expect(await host.say("hi")).toEqual({ hello: "Use pnpm", hi: "Objective: Ship" });
  });

  test("a briefing that is always refused is asked for three times, and the user is told once", async () => {
    world.fault = ({ path }) => (path.startsWith("/lookups/") ? error(403, "denied") : undefined);
    for (const text of ["a", "b", "c", "d", "e"]) await host.say(text);
    expect(world.sent("/pinned")).toHaveLength(3);
    expect(world.notices).toEqual([expect.stringContaining("The briefing is incomplete")]);
  });

  test("what was written while memory was off is never sent, after a resume or in a summary's goal either", async () => {
    await host.say("hello");
    world.choose({ enabled: false });
    await host.say("the merger");
    world.choose({ enabled: true });
    await host.say("hi");
    await host.start();
    await host.say("go on");
    await host.compact("# Goal\nthe merger");
    await host.compact("# Goal\nthe merger, still");
    expect(JSON.stringify(world.requests)).not.toContain("merger");
    expect(stored()).toEqual(["hello", "hi", "go on"]);
  });

  test("once memory is on again, the conversation holds the briefing once", async () => {
    world.entries.add("Use pnpm");
    await host.say("hello");
    world.choose({ enabled: false });
    await host.say("meanwhile");
    world.choose({ enabled: true });
    expect(entriesOf(await host.say("hi"))).toBe("Use pnpm");
  });
});
