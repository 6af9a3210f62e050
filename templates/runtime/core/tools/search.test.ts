import { beforeEach, expect, test } from "bun:test";
import { tools } from "../../testing/plan.ts";
import { envelope, error, json, World } from "../../testing/world.ts";
import { pause } from "../base/time.ts";

const search = { ...tools.search, addsRecall: true };
const remember = { ...tools.remember, savesOnce: true };

let world: World;
let memory: Awaited<ReturnType<World["load"]>>;
beforeEach(async () => {
  world = new World();
  world.fault = ({ path, json: body }) => {
    if (path === "/v1/memory/search") return json(...world.entries.serve("plainSearch", body));
    return path === "/v1/memory/remember" ? json(200, world.entries.add(body.text)) : undefined;
  };
  memory = await world.load();
});

const run = async (tool, args, ask = async () => {}) =>
  JSON.parse((await memory.run(tool, { session: "s", args, ask })).text).data;

test("a search has recall's hits too, whole and with what a change takes", async () => {
  const text = `The retry budget is:\n${"five ".repeat(500)}`;
  world.entries.add(text, { revision: 2, state_version: 4 });
  world.memories["where is max_retry_budget set?"] = envelope({ content: "A lesson", kind: "experience" });
  expect(await run(search, { query: "where is max_retry_budget set?" })).toMatchObject({
    hits: [{ memory: { text, revision: 2, state_version: 4 }, etag: '"revision:2"' }],
    related: [{ kind: "experience", text: "A lesson" }],
  });
});

test("a search keeps its limit, and gives equal entries once", async () => {
  for (const n of [1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]) world.entries.add(`The queue ${n}`);
  const texts = async (args) => (await run(search, args)).hits.map(({ text }) => text);
  expect(await texts({ query: "queue", limit: 2 })).toEqual(["The queue 1", "The queue 2"]);
  expect(await texts({ query: "queue" })).toHaveLength(8);
});

test("a search with a filter, or in RECALL_MODE=server, is the Server's own", async () => {
  world.entries.add("The retry budget is five.");
  expect(await run(search, { query: "max_retry_budget", filter: { tags: ["a"] } })).toEqual({ hits: [] });
  world.env.RECALL_MODE = "server";
  memory = await world.load();
  expect(await run(search, { query: "max_retry_budget" })).toEqual({ hits: [] });
});

test("a search that fails leaves no request behind", async () => {
  let pending = 0;
  world.fault = async ({ path }) => {
    pending++;
    if (path.endsWith("Search")) await pause(5);
    pending--;
    return path.includes("scope") ? undefined : error(500, "internal_error");
  };
  const { ok } = await memory.run(search, { session: "s", args: { query: "retry budget" } });
  expect({ ok, pending }).toEqual({ ok: false, pending: 0 });
});

test("a text is saved once, even when it is asked for twice in one step", async () => {
  const save = (text) => run(remember, { kind: "decision", text });
  await Promise.all([save("Use tabs, café"), save("Use tabs, café"), save("Use tabs, never spaces")]);
  expect(await save(" Use  tabs,\r\ncafe\u0301\n")).toMatchObject({
    changed: false,
    records: [{ text: "Use tabs, café" }],
  });
  expect(world.entries.all).toHaveLength(2);
});

test("saving a text again with another kind says that the kind stays", async () => {
  world.entries.add("Use tabs");
  const notes = ["decision", "constraint"].map(async (kind) => (await run(remember, { kind, text: "Use tabs" })).note);
  expect(await Promise.all(notes)).toEqual(["This text is saved already.", expect.stringContaining("kind decision")]);
});

test("a text is saved when the search for it fails", async () => {
  const serve = world.fault;
  world.fault = (request) => (request.path.endsWith("Search") ? error(500, "internal_error") : serve(request));
  expect(await run(remember, { kind: "decision", text: "Use tabs" })).toMatchObject({ text: "Use tabs" });
});

test("a refused save is not searched for", async () => {
  const refuse = () => Promise.reject(new Error("no"));
  await expect(run(remember, { kind: "decision", text: "Use tabs" }, refuse)).rejects.toThrow("no");
  expect(world.requests).toEqual([]);
});
