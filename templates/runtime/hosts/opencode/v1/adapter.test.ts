import { beforeEach, expect, test } from "bun:test";
import { inFiber } from "../../../testing/opencode.ts";
import { plan } from "../../../testing/plan.ts";
import { World } from "../../../testing/world.ts";
import { OpenCodePlugin } from "../plugin.ts";
import { server } from "./adapter.ts";
import { memoryHooks } from "./memory.ts";
import { toolHooks } from "./tools.ts";

let world: World;
let plugin: OpenCodePlugin;
let hooks: ReturnType<typeof memoryHooks>;

beforeEach(async () => {
  world = new World();
  world.memories["fix the build"] = "deploys freeze on Friday";
  plugin = await OpenCodePlugin.load(world.setup());
  const get = async ({ path }) => ({ data: path.id === "child" ? { parentID: "s" } : {} });
  hooks = { ...toolHooks(plugin), ...memoryHooks(plugin, { session: { get } }) };
});

const message = (sessionID) => ({
  info: { id: "m", sessionID, role: "user" },
  parts: [
    { type: "text", synthetic: true, text: "an attached file" },
    { type: "text", text: "fix the build" },
  ],
});

async function prompt(session = "s") {
  const { info, parts } = message(session);
  await inFiber(session, session === "child" ? undefined : { parts }, () =>
    hooks["chat.message"]({}, { message: info, parts }),
  );
  return info;
}

async function added(session = "s") {
  const messages = [message(session)];
  await hooks["experimental.chat.messages.transform"]({}, { messages });
  return messages[0].parts.slice(0, -2).map(({ text }) => text);
}

async function system(sessionID = "s") {
  const output = { system: ["You are an agent."] };
  for (const _ of [1, 2]) await hooks["experimental.chat.system.transform"]({ sessionID }, output);
  return output.system;
}

test("recall goes before the prompt, and the capture is only what a person wrote", async () => {
  await prompt();
  await prompt("child");
  expect(await added()).toEqual([expect.stringContaining("deploys freeze on Friday")]);
  expect(await added("child")).toEqual(await added());
  await hooks.dispose();
  expect(world.sent("/content").map(({ json }) => [json.metadata.session_id, json.content])).toEqual([
    ["s", "fix the build"],
  ]);
});

test("the summariser gets no recall, and the step after it does", async () => {
  await prompt();
  await hooks["experimental.session.compacting"]({ sessionID: "s" });
  expect([(await added()).length, (await added()).length]).toEqual([0, 1]);
  await hooks["experimental.session.compacting"]({ sessionID: "s" });
  await hooks["experimental.chat.messages.transform"]({}, { messages: [] });
  await hooks["chat.params"]({ sessionID: "s", agent: "compaction" });
  expect((await added()).length).toBe(1);
});

test("guidance is joined once to the one system message", async () => {
  expect(await system()).toEqual([`You are an agent.\n\n${plan.guidance}`]);
});

test("a side session and a project that is off get no recall, capture, guidance or tools", async () => {
  plugin.sideSessions.add("side");
  expect((await prompt("side")).tools.pc_search).toBe(false);
  world.choose({ enabled: false });
  expect((await prompt()).tools.pc_search).toBe(false);
  for (const session of ["side", "s"])
    expect([await added(session), await system(session)]).toEqual([[], ["You are an agent."]]);
  await hooks.dispose();
  expect(world.requests).toEqual([]);
});

test.each([
  [undefined, "pc_remember=ask"],
  ["allow", "pc_remember=ask *=allow"],
  [{ "pc_*": "deny" }, "pc_remember=ask pc_*=deny"],
  [{ "*": "deny", pc_remember: "allow" }, "pc_remember*=ask *=deny pc_remember=allow"],
])("the user's permission %j keeps the last word", (permission, rules) => {
  const config = { permission, agent: { explore: { model: "m" } } };
  hooks.config(config);
  const relevant = Object.entries(config.permission).filter(([name]) => /\*|pc_remember|pc_search/.test(name));
  expect(relevant.map((rule) => rule.join("=")).join(" ")).toBe(rules);
  expect(config.agent.explore).toMatchObject({ model: "m", permission: { pc_remember: "deny" } });
});

test("a write asks under its own name, and does not run before the default rule is in place", async () => {
  const asked = [];
  const context = { sessionID: "s", ask: async (request) => void asked.push(request) };
  const remember = () => hooks.tool.pc_remember.execute({ kind: "k", text: "use tabs" }, context);
  await expect(remember()).rejects.toThrow("Nothing was sent");
  hooks.config({});
  expect(await remember()).toStartWith('{"ok":true');
  expect(asked).toMatchObject([{ permission: "pc_remember", patterns: ["text: use tabs\nkind: k"], always: ["*"] }]);
});

test("a second copy in one project adds no hooks, and no hook throws", async () => {
  const logged = [];
  const input = {
    client: { session: {}, app: { log: async ({ body }) => logged.push(body.message) } },
    directory: "/srv/app",
  };
  const [first, second] = await Promise.all([server(plan, input), server(plan, input)]);
  expect([Object.keys(first.tool).length >= plan.tools.length, second]).toEqual([true, {}]);
  await first["chat.message"]({}, null);
  expect(logged[0]).toContain("chat.message hook failed");
});
