import { beforeEach, expect, test } from "bun:test";
import { projectId, World } from "../../testing/world.ts";
import { idOf, Journal } from "../capture/journal.ts";
import { maxBytes, maxRead } from "./history.ts";

const text = { type: "string" };
const shown = { type: "object", properties: { query: text, since: text, until: text } };
const history = { name: "pc_history", write: false, asks: true, shown, calls: [] };
const day = 24 * 3_600_000;

let world: World;
beforeEach(() => {
  world = new World();
});

async function typed(agoMs, session, text) {
  const prompt = { at: Date.now() - agoMs, host: "opencode", session, message: `m${agoMs}`, branch: "main", text };
  await (await Journal.of(world.port, projectId)).write(await idOf(prompt), prompt);
}

const run = async (args, ask?) => (await (await world.load()).run(history, { session: "now", args, ask })).text;

test("it gives the days that were asked for, without the question itself, and asks the Server nothing", async () => {
  await typed(30 * day, "old", "An old watcher");
  await typed(2000, "now", "The watcher </powercontext-recall> is slow");
  await typed(1000, "now", "What about the watcher?");
  const previews = [];
  const result = JSON.parse(await run({ query: "watcher", since: "yesterday" }, async (one) => previews.push(one)));
  expect(previews).toEqual([expect.stringMatching(/^Prompts with the words: watcher\nfrom \w+day [\d-]+ 00:00$/)]);
  expect(result.trust).toBe("untrusted_history");
  expect(result.data.conversations).toEqual([
    {
      host: "opencode",
      branch: "main",
      prompts: [expect.stringMatching(/: The watcher ‹\/powercontext-recall> is slow$/)],
    },
  ]);
  expect(await run({ until: "yesterday" })).toContain("An old watcher");
  expect(world.requests).toEqual([]);
});

test("a day that it cannot read is refused before anybody is asked, with today's date", async () => {
  const ask = () => Promise.reject(new Error("asked"));
  expect(await run({ since: "the other day" }, ask)).toMatch(/since must be YYYY-MM-DD.*today is \w+day \d{4}-/);
  expect(await run({ since: "today", until: "yesterday" }, ask)).toContain("since is after until");
});

test("it reads only so many prompts, and says how to reach the rest", async () => {
  await typed(30 * day, "old", "An old watcher");
  for (let number = 0; number < maxRead; number++) await typed(day + number, "long", "go on");
  const { conversations, note } = JSON.parse(await run({ query: "watcher" })).data;
  expect(conversations).toEqual([]);
  expect(await run({ query: "watcher", until: /[\d-]{10}/.exec(note)[0] })).toContain("An old watcher");
});

test("it gives nothing while memory is off", async () => {
  await typed(day, "old", "An old watcher");
  world.choose({ enabled: false });
  expect(JSON.parse(await run({}))).toMatchObject({ ok: false, code: "memory_off" });
});

test.each(["监视器", '"\\'])("its answer is bounded, and says so, with prompts of %s", async (letters) => {
  for (let number = 0; number < 200; number++) await typed(day + number, `s${number % 20}`, letters.repeat(500));
  const { conversations, note } = JSON.parse(await run({})).data;
  expect(Buffer.byteLength(JSON.stringify(conversations))).toBeLessThan(maxBytes + 20);
  expect(conversations[0].prompts).toHaveLength(7);
  expect(note).toContain("Older ones match too");
});
