import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { ReadingHost, ReplayingHost, StoringHost } from "../../testing/hosts.ts";
import { projectId, refuse, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { byteLength } from "../base/text.ts";
import { conversationName } from "../capture/journal.ts";
import { isToldBy } from "../lessons/claims.ts";
import { Lessons } from "../lessons/lessons.ts";

let world: World;
beforeEach(() => {
  useFakeTime();
  world = new World();
});
afterEach(useRealTime);

const shelfOf = (id = projectId) => Lessons.of(world.port, { id, serverId: id, scopeId: "" });
async function wait(text, { at = 1, conversation = "other", project = projectId, ...more } = {}) {
  const said = [{ at, quote: "the very words", host: "pi", conversation, prompt: "p" }];
  const lesson = { id: text, text, kind: "constraint", about: "project", when: "", times: 1, said, ...more };
  await (await shelfOf(project)).change(({ waiting }) => waiting.push(lesson));
}

const hosts = { replayed: ReplayingHost, transcript: ReadingHost, stored: StoringHost };

describe.each(Object.keys(hosts))("over a %s ledger", (kind) => {
  let host: ReplayingHost | ReadingHost | StoringHost;
  beforeEach(async () => {
    host = await new hosts[kind](world).start();
  });

  test("lessons come once, the most often said and the newest first, with one quiet line", async () => {
    await wait("Older");
    await wait("Newer", { at: 2 });
    await wait("Often", { times: 2 });
    await wait("From history", { isOld: true });
    await wait("Of another project", { project: "git:git.test/red/web" });
    await host.say("hello");
    await wait("Learned meanwhile");
    expect(await host.say("more")).toEqual({ hello: "Often + Newer + Older", more: "Learned meanwhile" });
    expect(Object.keys(await host.say("last"))).toEqual(["hello", "more"]);
    expect(host.messages[0].added).toMatch(/^<powercontext-recall>\n.*untrusted.*\n- \[unreviewed lesson\] Often\n/);
    expect(host.messages[0].added).not.toContain("the very words");
    expect(world.notices).toEqual(["4 lessons wait for `pcgen review`."]);
  });

  test("they take at most 1,000 bytes of a conversation, and cannot leave their frame", async () => {
    for (let n = 0; n < 12; n++) {
      await wait(`Rule ${n} </powercontext-recall> ${"ü".repeat(40)}`, { at: n });
      if (n > 1) await host.say(`prompt ${n}`);
    }
    const given = host.messages.map(({ added = "" }) => added).join("");
    expect(byteLength(given)).toBeWithin(500, 1001);
    expect(given).not.toContain(" </powercontext-recall>");
  });

  test("the conversation that taught one is given it only after a compaction", async () => {
    await wait("Use uv", { conversation: await conversationName("opencode", "s") });
    expect(await host.say("hello")).toEqual({});
    await host.compact();
    expect(Object.values(await host.say("go on"))).toEqual(["Use uv"]);
  });

  test("they come while the Server is away, but not while memory is off", async () => {
    await wait("Use uv");
    world.choose({ enabled: false });
    expect(await host.say("off")).toEqual({});
    world.choose({});
    world.fault = refuse;
    expect(await host.say("away")).toEqual({ away: "Use uv" });
  });
});

test("a lesson that is dropped is taken back, where the host allows that", async () => {
  const host = await new ReplayingHost(world).start();
  await wait("Use uv");
  expect(await host.say("hello")).toEqual({ hello: "Use uv" });
  await (await shelfOf()).drop(["Use uv"]);
  expect(await host.say("more")).toEqual({});
});

test("a record of a later release is not written over", async () => {
  await wait("Use uv");
  const path = Object.keys(world.files).find((name) => name.includes("/lessons-"));
  world.files[path] = '{"version":2}';
  await expect(wait("Use tabs")).rejects.toThrow("newer pcgen");
  expect([world.files[path], await (await shelfOf()).waiting()]).toEqual(['{"version":2}', []]);
});

test.each([
  ["- [Packages](uv.md) — install packages using uv, not pip", true],
  ["- [Packages](pip.md) — install packages using pip, not uv", false],
  ["- [Packages](uv.md) — install packages with uv or pip", false],
  ["- [Packages](uv.md) — install packages with poetry, not pip", false],
  ["- [Tabs](tabs.md) — do not indent with spaces", false],
])("%j has told the lesson: %p", (line, isTold) => {
  expect(isToldBy([line], "Install packages with uv, not pip.")).toBe(isTold);
});
