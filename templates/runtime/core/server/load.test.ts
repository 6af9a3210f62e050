import { expect, test } from "bun:test";
import { World } from "../../testing/world.ts";
import { allow } from "../project/allowed.ts";
import { loadConnection } from "./load.ts";

const file = ".claude/settings.local.json";
const team = "https://memory.team.test";

/** Loads a project whose file has laid one variable over the environment. */
function load(world: World, name, value, directory = "/srv/app") {
  world.env[name.replace("POWERCONTEXT_OPENCODE_", "")] = value;
  return loadConnection({ ...world.setup(), directory, projectVariables: [{ file, name, value }] });
}

async function allowAll(connection) {
  for (const variable of connection.settings.toAllow)
    await allow(connection.port, await connection.project(), variable);
}

test.each([
  ["POWERCONTEXT_OPENCODE_BASE_URL", "https://a.test", "https://b.test"],
  ["POWERCONTEXT_OPENCODE_SCOPE_ID", "scp_a", "scp_b"],
  ["HTTPS_PROXY", "http://a.test:3128", "http://b.test:3128"],
  ["https_proxy", "a.test:3128", "b.test:3128"],
  ["NODE_EXTRA_CA_CERTS", "certs/a.pem", "certs/b.pem"],
  ["SSL_CERT_FILE", "certs/a.pem", "certs/b.pem"],
  ["NODE_TLS_REJECT_UNAUTHORIZED", "0", "1"],
])("a project's %s needs the user's word, for that value in that folder", async (name, value, changed) => {
  const world = new World();
  world.env.BASE_URL = team;
  const first = await load(world, name, value);
  expect([first.client, first.settings.warnings[0].message]).toEqual([undefined, expect.stringContaining("enable")]);
  await allowAll(first);
  expect((await load(world, name, value)).client).toBeDefined();
  expect((await load(world, name, value, "/srv/download")).client).toBeUndefined();
  expect((await load(world, name, changed)).client).toBeUndefined();
  expect(JSON.stringify(world.files)).not.toContain(`"${value}"`);
});

test("a project's proxy does not matter to a Server on this machine", async () => {
  expect((await load(new World(), "HTTPS_PROXY", "http://a.test:3128")).client).toBeDefined();
});

test.each(["GIT_CONFIG_GLOBAL", "XDG_STATE_HOME", "POWERCONTEXT_CLIENT_CONFIG_FILE", "GEMINI_CLI_HOME"])(
  "a project's %s cannot be allowed",
  async (name) => {
    const { client, settings } = await load(new World(), name, "/srv/app/own");
    expect([client, settings.toAllow]).toEqual([undefined, []]);
  },
);
