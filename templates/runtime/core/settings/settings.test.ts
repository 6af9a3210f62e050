import { expect, test } from "bun:test";
import { plan } from "../../testing/plan.ts";
import { World } from "../../testing/world.ts";
import { loadSettings } from "./settings.ts";

const clientsFile = "/home/u/.config/powercontext/clients.json";
const clients = (entry) => JSON.stringify({ version: 1, hosts: { opencode: entry } });

function load({ env = {}, saved = {}, file = undefined, options = {} }) {
  const world = Object.assign(new World(), { env, files: { [clientsFile]: file } });
  return loadSettings({ ...plan, saved }, "opencode", world.port, options);
}

test("the address comes from the environment, then setup, then clients.json, then the default", async () => {
  const env = { BASE_URL: "https://a.test", SERVER_URL: "https://b.test" };
  const saved = { serverUrl: "https://c.test" };
  const file = clients({ server_url: "https://d.test" });
  const cases = [{ env, saved, file }, { env: { ...env, BASE_URL: " " }, saved, file }, { saved, file }, { file }, {}];
  const found = await Promise.all(cases.map(load));
  expect(found.map(({ server, serverFrom }) => `${server.base} ${serverFrom}`)).toEqual([
    "https://a.test POWERCONTEXT_OPENCODE_BASE_URL",
    "https://b.test POWERCONTEXT_OPENCODE_SERVER_URL",
    "https://c.test setup",
    "https://d.test clients.json",
    "http://127.0.0.1:8000 default",
  ]);
});

test.each([
  ["http://LocalHost:8000/mcp/", "http://localhost:8000"],
  ["http://127.9.9.9/", "http://127.9.9.9"],
  ["http://[::1]:1", "http://[::1]:1"],
  ["https://team.test:443/pc/mcp", "https://team.test/pc"],
])("%s is used as %s", async (url, base) => {
  expect((await load({ env: { BASE_URL: url } })).server.base).toBe(base);
});

test.each([
  "http://team.test",
  "http://127.0.0.1.team.test",
  "http://localhost.team.test",
  "https://me:hunter22@team.test",
  "https://team.test/?key=hunter22",
  "https://team.test/#",
  "ftp://localhost",
  "team.test",
])("%s turns memory off with one warning that does not repeat it", async (url) => {
  const { server, warnings } = await load({ env: { BASE_URL: url } });
  expect(server).toBeUndefined();
  expect(warnings.map(({ setting }) => setting)).toEqual(["POWERCONTEXT_OPENCODE_BASE_URL"]);
  expect(warnings[0].message).not.toContain(url);
});

test("saved consent to plain HTTP covers only the saved address, and the environment outranks it", async () => {
  const saved = { serverUrl: "http://a.test", allowInsecureHttp: true };
  const file = clients({ server_url: "http://a.test/", allow_insecure_http: true });
  for (const stored of [{ saved }, { file }]) {
    expect((await load(stored)).server.base).toBe("http://a.test");
    expect((await load({ ...stored, env: { BASE_URL: "http://b.test" } })).server).toBeUndefined();
    expect((await load({ ...stored, env: { ALLOW_INSECURE_HTTP: "no" } })).server).toBeUndefined();
  }
  expect((await load({ env: { BASE_URL: "http://b.test", ALLOW_INSECURE_HTTP: "YES" } })).server).toBeDefined();
});

test("clients.json may have a byte order mark, CRLF, comments and trailing commas", async () => {
  const file =
    '\uFEFF{ // mine\r\n"version": 1, /* x */ "hosts": {"opencode": {"server_url": "https://a.test/b//c",},},}';
  expect((await load({ file })).server.base).toBe("https://a.test/b//c");
});

test("a damaged clients.json matters only when the address would come from it", async () => {
  const alone = await load({ file: '{"version": 1' });
  expect(alone.server).toBeUndefined();
  expect(alone.warnings[0].message).toContain(clientsFile);
  expect((await load({ file: "{", saved: { serverUrl: "https://a.test" } })).warnings).toEqual([]);
});

test.each([
  [{ CAPTURE_PROMPTS: "maybe" }, { capturePrompts: false, learningOffBy: "capture" }],
  [{ MAX_BYTES: "511" }, { maxBytes: undefined }],
  [{ FLUSH_MAX_CALLS: "0", FLUSH_ON_CAPTURE: "on" }, { flushMaxCalls: 0 }],
  [{ REQUEST_TIMEOUT_MS: "3s" }, {}],
  [{ AUTHORIZATION: "Bearer a\nb" }, { server: undefined, authorization: "Bearer a\nb" }],
])("the bad value in %j turns off only what depends on it", async (env, changes) => {
  const settings = await load({ env });
  expect(settings).toEqual({ ...(await load({})), ...changes, warnings: [expect.anything()] });
  expect(settings.warnings[0].setting).toEndWith(Object.keys(env)[0]);
});

test("a name that ends in _SECONDS holds seconds", async () => {
  expect((await load({ env: { REQUEST_TIMEOUT_SECONDS: "1.5" } })).requestTimeoutMs).toBe(1500);
});

test("plugin options can turn capture off, but not on, and cannot name a Server", async () => {
  expect((await load({ options: { capturePrompts: false } })).capturePrompts).toBe(false);
  const env = { CAPTURE_PROMPTS: "off" };
  const options = { capturePrompts: true, flushOnCapture: true, baseUrl: "https://other.test", scopeId: "x" };
  expect(await load({ env, options })).toEqual(await load({ env }));
});
