import { beforeEach, expect, test } from "bun:test";
import { plan } from "../../testing/plan.ts";
import { error, json, projectId, projectsFile, World } from "../../testing/world.ts";
import { sha256 } from "../base/text.ts";

let world: World;
beforeEach(() => {
  world = new World();
});

const ourKey = JSON.stringify({ integration: "pcgen", kind: "project", external_id: projectId });
const upstreamKey = JSON.stringify({
  integration: "opencode",
  kind: "workspace",
  external_id: await sha256("/srv/app"),
});
const scopesAsked = () => world.sent("/prepare").map(({ json }) => json.scope_id);
const recall = async (changes = {}) => (await world.load(changes)).recall("q");

test("a new project registers one Scope, with a body that depends on its id alone", async () => {
  await recall();
  await recall();
  expect(world.sent("/v1/scopes").map(({ json }) => json)).toEqual([
    {
      title: projectId,
      summary: "Project scope",
      idempotency_key: "pcgen.project.v1:230beea3c98b36e01e0b1c0fc3be39553bfab6d3e0be7a137c1729854024b998",
    },
  ]);
  expect(scopesAsked()).toEqual(["scp_1", "scp_1"]);
});

test("after the first turn a recall is two requests and no child process", async () => {
  const memory = await world.load();
  await memory.recall("queue");
  Object.assign(world, { requests: [], gitCalls: 0 });
  await memory.recall("queue");
  expect([world.requests.length, world.gitCalls]).toEqual([2, 0]);
});

test.each([
  ["scp_theirs", "scp_theirs"],
  ["scp_default", "scp_1"],
])("with upstream's workspace bound to %s the project uses %s", async (theirs, ours) => {
  world.scopes.add(theirs);
  world.bindings.set(upstreamKey, theirs);
  await recall();
  expect([scopesAsked(), world.bindings.get(ourKey)]).toEqual([[ours], ours]);
});

test("a Server without allow_default is not sent it, and its Default Scope is not used", async () => {
  const routes = { ...plan.routes, scopes: { ...plan.routes.scopes, canRefuseDefault: false } };
  await recall({ routes });
  await recall({ routes });
  expect(scopesAsked()).toEqual(["scp_1", "scp_1"]);
  expect(world.requests.some(({ json }) => "allow_default" in json)).toBe(false);
});

test("a Server that refuses allow_default is asked without it, and its Default Scope is not used", async () => {
  world.fault = ({ json }) => ("allow_default" in json ? error(422, "invalid_request") : undefined);
  await recall();
  await recall();
  expect(scopesAsked()).toEqual(["scp_1", "scp_1"]);
});

test("a contract without Scopes sends the derived id", async () => {
  await recall({ routes: { ...plan.routes, scopes: undefined } });
  expect(world.requests.map(({ json }) => json.scope_id)).toEqual([projectId]);
});

test("a Server older than the plugin gets the derived id, until it is upgraded", async () => {
  world.scopes.add(projectId);
  world.fault = ({ path }) => (path.includes("scope") ? json(404, { detail: "Not Found" }) : undefined);
  const memory = await world.load();
  await memory.recall("q");
  expect(world.notices).toEqual([expect.stringContaining("pcgen doctor")]);
  world.scopes.delete(projectId);
  world.fault = () => undefined;
  await memory.recall("queue");
  expect(scopesAsked()).toEqual([projectId, projectId, "scp_1"]);
});

test.each([401, 403, 409, 422, 500])("HTTP %d while resolving gives no scope and creates none", async (status) => {
  world.fault = () => error(status, "no");
  await recall();
  const tries = status === 422 ? 2 : 1;
  expect(world.requests.map(({ path }) => path)).toEqual(Array(tries).fill("/v1/scope-bindings/resolve"));
});

test.each([
  [2, ["scp_1"]],
  [Infinity, []],
])("a Server that is busy granting rights %d times is asked again, within a bound", async (times, scopes) => {
  world.env.REQUEST_TIMEOUT_MS = times === Infinity ? "200" : "30000";
  const busy = () => world.sent("/v1/scopes").length <= times;
  world.fault = ({ path }) => (path === "/v1/scopes" && busy() ? error(409, "binding-version") : undefined);
  await recall();
  expect(scopesAsked()).toEqual(scopes);
});

test("a token that cannot create a Scope is told how to bind one", async () => {
  world.fault = ({ path }) => (path === "/v1/scopes" ? error(403, "forbidden") : undefined);
  await recall();
  expect(world.notices).toEqual([expect.stringContaining("pcgen scope --bind")]);
});

test("SCOPE_ID outranks a local binding, which outranks the Server's, and neither creates anything", async () => {
  world.choose({ scopes: { "https://other.test": "scp_other", "http://127.0.0.1:8000/": "scp_bound" } });
  await recall();
  world.env.SCOPE_ID = "scp_set";
  await recall();
  expect(world.requests.map(({ json }) => json.scope_id)).toEqual(["scp_bound", "scp_set"]);
  expect(world.notices[0]).toContain("no such Scope");
});

test("the switch applies from the next prompt on, and off means no request", async () => {
  const memory = await world.load();
  world.choose({ enabled: false });
  await memory.recall("q");
  memory.captures.add({ session: "s", message: "m", text: "hello" });
  await memory.settle();
  expect([await memory.isOn(), world.requests]).toEqual([false, []]);
  world.choose({ enabled: true });
  await memory.settle();
  expect([await memory.isOn(), world.requests]).toEqual([true, []]);
});

test("an opt-in policy keeps a project off, and a file inside it cannot switch it on", async () => {
  world.choose({ enabled: true });
  world.files = { "state/pcgen/projects.json": world.files[projectsFile] };
  world.env.XDG_STATE_HOME = "state";
  const memory = await world.load({ optIn: true });
  expect(await memory.isOn()).toBe(false);
  world.choose({ enabled: true });
  expect(await memory.isOn()).toBe(true);
});

test.each(["{", '{"version":2}', `{"version":1,"projects":{"${projectId}":{"enabled":"no"}}}`])(
  "projects.json holding %s turns memory off, and says so once",
  async (text) => {
    world.files[projectsFile] = text;
    const memory = await world.load();
    expect([await memory.isOn(), await memory.isOn()]).toEqual([false, false]);
    expect(world.notices).toEqual([expect.stringContaining(projectsFile)]);
  },
);
