import { afterEach, beforeEach, expect, test } from "bun:test";
import { tools } from "../../testing/plan.ts";
import { hang, json, pass, timed, useFakeTime, useRealTime, World } from "../../testing/world.ts";

let world: World;
beforeEach(() => {
  useFakeTime();
  world = new World();
  world.env.AUTHORIZATION = "Bearer opensesame";
});
afterEach(useRealTime);

const remember = (memory) =>
  memory.run(tools.remember, { session: "s", args: { kind: "fact", text: "words" }, ask: async () => {} });

async function turn(memory) {
  await memory.isOn();
  await memory.recall("words");
  memory.captures.add({ session: "s", message: "m", text: "words" });
  await memory.settle();
}

test.each([200, 400, 401, 404, 500])("a program that answers %d is sent no words and no token", async (status) => {
  world.stranger = () => json(status, { status: "ok" });
  const memory = await world.load();
  await turn(memory);
  await turn(memory);
  expect(JSON.parse((await remember(memory)).text).code).toBe("not_a_server");
  expect([world.requests, world.checks.filter(({ headers }) => headers.authorization)]).toEqual([[], []]);
  expect(world.notices).toEqual([expect.stringContaining("not a PowerContext Server")]);
  world.stranger = undefined;
  await turn(memory);
  expect([world.sources.size, world.waiting()]).toEqual([1, []]);
});

test("the verdict serves the next process, and lasts while replies come, but not through a pause", async () => {
  await turn(await world.load());
  const memory = await world.load();
  for (let n = 0; n < 3; n++) {
    await turn(memory);
    await pass(20_000);
  }
  expect(world.checks).toHaveLength(1);
  await pass(11_000);
  Object.assign(world, { stranger: () => json(404, {}), requests: [] });
  await turn(memory);
  await turn(await world.load());
  expect(world.requests).toEqual([]);
});

test("one reply without the mark ends the verdict, for other processes too", async () => {
  const memory = await world.load();
  await turn(memory);
  Object.assign(world, { stranger: () => json(404, {}), requests: [] });
  await turn(memory);
  await turn(await world.load());
  expect(world.requests.map(({ path }) => path)).not.toContain("/v1/sources/content");
  expect(world.requests.length).toBeLessThanOrEqual(2);
});

test("a write that never left is not said to be uncertain", async () => {
  world.env.SCOPE_ID = "scp_default";
  world.stranger = hang;
  expect(JSON.parse((await timed(remember(await world.load()))).value.text).code).toBe("timeout");
});
