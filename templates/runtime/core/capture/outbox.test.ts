import { afterEach, beforeEach, expect, jest, test } from "bun:test";
import { pass, projectsFile, refuse, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { Memory } from "../conversation/memory.ts";

let world: World;
beforeEach(async () => {
  useFakeTime();
  world = new World();
  world.fault = refuse;
  const host = await world.load();
  await host.isOn();
  for (const text of ["one", "DB_PASSWORD=k8Zr41mQx", "two"]) host.captures.add({ session: "s", message: text, text });
  await host.close();
  Object.assign(world, { fault: () => undefined, requests: [] });
});
afterEach(useRealTime);

const captures = () => world.sent("/content").map(({ json }) => `${json.content} ${json.scope_id}`);

async function nextHost(changes = {}) {
  const memory = await Memory.load({ ...world.setup(), ...changes });
  if (await memory.isOn()) await memory.recall("q");
  await memory.close();
}

const elsewhere = (changes = {}) => {
  world.remote = "git@git.test:blue/web.git";
  return nextHost({ directory: "/srv/web", ...changes });
};

test("what a host leaves is sent by the next, once and in order", async () => {
  expect(world.waiting()).toEqual(["one", "two"]);
  await nextHost();
  await nextHost();
  expect([captures(), world.waiting()]).toEqual([["one scp_1", "two scp_1"], []]);
});

test("a host in another project sends them to their own Scope, whatever its SCOPE_ID", async () => {
  world.env.SCOPE_ID = "scp_default";
  await elsewhere();
  expect(captures()).toEqual(["one scp_1", "two scp_1"]);
  expect(world.sent("/v1/scopes").map(({ json }) => json.title)).toEqual(["git:git.test/red/api"]);
});

test("two hosts at once store each once", async () => {
  await Promise.all([nextHost(), nextHost()]);
  expect([...world.sources.values()]).toEqual(["one", "two"]);
});

test.each([
  ["another Server", { BASE_URL: "https://other.test" }],
  ["a bad setting", { BASE_URL: "nonsense" }],
])("a host with %s leaves them alone", async (_, env) => {
  world.env = env;
  await nextHost();
  expect([captures(), world.waiting()]).toEqual([[], ["one", "two"]]);
});

test.each([
  ["a damaged file of choices", () => Object.assign(world.files, { [projectsFile]: "{" }), () => ({})],
  ["a policy that waits for enable", () => {}, () => ({ plan: { ...world.setup().plan, optIn: true } })],
])("%s neither sends nor drops them", async (_, change, setup) => {
  change();
  await nextHost(setup());
  expect([captures(), world.waiting()]).toEqual([[], ["one", "two"]]);
});

test("another project's option to capture nothing leaves them alone", async () => {
  await elsewhere({ options: { capturePrompts: false } });
  expect([captures(), world.waiting()]).toEqual([[], ["one", "two"]]);
});

test.each([
  ["their project is off", () => world.choose({ enabled: false }), nextHost],
  ["their project is off, and a host starts elsewhere", () => world.choose({ enabled: false }), elsewhere],
  ["capture is off", () => Object.assign(world.env, { CAPTURE_PROMPTS: "false" }), elsewhere],
  ["their project's option turns capture off", () => {}, () => nextHost({ options: { capturePrompts: false } })],
  ["a week has passed", () => jest.setSystemTime(Date.now() + 7 * 24 * 3_600_000 + 1000), nextHost],
])("they are dropped when %s", async (_, change, start) => {
  change();
  await start();
  expect([captures(), world.waiting()]).toEqual([[], []]);
});

test("without a store, a prompt still waits in the host", async () => {
  world = new World();
  world.port.store.write = () => Promise.reject(new Error("read-only"));
  world.fault = refuse;
  (await world.load()).captures.add({ session: "s", message: "m", text: "one" });
  await pass(300);
  await pass(500);
  world.fault = () => undefined;
  await pass(2000);
  expect([...world.sources.values()]).toEqual(["one"]);
});
