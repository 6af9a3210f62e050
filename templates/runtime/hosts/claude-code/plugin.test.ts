import { expect, test } from "bun:test";
import { Journal } from "../../core/capture/journal.ts";
import { plan } from "../../testing/plan.ts";
import { projectsFile, World } from "../../testing/world.ts";
import { Plugin } from "./plugin.ts";
import { allowByDefault } from "./tools.ts";

function start({ project = {}, variables = {}, local = {}, world = new World() } = {}) {
  world.env = variables;
  const host = { root: "/srv/app", project, offers: 0, rows: [] };
  const session = {
    id: async () => "s1",
    model: async () => "opus",
    provider: async () => "anthropic",
    root: async () => host.root,
    rows: async () => host.rows,
    sent: async () => [],
    projectSettings: async () => ({ project: host.project, local }),
    port: async () => world.port,
    offerAgain: () => host.offers++,
  };
  const plugin = new Plugin(plan, session, {});
  const submit = async (text, more = {}, entered = text) => {
    const block = await plugin.whileEntering({ text, origin: { kind: "composer" }, ...more }, () =>
      plugin.accept(entered),
    );
    await (await plugin.conversation()).onTurnEnd(true);
    return block;
  };
  return { world, host, plugin, submit };
}

test("only what a person typed is captured", async () => {
  const { world, submit } = start();
  for (const kind of ["composer", "bridge", "sdk", "task-notification", "scheduled-trigger", "peer", "plugin", "new"]) {
    await submit(kind, { origin: { kind } });
  }
  await submit("hidden", { isMeta: true });
  await submit("/review", { command: { name: "review" } });
  expect([...world.sources.values()]).toEqual(["composer", "bridge", "sdk"]);
});

test("what a later plugin adds to a prompt is not stored, and neither is a prompt that it rewrites", async () => {
  const { world, submit } = start();
  await submit("one", {}, "Be brief. one");
  await submit("call Ann", {}, "call [name]");
  expect([...world.sources.values()]).toEqual(["one"]);
});

test("switching memory changes the tools at the next prompt, and only then", async () => {
  const { world, host, plugin, submit } = start();
  await submit("one");
  await submit("two");
  expect(host.offers).toBe(0);
  world.choose({ enabled: false });
  world.requests = [];
  await submit("three");
  expect([host.offers, await plugin.offers(plan.tools[0]), world.requests]).toEqual([1, false, []]);
});

test("the switch is read once for all the tools, and once before a prompt's recall", async () => {
  const { world, plugin, submit } = start();
  const events = [];
  const { readFile } = world.port;
  world.port.readFile = (path) => {
    if (path === projectsFile) events.push("switch");
    return readFile(path);
  };
  await Promise.all(plan.tools.map((tool) => plugin.offers(tool)));
  expect(events).toEqual(["switch"]);
  await submit("one");
  // After a prompt, the index of files reads the switch too, at a time of its own.
  while (events.length < 5) await Bun.sleep(5);
  events.length = 0;
  world.fault = ({ path }) => void (path.endsWith("Search") || events.push(path));
  await submit("pears");
  expect(events.slice(0, 3)).toEqual(["switch", "/v1/context/prepare", "switch"]);
  expect(events).toContain("/v1/sources/content");
});

test("the provider is read after recall has been asked for, and only for a prompt that is stored", async () => {
  const { world, plugin, submit } = start();
  await submit("apples");
  const asked = [];
  plugin.session.provider = async () => {
    asked.push(world.sent("/prepare").at(-1).json.query);
    return "bedrock";
  };
  await submit("pears");
  await submit("plums", { origin: { kind: "peer" } });
  expect(asked).toEqual(["pears"]);
  const [journal] = await Journal.all(world.port);
  const prompts = await journal.readAll((await journal.list()).map(({ id }) => id));
  expect(prompts.map(({ model }) => `${model.provider} ${model.id}`)).toEqual(["anthropic opus", "bedrock opus"]);
});

test("what was written while memory was off is never a query", async () => {
  const { world, host, submit } = start();
  await start({ world }).submit("lanterns");
  world.requests = [];
  world.choose({ enabled: false });
  await submit("private");
  host.rows = ["lanterns", "private"].map((text) => ({ role: "user", text }));
  world.choose({ enabled: true });
  await submit("hello");
  expect(world.sent("/prepare").map(({ json }) => json.query)).toEqual(["hello", "lanterns"]);
});

test.each([
  ["GIT_DIR", 0],
  ["GIT_CONFIG_GLOBAL", 0],
  ["GIT_AUTHOR_NAME", 1],
])("a project that sets %s has %d captures", async (name, captures) => {
  const { world, submit } = start({ project: { env: { [name]: "x" } } });
  await submit("one");
  expect(world.sources.size).toBe(captures);
});

test("a session that moves to another project uses that one's scope", async () => {
  const { world, host, submit } = start();
  await submit("one");
  [host.root, world.remote] = ["/srv/other", "git@git.test:blue/api.git"];
  await submit("two");
  expect(world.sent("/content").map(({ json }) => json.scope_id)).toEqual(["scp_1", "scp_2"]);
});

test("a Server that one project named is not used after the session has left it", async () => {
  const env = { POWERCONTEXT_CLAUDE_BASE_URL: "https://other.test" };
  const { world, host, submit } = start({ project: { env }, variables: env });
  await submit("one");
  [host.root, host.project] = ["/srv/other", {}];
  await submit("two");
  expect(world.requests).toEqual([]);
});

test("a variable that Claude Code kept from the project does no harm", async () => {
  const { world, submit } = start({ project: { env: { XDG_STATE_HOME: "/srv/app/state" } } });
  await submit("one");
  expect(world.sources.size).toBe(1);
});

test("a read runs unasked unless somebody decided otherwise", () => {
  expect(allowByDefault({ decision: "ask", reason: "default" })).toEqual({ decision: "allow" });
  for (const verdict of [
    { decision: "deny" },
    ...["rule", "hook", "plugin", "ceiling"].map((who) => ({ decision: "ask", [who]: "x" })),
  ]) {
    expect(allowByDefault(verdict)).toBe(verdict);
  }
});
