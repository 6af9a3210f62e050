import { afterEach, beforeEach, expect, test } from "bun:test";
import { hang, pass, refuse, timed, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { Hang } from "./hang.ts";

let world: World;
beforeEach(() => {
  useFakeTime();
  world = new World();
  world.fault = hang;
});
afterEach(useRealTime);

const start = async (isAlone: boolean) => new Hang((await world.load()).connection, "name", async () => isAlone);

async function watched() {
  void (await start(true)).watch(250);
  const hook = await start(false);
  await hook.report();
  await pass(5000);
  return hook;
}

test("a hang goes on until the lasting process is answered", async () => {
  const hook = await watched();
  expect(await hook.goesOn()).toBe(true);
  world.fault = () => undefined;
  await pass(5000);
  expect(await hook.goesOn()).toBe(false);
});

test("without a lasting process, a hook tries by itself", async () => {
  const hook = await start(true);
  await hook.report();
  expect(await hook.goesOn()).toBe(false);
});

test("a quick failure ends it too, as that costs a prompt little", async () => {
  world.fault = refuse;
  expect(await (await watched()).goesOn()).toBe(false);
});

test("a process whose memory is off sends nothing, and keeps no hook from trying", async () => {
  world.choose({ enabled: false });
  expect([await (await watched()).goesOn(), world.requests, world.checks]).toEqual([false, [], []]);
});

test("an idle host falls silent, and its next prompt has the Server tried again", async () => {
  const hook = await watched();
  await pass(400_000);
  [world.requests, world.fault] = [[], () => undefined];
  await pass(100_000);
  expect(world.requests).toEqual([]);
  await hook.report();
  await pass(500);
  expect(await hook.goesOn()).toBe(false);
});

test("a prompt that stays away asks nothing and waits for nothing", async () => {
  const memory = await world.load();
  memory.recalls.stayAway();
  expect((await timed(memory.recall("which port"))).waited).toBe(0);
  expect(world.sent("/prepare")).toEqual([]);
});
