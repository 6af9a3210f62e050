import { afterEach, beforeEach, expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { Machine } from "../../testing/machine.ts";
import { plan } from "../../testing/plan.ts";
import { localId } from "./project.ts";

let machine: Machine;
beforeEach(() => {
  machine = new Machine();
});
afterEach(() => machine.close());

const [shop, firstShop] = ["git:git.test/acme/shop", "git:git.test:22/Acme/Shop"];
const keyOf = (id) => JSON.stringify({ integration: "pcgen", kind: "project", external_id: id });
const boundTo = (id) => machine.world.bindings.get(keyOf(id));
const renamed = () => machine.repository("renamed", "ssh://git@git.test:22/Acme/Shop.git");
const plain = () => machine.repository("plain", "https://git.test/acme/shop");

const saved = async () =>
  JSON.parse(await machine.port.readFile(machine.path("home-state/pcgen/projects.json"))).projects;

function bind(id, scope, hasMemory = false) {
  machine.world.scopes.add(scope);
  machine.world.bindings.set(keyOf(id), scope);
  if (hasMemory) machine.world.entries.add(`Saved in ${scope}`, { scope });
}

test("Memory under a first id is found, by every clone from then on, and the new name is told once", async () => {
  bind(firstShop, "scp_old");
  await machine.upgrade();
  const scopes = [await machine.prompt(renamed()), await machine.prompt("renamed"), await machine.prompt(plain())];
  expect(scopes).toEqual(Array(3).fill("scp_old"));
  expect(machine.world.notices).toEqual([`This project is now called ${shop}, and keeps its Memory.`]);
});

test("a new Scope is bound to today's id alone", async () => {
  expect([await machine.prompt(renamed()), boundTo(firstShop), boundTo(shop)]).toEqual(["scp_1", undefined, "scp_1"]);
});

test.each([
  [true, false, "scp_old"],
  [false, true, "scp_new"],
  [false, false, "scp_new"],
])("of two Scopes that meet, with Memory %p and %p, every clone gets %s", async (oldHas, newHas, scope) => {
  bind(firstShop, "scp_old", oldHas);
  bind(shop, "scp_new", newHas);
  expect([await machine.prompt(renamed()), await machine.prompt(plain())]).toEqual([scope, scope]);
});

test("when both have Memory, each keeps its own, and the user is told once", async () => {
  bind(firstShop, "scp_old", true);
  bind(shop, "scp_new", true);
  const scopes = [await machine.prompt(renamed()), await machine.prompt("renamed"), await machine.prompt(plain())];
  expect(scopes).toEqual(["scp_old", "scp_old", "scp_new"]);
  expect(machine.world.notices).toEqual([expect.stringMatching(/Two Scopes.*scp_old.*scp_new/)]);
});

test("the same path in two homes is two projects", async () => {
  const first = await machine.prompt("workspace");
  machine.logIn("other");
  expect([first, await machine.prompt("workspace"), await machine.prompt("workspace")]).toEqual([
    "scp_1",
    "scp_2",
    "scp_2",
  ]);
});

test("a folder's first Scope stays with the home that had the first release, and is offered to others", async () => {
  bind(await localId(machine.path("workspace")), "scp_old");
  const scopes = [];
  for (const home of ["newcomer", "owner", "late", "owner"]) {
    machine.logIn(home);
    if (home !== "newcomer") await machine.upgrade();
    scopes.push(await machine.prompt("workspace"));
  }
  expect(scopes).toEqual(["scp_1", "scp_old", "scp_2", "scp_old"]);
  expect(machine.world.notices).toEqual(Array(2).fill(expect.stringContaining("--bind scp_old")));
});

test("of two accounts' repositories with one first id, only one keeps its Scope", async () => {
  bind("git:box/shop", "scp_old");
  await machine.upgrade();
  for (const user of ["ann", "bob"]) machine.repository(user, `${user}@box:shop.git`);
  expect([await machine.prompt("ann"), await machine.prompt("bob"), boundTo("git:box/shop")]).toEqual([
    "scp_old",
    "scp_1",
    "scp_old",
  ]);
});

test("a checkout that was made after the upgrade is only offered a shared first Scope", async () => {
  bind("git:box/shop", "scp_old");
  await machine.upgrade({}, Date.now() - 60_000);
  expect(await machine.prompt(machine.repository("bob", "bob@box:shop.git"))).toBe("scp_1");
  expect(machine.world.notices).toEqual([expect.stringContaining("--bind scp_old")]);
});

test("the user is told when a first id is given up for its credential", async () => {
  await machine.upgrade();
  await machine.prompt(machine.repository("r", "oauth2:hunter22@git.test/a/b"));
  expect(machine.world.notices).toEqual([expect.stringContaining("held a credential")]);
});

test("a Server without Scopes is given the first id", async () => {
  machine.changes = { routes: { ...plan.routes, scopes: undefined } };
  await machine.upgrade();
  expect([await machine.prompt(renamed()), await machine.prompt("notes")]).toEqual([
    firstShop,
    await localId(machine.path("notes")),
  ]);
});

test("what the first release disabled or bound still holds, until a new choice takes its place", async () => {
  machine.world.scopes.add("scp_bound");
  await machine.upgrade({
    [firstShop]: { enabled: false, scopes: { "http://127.0.0.1:8000": "scp_bound" } },
    [await localId(machine.path("clients"))]: { enabled: false },
    "git:bücher.example/größen/b": { enabled: false },
    "git:oauth2/hunter22@git.test/a/b": { enabled: false },
  });
  const names = [
    renamed(),
    "clients/a",
    machine.repository("b", "https://bücher.example/größen/b"),
    machine.repository("c", "oauth2:hunter22@git.test/a/b"),
  ];
  for (const name of names) {
    expect([name, await machine.prompt(name)]).toEqual([name, undefined]);
    await machine.switch(name, true);
    expect(await machine.prompt(name)).toStartWith(name === "renamed" ? "scp_bound" : "scp_");
  }
  expect(await machine.prompt(plain())).toBe("scp_bound");
  expect(await saved()).not.toHaveProperty([firstShop]);
});

test("a disable leaves the first release's own in force", async () => {
  await machine.upgrade({ [firstShop]: { enabled: false } });
  await machine.switch(renamed(), false);
  expect(await saved()).toMatchObject({ [shop]: { enabled: false }, [firstShop]: { enabled: false } });
});

test("the second release's copies under first ids are read, and go at the next choice", async () => {
  machine.world.scopes.add("scp_bound");
  const other = "git:box/~ann/shop";
  await machine.upgrade({
    [shop]: { enabled: false },
    [firstShop]: { enabled: false, scopes: { "http://127.0.0.1:8000": "scp_bound" }, project: shop },
    [other]: { enabled: false },
    "git:box/shop": { enabled: false, project: other },
  });
  for (const user of ["ann", "bob"]) machine.repository(user, `${user}@box:shop.git`);
  const scopes = [await machine.prompt(renamed()), await machine.prompt("ann"), await machine.prompt("bob")];
  expect(scopes).toEqual([undefined, undefined, "scp_1"]);
  await machine.switch(plain(), true);
  expect(await machine.prompt("renamed")).toBe("scp_bound");
  expect(await saved()).not.toHaveProperty([firstShop]);
});

test("a repository that follows one of the first release gets neither its Scope nor its binding", async () => {
  const id = await localId(machine.path(machine.repository("r")));
  bind(id, "scp_old", true);
  await machine.upgrade();
  expect(await machine.prompt("r")).toBe("scp_old");
  await machine.upgrade({ [id]: { scopes: { "http://127.0.0.1:8000": "scp_old" } } });
  rmSync(machine.path("r"), { recursive: true });
  expect(await machine.prompt(machine.repository("r"))).toBe("scp_1");
});
