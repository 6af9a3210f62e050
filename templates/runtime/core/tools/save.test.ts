import { expect, test } from "bun:test";
import { tools } from "../../testing/plan.ts";
import { json, World } from "../../testing/world.ts";
import { splitFields } from "../entries/stored-text.ts";

const text = { type: "string" };
const kind = { ...text, enum: ["decision", "constraint"] };
const properties = { kind, text, when: text, paths: text, more: text };
const remember = { ...tools.remember, savesSeveral: true, shown: { ...tools.remember.shown, properties } };

async function save(args) {
  const world = new World();
  Object.assign(world.files, { "/srv/app/web": "", "/srv/app/api": "" });
  world.fault = ({ path, json: body }) =>
    path === "/v1/memory/remember" ? json(200, world.entries.add(body.text, { kind: body.kind })) : undefined;
  let preview = "";
  const ask = async (shown) => {
    preview = shown;
  };
  const call = { session: "s", args: { kind: "decision", text: "First", ...args }, ask };
  const { message } = JSON.parse((await (await world.load()).run(remember, call)).text);
  const saved = world.entries.all.map((entry) => {
    const { text, when, paths } = splitFields(entry.text);
    return { kind: entry.kind, text, when, paths };
  });
  return { saved, preview, message };
}

const pnpm = { text: "Use pnpm", when: "install, upgrade", paths: ["web", "api"] };

test.each([
  [{ when: "install, upgrade", paths: "web, api" }],
  [{ when: ["install", "upgrade"], paths: ["./web/", "/srv/app/api"] }],
  [{ when: '["install", "upgrade"]', paths: '["web", "api"]' }],
  [{ when: "install,\nupgrade", paths: "web\napi" }],
])("the fields %j are shown and saved", async (fields) => {
  const { saved, preview } = await save({ text: "Use pnpm", ...fields });
  expect(saved).toEqual([{ kind: "decision", ...pnpm }]);
  expect(preview).toBe("text: Use pnpm\nwhen: install, upgrade\npaths: web, api\nkind: decision");
});

test.each([[""], [null], [[]], ["[]"], ["none"], ["N/A"]])("%j in a field says nothing", async (filler) => {
  expect(await save({ when: filler, paths: filler })).toEqual({
    saved: [{ kind: "decision", text: "First" }],
    preview: "kind: decision\ntext: First",
  });
});

test.each(["*", ".", "all", "the whole project"])("the paths %j are no limit", async (paths) => {
  const { saved, preview } = await save({ paths });
  expect([saved[0].paths, preview]).toEqual([undefined, expect.stringContaining("paths: the whole project")]);
});

test.each([
  ["constraint: Use pnpm | when: install, upgrade | paths: web, api"],
  ["- **Constraint:** Use pnpm | Paths: web, api | When: install, upgrade |"],
  ["constraint: Use pnpm (when: install, upgrade) (paths: web, api)"],
  ["constraint: Use pnpm [when: install, upgrade; paths: web, api]"],
  ["constraint: Use pnpm\nwhen: install, upgrade\npaths: web, api"],
  ["1. constraint: Use pnpm\n   - when: install, upgrade\n   - paths: web, api"],
  [["constraint: Use pnpm|when: install, upgrade|paths: web, api"]],
  [[{ kind: "constraint", ...pnpm, when: ["install", "upgrade"] }]],
  [JSON.stringify([{ kind: "constraint", ...pnpm }])],
  [{ kind: "constraint", ...pnpm }],
])("the further entry %j has its own fields", async (more) => {
  const { saved, preview } = await save({ more, when: "start" });
  expect(saved).toEqual([
    { kind: "decision", text: "First", when: "start" },
    { kind: "constraint", ...pnpm },
  ]);
  expect(preview).toBe(
    "[decision] First | when: start\n[constraint] Use pnpm | when: install, upgrade | paths: web, api",
  );
});

test.each([
  "Retry only when: the status is 503",
  "Run `ls | wc -l` first (when in doubt)",
  "Search paths: /etc and /usr",
  "The build writes to two places; paths: dist and out",
  "Start it with a reset path (path=/tmp/x)",
])("%j is all text, and has no field of the first entry", async (more) => {
  expect((await save({ more, when: "start", paths: "web" })).saved[1]).toEqual({ kind: "decision", text: more });
});

test.each([
  [{ paths: "../other" }, "../other lies outside this project"],
  [{ more: "Use pnpm | paths: /etc" }, "/etc lies outside this project"],
  [{ when: 3 }, "when must be a text"],
  [{ when: "word ".repeat(100) }, "triggers are longer than 400"],
  [{ when: "DB_PASSWORD=k8Zr41mQx" }, "when holds something private"],
  [{ more: "Use pnpm | paths: DB_PASSWORD=k8Zr41mQx" }, "more holds something private"],
  [
    { more: "Key:\n-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAx4UbaDzY5xjW6hc9jwN0mX33XpTDVW9WqHp5AKaRbtAC3DqX" },
    "more holds",
  ],
])("%j is refused before anybody is asked", async (args, words) => {
  expect(await save(args)).toEqual({ saved: [], preview: "", message: expect.stringContaining(words) });
});
