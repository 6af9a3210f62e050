import { expect, test } from "bun:test";
import { plan } from "../../testing/plan.ts";
import { World } from "../../testing/world.ts";
import { loadConnection } from "../server/load.ts";
import { isLearning, saveLearningChoice } from "./learning.ts";

const name = "POWERCONTEXT_OPENCODE_LEARN";
const rules = plan.settings.opencode;
const offByPolicy = { ...plan, settings: { opencode: { ...rules, learn: { ...rules.learn, default: false } } } };
const fromProject = (value) => ({ projectVariables: [{ file: ".env", name, value }] });

async function load(choice, env = {}, setup = {}) {
  const world = Object.assign(new World(), { env });
  if (choice !== undefined) await saveLearningChoice(world.port, choice);
  return loadConnection({ ...world.setup(), ...setup });
}

test.each([
  [undefined, true, {}, {}],
  [undefined, true, { LEARN: "true" }, { plan: offByPolicy }],
  ["unasked", undefined, { LEARN: "true" }, { options: { learn: true } }],
  ["setup", false, { LEARN: "true" }, {}],
  ["variable", true, { LEARN: "false" }, {}],
  ["variable", true, { LEARN: "maybe" }, {}],
  ["capture", true, { CAPTURE_PROMPTS: "false", LEARN: "true" }, {}],
  ["capture", true, {}, { options: { capturePrompts: false } }],
  ["option", true, {}, { options: { learn: false } }],
  ["policy", true, {}, { plan: offByPolicy }],
  ["project", true, { LEARN: "false" }, fromProject("false")],
  ["project", true, { LEARN: "true" }, fromProject("true")],
  ["project", true, { LEARN: "" }, fromProject("")],
])("learning is off by %p with the choice %p and %j", async (offBy, choice, env, setup) => {
  const { settings, client } = await load(choice, env, setup);
  expect([settings.learn, settings.learningOffBy]).toEqual([offBy === undefined, offBy]);
  expect(client).toBeDefined();
});

test("a choice that cannot be read is none", async () => {
  const world = new World();
  await world.port.store.write("consent-learning", '{"version": 1, "isOn": tr');
  expect((await loadConnection(world.setup())).settings.learningOffBy).toBe("unasked");
});

test("a host that is running sees a no", async () => {
  const connection = await load(true);
  expect(await isLearning(connection)).toBe(true);
  await saveLearningChoice(connection.port, false);
  expect(await isLearning(connection)).toBe(false);
});
