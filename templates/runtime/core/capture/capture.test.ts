import { afterEach, beforeEach, expect, test } from "bun:test";
import { error, hang, json, pass, refuse, timed, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { maxWaitingPrompts } from "./outbox.ts";

let world: World;
beforeEach(() => {
  useFakeTime();
  world = new World();
});
afterEach(useRealTime);

let messages = 0;
const stored = () => [...world.sources.values()];
const on = (end, answer) => (request) => (request.path.endsWith(end) ? answer(request) : undefined);

async function capturing(...texts) {
  const memory = await world.load();
  for (const text of texts) memory.captures.add({ session: "s", message: `m${messages++}`, text });
  memory.captures.resume();
  await pass();
  return memory;
}

test("prompts are stored unchanged and in order, without a flush", async () => {
  const texts = ["fix the build", "login(token: string)", "password: undefined", "max_tokens=4096"];
  await capturing(...texts);
  expect(stored()).toEqual(texts);
  expect(world.sent("/flush")).toEqual([]);
});

test("blank, oversized and secret-shaped prompts are not sent", async () => {
  world.env.AUTHORIZATION = "Bearer opensesame";
  await capturing(" ", "x".repeat(200_001), "deploy_token: 7c1e90ab55d24f03", "try opensesame");
  expect(world.requests).toEqual([]);
  expect(world.logs.join()).not.toMatch(/7c1e90|opensesame/);
});

test("a capture gives way to its turn's recall, but not to one that hangs", async () => {
  world.fault = on("/prepare", hang);
  const memory = await world.load();
  void memory.recall("one");
  memory.captures.add({ session: "s", message: "m", text: "one" });
  await pass(200);
  expect([world.sent("/prepare").length, stored()]).toEqual([1, []]);
  await pass(100);
  expect(stored()).toEqual(["one"]);
});

test("capture can be turned off", async () => {
  world.env.CAPTURE_PROMPTS = "0";
  await capturing("hello");
  expect(world.requests).toEqual([]);
});

test.each([
  ["is down", refuse],
  ["is overloaded", () => error(503, "server_overloaded")],
  ["stores them but loses its reply", (request) => world.serve(request) && Promise.reject(new Error("reset"))],
])("prompts missed while the Server %s are stored once, without another turn", async (_, fault) => {
  world.fault = on("/content", fault);
  await capturing("one", "two", "one");
  await pass(10_000);
  world.fault = () => undefined;
  await pass(20_000);
  expect(stored()).toEqual(["one", "two", "one"]);
});

test("prompts missed while only capture hangs are stored once, in any order, without another turn", async () => {
  world.fault = on("/content", hang);
  await capturing("one", "two", "one");
  await pass(10_000);
  world.fault = () => undefined;
  await pass(20_000);
  expect(stored().sort()).toEqual(["one", "one", "two"]);
});

test("a prompt is kept while the Server is busy granting rights", async () => {
  world.fault = on("/sources/content", () => error(409, "binding-version"));
  await capturing("kept");
  await pass(20_000);
  world.fault = () => undefined;
  await pass(20_000);
  expect(stored()).toEqual(["kept"]);
});

test.each([
  [422, "invalid_request"],
  [500, "internal_error"],
])("a prompt that always gets HTTP %d does not hold up the next", async (status, code) => {
  world.fault = ({ json }) => (json.content === "bad" ? error(status, code) : undefined);
  await capturing("bad", "good");
  await pass(2000);
  expect(stored()).toEqual(["good"]);
});

test.each([403, 500, 502])("nor does one that a firewall answers with a page and HTTP %d", async (status) => {
  world.fault = ({ json }) => (json.content === "bad" ? { status, headers: {}, text: "<html>" } : undefined);
  await capturing("bad", "bad", "good");
  await pass(4000);
  expect(stored()).toEqual(["good"]);
});

test("nor does one that always times out, and it is stored once it gets through", async () => {
  world.fault = (request) => (request.json.content === "slow" ? hang(request) : undefined);
  await capturing("slow", "good");
  await pass(6000);
  expect(stored()).toEqual(["good"]);
  world.fault = () => undefined;
  await pass(20_000);
  expect(stored()).toEqual(["good", "slow"]);
});

test.each([
  ["gets HTTP 502 from a proxy", () => ({ status: 502, headers: {}, text: "<html>" })],
  ["hangs", hang],
])("prompts keep their order while every request %s", async (_, fault) => {
  world.fault = fault;
  const memory = await world.load();
  await timed(memory.recall("one"));
  for (const text of ["one", "two", "three"]) memory.captures.add({ session: "s", message: text, text });
  await pass(5000);
  world.fault = () => undefined;
  await pass(20_000);
  expect(stored()).toEqual(["one", "two", "three"]);
});

test("a prompt while the project is off drops what was waiting, before any retry", async () => {
  world.fault = refuse;
  const memory = await capturing("one");
  world.choose({ enabled: false });
  await memory.isOn();
  await pass();
  world.fault = () => undefined;
  world.choose({ enabled: true });
  await memory.close();
  expect(stored()).toEqual([]);
});

test("the queue keeps the newest prompts, by count and by size, and says so once", async () => {
  world.fault = refuse;
  await capturing(...Array.from({ length: 300 }, (_, n) => `p${n}`));
  expect(world.waiting()).toEqual(Array.from({ length: maxWaitingPrompts }, (_, n) => `p${n + 44}`));
  expect(world.notices).toEqual([expect.stringContaining("oldest")]);
  await pass(1000);
  await capturing(..."abcdefghijkl".split("").map((letter) => `${letter} `.repeat(100_000)));
  expect([...new Set(world.waiting().map((text) => text[0]))].join("")).toBe("cdefghijkl");
});

test.each([
  ["ASCII", "The build fails here.\n".repeat(5000), 2],
  ["Chinese", "构建失败".repeat(6250), 2],
  ["colour codes", "\x1b[0m😀".repeat(20_000), 5],
])("a long prompt of %s is stored whole, in parts that the Server's model can read", async (_, text, count) => {
  await capturing(text);
  expect([stored().join("") === text, stored().length]).toEqual([true, count]);
  const tokens = (part) => [...JSON.stringify(part)].reduce((sum, letter) => sum + (letter < "\x80" ? 0.25 : 1), 0);
  expect(Math.max(...stored().map(tokens))).toBeLessThanOrEqual(16_001);
});

test("switching the project off drops what was waiting", async () => {
  world.fault = refuse;
  const memory = await capturing("one");
  world.choose({ enabled: false });
  world.fault = () => undefined;
  await pass(2000);
  world.choose({ enabled: true });
  await memory.close();
  expect(stored()).toEqual([]);
});

test("closing waits for a slow capture, but not past the budget, and leaves no timer", async () => {
  world.env.FLUSH_ON_CAPTURE = "1";
  const slow = on("/content", () => new Promise((resolve) => setTimeout(resolve, 1000)));
  world.fault = (request) => slow(request) ?? on("/flush", hang)(request);
  const memory = await capturing("one");
  expect((await timed(memory.close())).waited).toBe(6000);
  expect(stored()).toEqual(["one"]);

  world.fault = hang;
  const second = await capturing("two");
  await pass(3100);
  expect((await timed(second.close())).waited).toBe(0);
  const count = world.requests.length;
  await pass(10_000);
  expect(world.requests.length).toBe(count);
});

test("flush repeats until the prompt is reached, up to its limit", async () => {
  world.env = { FLUSH_ON_CAPTURE: "1", FLUSH_MAX_CALLS: "3" };
  await capturing("one");
  expect(world.sent("/flush").length).toBe(1);
  world.fault = on("/flush", () => json(200, { current_cursor: 0 }));
  await capturing("two");
  expect(world.sent("/flush").length).toBe(4);
});

test("a flush that gives 500 is tried again, within its limit", async () => {
  world.env = { FLUSH_ON_CAPTURE: "1", FLUSH_MAX_CALLS: "3" };
  world.fault = on("/flush", () => (world.sent("/flush").length === 2 ? undefined : error(500, "internal_error")));
  await capturing("one");
  expect([world.sent("/flush").length, world.logs]).toEqual([2, []]);
  await capturing("two");
  expect([world.sent("/flush").length, world.logs.length]).toEqual([5, 1]);
});

test("recall, capture and flush fail independently", async () => {
  world.env.FLUSH_ON_CAPTURE = "1";
  world.memories.queue = "tabs";
  for (const broken of ["/prepare", "/content", "/flush"]) {
    world.sources.clear();
    world.fault = on(broken, hang);
    const memory = await capturing("one", "two");
    const { value } = await timed(memory.recall("queue"));
    expect([value !== undefined, stored().length]).toEqual([broken !== "/prepare", broken === "/content" ? 0 : 2]);
    await timed(memory.close());
  }
});
