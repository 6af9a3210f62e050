import { afterEach, beforeEach, expect, test } from "bun:test";
import { renameSync, rmSync } from "node:fs";
import { Machine } from "../../testing/machine.ts";

let machine: Machine;
beforeEach(() => {
  machine = new Machine();
});
afterEach(() => machine.close());

const shop = "https://git.test/acme/shop";

/** Those of the folders from which a request leaves. */
async function onAmong(...names) {
  const on = [];
  for (const name of names) if (await machine.prompt(name)) on.push(name);
  return on;
}

test("off covers everything below, until the nearest choice says on", async () => {
  machine.repository("clients/a", shop);
  machine.git("clients/a", "worktree", "add", "../../elsewhere");
  const all = ["clients", "clients/notes/deep", "clients/a/sub", "elsewhere", "clients-2"];
  await machine.switch("clients", false);
  expect(await onAmong(...all)).toEqual(["clients-2"]);
  await machine.switch(machine.repository("clone", shop), true);
  expect(await onAmong(...all)).toEqual(["clients-2"]);
  await machine.switch("clients/a/sub", true);
  await machine.switch("clients/notes", true);
  expect(await onAmong(...all)).toEqual(all.slice(1));
  expect(await machine.switch("clients", false)).toEqual([machine.path("clients/a"), machine.path("clients/notes")]);
});

test("off covers all clones, and an enable lifts it except where a disable is nearer", async () => {
  const all = [machine.repository("a", shop), machine.repository("b", "ssh://git@git.test:2222/Acme/Shop")];
  machine.repository("a/vendor", "https://git.test/other/lib");
  await machine.switch("b", false);
  await machine.switch("a", false);
  expect(await onAmong(...all, "a/vendor")).toEqual([]);
  expect(await machine.switch("a", true)).toEqual([machine.path("b")]);
  expect(await onAmong(...all, "a/vendor", machine.repository("c", shop))).toEqual(["a", "a/vendor", "c"]);
});

test("off follows a checkout's new remote to its other clones", async () => {
  await machine.switch(machine.repository("a"), false);
  machine.git("a", "remote", "add", "origin", shop);
  machine.git("", "clone", "a", "copy");
  const all = ["copy", machine.repository("b", "git@git.test:acme/shop.git"), machine.repository("c", `${shop}ping`)];
  expect(await onAmong(...all)).toEqual(["c"]);
  await machine.switch("b", true);
  expect(await onAmong("a", ...all)).toEqual(all);
});

test("a disable that was saved without XDG_STATE_HOME holds with it", async () => {
  process.env.XDG_STATE_HOME = machine.path("home/.local/state");
  await machine.switch("clients", false);
  machine.logIn("home");
  expect(await onAmong(machine.repository("clients/a", shop), "other")).toEqual(["other"]);
});

test("off outlasts a new remote, a move and another home", async () => {
  await machine.switch(machine.repository("a"), false);
  machine.git("a", "remote", "add", "origin", shop);
  expect(await onAmong("a")).toEqual([]);
  machine.repository("a/lib", "https://git.test/other/lib");
  renameSync(machine.path("a"), machine.path("b"));
  machine.logIn("container");
  expect(await onAmong("b", "b/lib")).toEqual([]);
  await machine.switch("b", true);
  expect(await onAmong("b")).toEqual(["b"]);
});

test.each(["customers", "archive/2025/clients"])("a plain folder stays off when it is moved to %s", async (to) => {
  machine.repository("clients/a", shop);
  await machine.switch(to, true);
  await machine.switch("clients", false);
  rmSync(machine.path(to), { recursive: true });
  renameSync(machine.path("clients"), machine.path(to));
  const all = [to, `${to}/a/sub`, `${to}/drafts`];
  expect(await onAmong(...all)).toEqual([]);
  await machine.switch(`${to}/a`, true);
  expect(await onAmong(...all)).toEqual([`${to}/a/sub`]);
  await machine.switch(to, true);
  expect(await onAmong(...all)).toEqual(all);
});

test("a repository in the place of one that was off is off, and one that was enabled passes nothing on", async () => {
  machine.changes = { optIn: true };
  for (const [name, enabled] of Object.entries({ off: false, on: true })) {
    await machine.switch(machine.repository(name), enabled);
    rmSync(machine.path(name), { recursive: true });
    machine.repository(name);
  }
  expect(await onAmong("off", "on")).toEqual([]);
  machine.changes = {};
  expect(await onAmong("off", "on")).toEqual(["on"]);
});

