import { afterEach, beforeEach, expect, test } from "bun:test";
import { Machine } from "../../testing/machine.ts";
import { pass, projectId, refuse, useFakeTime, useRealTime, World } from "../../testing/world.ts";
import { headBranch } from "../project/head.ts";
import { Journal, maxCharacters, maxPrompts } from "./journal.ts";
import { clearPrompts } from "./outbox.ts";

let world: World;
beforeEach(() => {
  useFakeTime();
  world = new World();
});
afterEach(useRealTime);

async function kept(project = projectId) {
  const journal = await Journal.of(world.port, project);
  return journal.readAll((await journal.list()).map(({ id }) => id));
}
const texts = async (project?: string) => (await kept(project)).map(({ text }) => text);

let messages = 0;
async function type(...prompts) {
  const memory = await world.load();
  await memory.isOn();
  for (const text of prompts)
    memory.captures.add({ session: "s", message: `m${messages++}`, text, model: { provider: "acme", id: "big" } });
  await pass(300);
  return memory;
}

test("a stored prompt is kept whole and in order, with where and to whom it was typed", async () => {
  world.files["/srv/app/.git/HEAD"] = "ref: refs/heads/fix/watcher\n";
  const [at, long] = [Date.now(), "一行\n".repeat(20_000)];
  await type("one", long, "deploy_token: 7c1e90ab55d24f03", "three");
  expect(await texts()).toEqual(["one", long, "three"]);
  const model = { provider: "acme", id: "big" };
  expect((await kept())[0]).toMatchObject({
    version: 1,
    at,
    host: "opencode",
    session: "s",
    branch: "fix/watcher",
    model,
  });
});

test("each project has its own", async () => {
  await type("red");
  world.remote = "git@git.test:blue/api.git";
  await type("blue");
  expect([await texts(), await texts("git:git.test/blue/api")]).toEqual([["red"], ["blue"]]);
});

test.each([
  ["disable", () => clearPrompts(world.port, "disable", () => true)],
  ["uninstall", () => clearPrompts(world.port, "uninstall", () => true)],
  ["capture off", () => Object.assign(world.env, { CAPTURE_PROMPTS: "0" }) && type("typed with it off")],
  ["a switch that the plugin finds off", async () => [world.choose({ enabled: false }), await pass(2000)]],
])("%s leaves what was stored, and drops what never will be", async (_, occasion) => {
  await type("stored");
  world.fault = refuse;
  await type("waiting");
  expect(await texts()).toEqual(["stored", "waiting"]);
  await occasion();
  expect(await texts()).toEqual(["stored"]);
});

test("only a day's first prompt lists the journal, and trims it from its oldest", async () => {
  const journal = await Journal.of(world.port, projectId);
  const old = (number, length) => `${String(number).padStart(13, "0")}-${"c".repeat(12)}-m-${length}`;
  for (let number = 0; number <= maxPrompts; number++) await journal.write(old(number, 1), { text: "." });
  await journal.addHandoff({ conversation: "gone", scope: "s", revision: 1 });
  await type("first");
  await type("second");
  const ids = (await journal.list()).map(({ id }) => id);
  expect([ids.length, ids[0], await journal.handoffs()]).toEqual([maxPrompts + 1, old(2, 1), []]);

  await journal.write(old(maxPrompts + 1, maxCharacters), { text: "." });
  await journal.trim();
  expect(await texts()).toEqual(["first", "second"]);
});

test("a prompt reaches the Server though the journal cannot be written", async () => {
  const { store } = world.port;
  const folder = (name) => ({ ...store.folder(name), write: () => Promise.reject(new Error("full")) });
  world.port = { ...world.port, store: { ...store, folder } };
  await type("hello");
  expect([[...world.sources.values()], await texts()]).toEqual([["hello"], []]);
});

test("the branch is each worktree's own, and a detached head has none", async () => {
  useRealTime();
  const machine = new Machine();
  try {
    machine.repository("r");
    machine.git("r", "switch", "-c", "fix/ünï");
    machine.git("r", "worktree", "add", "-b", "other", machine.path("w"));
    machine.git("r", "worktree", "add", "--detach", machine.path("d"));
    const branchIn = async (folder) => headBranch(machine.port, await machine.project(folder));
    expect(await Promise.all(["r/sub", "w", "d", "plain"].map(branchIn))).toEqual(["fix/ünï", "other", "", ""]);
  } finally {
    machine.close();
  }
});
