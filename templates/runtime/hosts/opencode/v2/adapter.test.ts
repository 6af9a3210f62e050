import { beforeEach, expect, test } from "bun:test";
import { inFiber } from "../../../testing/opencode.ts";
import { plan } from "../../../testing/plan.ts";
import { World } from "../../../testing/world.ts";
import { OpenCodePlugin } from "../plugin.ts";
import { setup } from "./adapter.ts";
import { addMemory } from "./memory.ts";
import { addTools } from "./tools.ts";

let world: World;
let plugin: OpenCodePlugin;
const host = { hooks: {}, tools: {}, rules: [], answer: async () => {} };

beforeEach(async () => {
  world = new World();
  world.memories["fix the build"] = "deploys freeze on Friday";
  Object.assign(host, { rules: [{ action: "*" }, { action: "theirs" }], answer: async () => {} });
  const agents = { list: () => [{ id: "mine" }], update: (_, edit) => edit({ permissions: host.rules }) };
  const context = {
    agent: { transform: async (edit) => edit(agents) },
    event: { subscribe: () => [] },
    permission: { assert: (request) => host.answer(request) },
    tool: {
      transform: async (edit) => edit({ add: (tool) => Object.assign(host.tools, { [tool.name]: tool }) }),
      hook: async () => {},
    },
    session: {
      get: async ({ sessionID }) => (sessionID === "child" ? { parentID: "s" } : {}),
      hook: async (name, hook) => Object.assign(host.hooks, { [name]: hook }),
    },
  };
  plugin = await OpenCodePlugin.load(world.setup());
  await addTools(plugin, context);
  await addMemory(plugin, context);
});

async function turn(sessionID = "s") {
  const prompt = { text: "fix the build" };
  await inFiber(sessionID, sessionID === "child" ? undefined : prompt, () =>
    host.hooks.prompt({ sessionID, messageID: "m", prompt }),
  );
  const messages = [
    { id: "m", role: "user", content: [{ type: "text", text: "fix the build" }] },
    { id: "synthetic", role: "user", content: [] },
  ];
  const event = {
    model: { providerID: "p", id: "m" },
    sessionID,
    messages,
    system: [{ type: "text", text: "Agent." }],
    tools: { pc_search: {}, read: {} },
  };
  await host.hooks.context(event);
  return event;
}

test("recall goes on the prompt's own message, and a subagent's prompt is not captured", async () => {
  const { messages, system } = await turn();
  expect(messages.map(({ content }) => content.length)).toEqual([2, 0]);
  expect(messages[0].content[0].text).toEndWith("</powercontext-recall>\n\n");
  expect(system).toEqual([{ type: "text", text: `Agent.\n\n${plan.guidance}` }]);
  await turn("child");
  await plugin.memory.close();
  expect(world.sent("/content").map(({ json }) => json.metadata.session_id)).toEqual(["s"]);
});

test("when the host no longer shows who wrote a prompt, none is sent, and the user is told", async () => {
  await host.hooks.prompt({ sessionID: "s", messageID: "m", prompt: { text: "fix the build" } });
  await host.hooks.context({
    model: { providerID: "p", id: "m" },
    sessionID: "s",
    messages: [{ id: "m", role: "user", content: [] }],
    system: [],
    tools: {},
  });
  await plugin.memory.close();
  expect(JSON.stringify(world.requests)).not.toContain("fix the build");
  expect(world.notices).toEqual([expect.stringContaining("does not show who wrote a prompt")]);
});

test("a project that is off gets neither tools nor guidance", async () => {
  world.choose({ enabled: false });
  const { system, tools } = await turn();
  expect([system[0].text, Object.keys(tools), world.requests]).toEqual(["Agent.", ["read"], []]);
});

test("writes are direct tools that ask by default, behind the user's rules", async () => {
  for (const _ of [1, 2]) await host.tools.pc_remember.execute({ kind: "k", text: "t" }, { sessionID: "s" });
  expect(host.rules.map(({ action }) => action)).toEqual([
    "*",
    "pc_remember",
    "pc_memory_revise",
    "pc_experience_generate",
    "theirs",
  ]);
  expect(host.tools.pc_remember.options).toEqual({ codemode: false });
});

test("a revision drops what was recalled", async () => {
  const event = await turn();
  await host.tools.pc_memory_revise.execute({ id: "a", etag: "e", text: "t" }, { sessionID: "s" });
  event.messages[0].content.pop();
  await host.hooks.context(event);
  expect(event.messages.map(({ content }) => content.length)).toEqual([1, 0]);
});

test("nested arguments, which the host's prompt leaves out, are shown while it waits", async () => {
  const generate = () =>
    host.tools.pc_experience_generate.execute({ source: { note: "what we learned" } }, { sessionID: "s" });
  await generate();
  expect(world.notices).toEqual([]);
  const shown = Promise.withResolvers();
  world.port.notify = (_, message) => shown.resolve(world.notices.push(message));
  host.answer = () => shown.promise;
  await generate();
  expect(world.notices).toEqual(["pc_experience_generate would send:\nnote: what we learned"]);
});

test("under 1.x, which also calls setup, it does nothing", async () => {
  expect(await setup(plan, { options: {}, agent: {} })).toBeUndefined();
});