test("a clone that was off stays so when its remote is renamed", async () => {
  await machine.switch(machine.repository("a", shop), false);
  await machine.prompt(machine.repository("b", shop));
  machine.git("b", "remote", "set-url", "origin", `${shop}-renamed`);
  expect(await onAmong("b")).toEqual([]);
});

test("a folder that is off is silent when Git fails there", async () => {
  await machine.switch(machine.repository("a", shop), false);
  machine.write("home/.gitconfig", "[user\n");
  expect([await onAmong("a/sub"), machine.world.notices]).toEqual([[], []]);
});

test("where projects opt in, a folder's enable covers plain folders but no repository", async () => {
  machine.changes = { optIn: true };
  await machine.switch("work", true);
  expect(await onAmong("work/notes", machine.repository("work/a", shop), "other")).toEqual(["work/notes"]);
});

const forms = [(name) => `https://git.test/acme/${name}`, (name) => `ssh://git@git.test:2222/Acme/${name}.git`];

test.each([1, 2, 3, 4, 5, 6])(
  "no request leaves a project that is off, and no two share a Scope: seed %d",
  async (seed) => {
    let state = seed;
    const random = (below) => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return (state >>> 8) % below;
    };
    // What a user would expect, kept apart from how the switch works.
    const checkouts = [];
    const [offProjects, offFolders, owners] = [new Set(), new Set(), new Map()];
    let [names, isGitBroken, wasAnyOff] = [0, false, false];
    const newPath = () => `${["work", "clients"][random(2)]}/c${names++}`;
    const projectOf = ({ remote, path }) => remote ?? path;
    const setRemote = (checkout) => {
      if (checkout.remote) machine.git(checkout.path, "remote", "remove", "origin");
      checkout.remote = ["shop", "api", "web", undefined][random(4)];
      if (checkout.remote) machine.git(checkout.path, "remote", "add", "origin", forms[random(2)](checkout.remote));
    };
    const clone = () => {
      checkouts.push({ path: machine.repository(newPath()) });
      setRemote(checkouts.at(-1));
    };
    const steps = [
      clone,
      setRemote,
      (checkout) => {
        const path = newPath();
        machine.folder(path.split("/")[0]);
        renameSync(machine.path(checkout.path), machine.path(path));
        Object.assign(checkout, { path, host: undefined, isEnabledHere: false });
      },
      () => {
        isGitBroken = true;
      },
      async (checkout) => {
        await machine.switch(checkout.path, false);
        offProjects.add(projectOf(checkout));
        Object.assign(checkout, { disabledAs: projectOf(checkout), isEnabledHere: false });
        wasAnyOff = true;
      },
      async (checkout) => {
        await machine.switch(checkout.path, true);
        offProjects.delete(projectOf(checkout));
        Object.assign(checkout, { disabledAs: undefined, isEnabledHere: true });
        expect(await machine.prompt(checkout.path)).toStartWith("scp_");
      },
      async () => {
        const enabled = offFolders.delete("clients");
        await machine.switch("clients", enabled);
        if (!enabled) offFolders.add("clients");
        wasAnyOff = true;
      },
    ];
    clone();
    for (let step = 0; step < 25; step++) {
      await steps[random(steps.length)](checkouts[random(checkouts.length)]);
      machine.write("home/.gitconfig", isGitBroken ? "[user\n" : "");
      for (const checkout of checkouts) {
        const { path, disabledAs, isEnabledHere } = checkout;
        const isNewHost = !checkout.host || random(2) === 0;
        if (isNewHost) checkout.host = await machine.start(`${path}/sub`);
        const scope = await machine.prompt(path, checkout.host);
        const project = projectOf(checkout);
        const isOff =
          offProjects.has(project) ||
          disabledAs ||
          (offFolders.has(path.split("/")[0]) && !isEnabledHere) ||
          (isGitBroken && isNewHost);
        if (isOff) expect([step, path, scope]).toEqual([step, path, undefined]);
        else if (!wasAnyOff && !isGitBroken) expect(scope).toStartWith("scp_");
        if (!scope) continue;
        expect([step, owners.get(scope) ?? project]).toEqual([step, project]);
        owners.set(scope, project);
      }
      isGitBroken = false;
      machine.write("home/.gitconfig", "");
    }
    expect(new Set(owners.values()).size).toBe(owners.size);
  },
);
