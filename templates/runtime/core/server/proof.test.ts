import { afterEach, beforeEach, expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { json, useFakeTime, useRealTime, World } from "../../testing/world.ts";

const [url, file] = ["http://127.0.0.1:17429", "/home/u/.local/state/pcgen/server/access.json"];
const proofBy =
  (token, address = url) =>
  (request) => {
    const nonce = new URL(request.url).searchParams.get("nonce");
    const proof = createHash("sha256").update(`${nonce} ${address} ${token}`).digest("hex");
    return request.path === "/pcgen/proof" ? json(200, { proof }) : undefined;
  };

let world: World;
function makeServer(token) {
  world.files[file] = JSON.stringify({ version: 1, url, token });
  world.fault = proofBy(token);
}
beforeEach(() => {
  useFakeTime();
  world = new World();
  world.env.BASE_URL = url;
});
afterEach(useRealTime);

async function turn(memory, text = "words") {
  await memory.isOn();
  await memory.recall(text);
  memory.captures.add({ session: "s", message: "m", text });
  await memory.settle();
}
const beyondChallenges = () => world.requests.filter(({ path }) => path !== "/pcgen/proof");
const tokensSent = () => [...new Set(beyondChallenges().map(({ headers }) => headers.authorization))];

test.each([
  ["its address", {}],
  ["localhost", { BASE_URL: "http://localhost:17429/" }],
  ["a team's token in the environment", { AUTHORIZATION: "Bearer of-the-team" }],
  ["another state folder", { XDG_STATE_HOME: "/elsewhere" }],
])("the token is found with %s", async (_, env) => {
  makeServer("first");
  Object.assign(world.env, env);
  await turn(await world.load());
  expect([world.sources.size, tokensSent()]).toEqual([1, ["Bearer first"]]);
  expect(world.requests.filter((request) => !request.url.startsWith(url))).toEqual([]);
  expect(world.sent("/proof").filter(({ headers }) => headers.authorization)).toEqual([]);
});

test("a Server on another port is not sent the token", async () => {
  makeServer("first");
  world.env.BASE_URL = "http://127.0.0.1:1742";
  await turn(await world.load());
  expect([world.sources.size, tokensSent()]).toEqual([1, [undefined]]);
});

test.each([
  ["an open Server", () => undefined],
  ["another account's Server", proofBy("theirs")],
  ["a relay to the real Server on another port", proofBy("first", "http://127.0.0.1:17430")],
])("%s that takes the port between two turns is sent nothing", async (_, listener) => {
  makeServer("first");
  const memory = await world.load();
  await turn(memory);
  Object.assign(world, { fault: listener, requests: [] });
  delete world.files[file];
  await turn(memory, "later words");
  expect([beyondChallenges(), world.waiting()]).toEqual([[], ["later words"]]);
  expect(world.notices.at(-1)).toContain("not your own Server");
});

test("a running host finds a Server that was made, and made anew, after it started", async () => {
  const memory = await world.load();
  for (const token of ["first", "second"]) {
    makeServer(token);
    await turn(memory, token);
  }
  expect([world.sources.size, tokensSent()]).toEqual([2, ["Bearer first", "Bearer second"]]);
});

test("an account with no Server sends nothing to another account's", async () => {
  world.stranger = () => json(200, {}, { "x-powercontext-request-id": "r1", "x-pcgen-personal": "1" });
  const memory = await world.load();
  await turn(memory);
  await turn(memory);
  expect([world.requests, world.notices]).toEqual([[], [expect.stringContaining("pcgen setup --start-server")]]);
});

test("a prompt that holds a personal Server's token is not stored", async () => {
  await turn(await world.load(), "why is pcgen_K7QZ2MXH4TRB6WDN3FJC5VYLAGSP2EUO7KQX4ZHM6TRB3WDN5FJC refused?");
  expect([world.sources.size, JSON.stringify(world.requests).includes("K7QZ2MXH")]).toEqual([0, false]);
});
