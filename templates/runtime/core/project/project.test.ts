import { afterEach, beforeEach, expect, test } from "bun:test";
import { cpSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import vectors from "../../../../testdata/vectors/scopes.json";
import { Machine } from "../../testing/machine.ts";
import { configuredId, firstIdOf, identify, idOfUrl, localId } from "./project.ts";

const shop = "git:git.test/acme/shop";
const withoutSsh = { withSshConfig: (address) => address };

test.each(Object.entries(vectors.remotes))("each way to write %p gives it", async (id, urls) => {
  for (const url of urls) expect([url, (await idOfUrl(withoutSsh, url))?.id ?? ""]).toEqual([url, id]);
});

test.each(vectors.firstRelease)("the first release's id for $remote", async ({ remote, id }) => {
  expect((await firstIdOf(remote)) ?? "").toBe(id);
});

test.each(vectors.configured)("configured id %#", async ({ given, id }) => {
  expect(await configuredId(given)).toBe(id);
});

let machine: Machine;
beforeEach(() => {
  machine = new Machine();
});
afterEach(() => machine.close());

const idOf = async (name) => (await machine.project(name)).id;

test("worktrees, subfolders, links, and clones of the folder are one project, with a remote or without", async () => {
  machine.repository("main");
  machine.git("main", "worktree", "add", "../linked");
  machine.git("", "clone", "main", "copy");
  machine.git("", "clone", `file://${machine.path("copy/.git")}`, "second");
  symlinkSync(machine.path("main/sub"), machine.path("link"));
  const all = () => Promise.all(["main", "main/sub", "linked", "link", "copy", "second"].map(idOf));
  expect(new Set(await all())).toEqual(new Set([await localId(machine.path("main"))]));
  machine.git("main", "remote", "add", "origin", "git@git.test:acme/shop.git");
  expect(new Set(await all())).toEqual(new Set([shop]));
});

test("a bare repository, its worktrees and its clones are one project", async () => {
  machine.git("", "clone", "--bare", machine.repository("seed"), "shop.git");
  machine.git("shop.git", "remote", "remove", "origin");
  for (const name of ["a", "b"]) machine.git("shop.git", "worktree", "add", `../${name}`);
  machine.git("", "clone", "shop.git", "c");
  expect(new Set(await Promise.all(["shop.git", "a", "b", "c"].map(idOf))).size).toBe(1);
  expect(await idOf("a")).not.toBe(await idOf("seed"));
});

test("Git and SSH say what a remote means", async () => {
  machine.write(
    "ssh_config",
    "Host work work.github.com\n HostName git.test\n User git\nHost git.test\n HostName 10.0.0.5\nHost box\n User ann\n",
  );
  machine.write(
    "home/.gitconfig",
    '[url "https://git.test/"]\ninsteadOf = gt:\n[url "/cache/"]\ninsteadOf = git://git.test/\n',
  );
  const remotes = [
    "work:acme/shop",
    "git@git.test:acme/shop",
    "gt:acme/shop",
    "git://git.test/acme/shop",
    "git@work.github.com:acme/shop",
  ];
  for (const [n, remote] of remotes.entries()) expect(await idOf(machine.repository(`r${n}`, remote))).toBe(shop);
  machine.git("r0", "remote", "set-url", "--add", "origin", "https://mirror.test/shop");
  machine.git("r1", "remote", "rename", "origin", "upstream");
  machine.git("r1", "remote", "add", "deploy", "https://deploy.test/app");
  expect([await idOf("r0"), await idOf("r1")]).toEqual([shop, shop]);
  expect(await idOf(machine.repository("own", "box:shop.git"))).toBe("git:box/~ann/shop");
});

test("without an origin, the remote that the main branch tracks names the project, and else none of several", async () => {
  machine.repository("r");
  machine.git("r", "remote", "add", "template", "https://git.test/starter/kit");
  machine.git("r", "remote", "add", "own", "https://git.test/acme/shop");
  expect(await idOf("r")).toBe(await localId(machine.path("r")));
  machine.git("r", "config", "branch.main.remote", "own");
  expect(await idOf("r")).toBe(shop);
});

test("one alias for two hosts gives two Scopes", async () => {
  const scopes = [];
  for (const team of ["red", "blue"]) {
    machine.logIn(team);
    machine.write("ssh_config", `Host work\n HostName git.${team}.test\n`);
    scopes.push(await machine.prompt(machine.repository(`${team}/api`, "git@work:team/api.git")));
  }
  expect(scopes).toEqual(["scp_1", "scp_2"]);
});

test.each(["ssh://-oProxyCommand=touch%20FILE/a/b", "ssh://a`touch FILE`b/a/b", "$(id)@host:a/b", "-Efile@host:a/b"])(
  "the remote %s is not passed to SSH",
  async (remote) => {
    machine.repository("r");
    machine.git("r", "config", "--", "remote.origin.url", remote);
    const programs = [];
    const run = (program, ...rest) => programs.push(program) && machine.port.run(program, ...rest);
    await identify({ ...machine.port, run }, machine.path("r"), 60_000);
    expect(new Set(programs)).toEqual(new Set(["git"]));
  },
);

test.each([
  "oauth2:hunter22@git.test/acme/shop.git",
  "https:/me:hunter22@git.test/acme/shop",
  "https://me:123/hunter22@git.test/acme/shop",
  "git@git.test:acme/shop?token=hunter22",
])("the credential in %s is in no request, notice or record", async (remote) => {
  await machine.upgrade();
  const memory = await machine.start(machine.repository("r", remote));
  expect(await machine.prompt("r", memory)).toBe("scp_1");
  const { store } = machine.port;
  const records = await Promise.all((await store.keys("")).map(store.read));
  expect(JSON.stringify([machine.world.requests, machine.world.notices, records])).not.toContain("hunter22");
});

test("plain folders are projects of their own, also below a home with dotfiles", async () => {
  machine.repository("home", "git@git.test:me/dotfiles");
  machine.write("home/.config/vim/rc", "");
  machine.git("home", "add", ".config");
  machine.git("home", "commit", "-m", "vim");
  for (const name of ["notes", "home/a", "home/b/c"]) expect(await idOf(name)).toBe(await localId(machine.path(name)));
  expect([await idOf("home"), await idOf("home/.config/vim")]).toEqual(Array(2).fill("git:git.test/me/dotfiles"));
});

test("variables that steer Git change no id", async () => {
  machine.repository("shop", "https://git.test/acme/shop");
  machine.repository("other", "https://git.test/acme/other");
  Object.assign(process.env, { GIT_DIR: machine.path("other/.git"), GIT_CEILING_DIRECTORIES: machine.path("shop") });
  expect([await idOf("shop/sub"), await idOf("notes")]).toEqual([shop, await localId(machine.path("notes"))]);
});

const breakages = {
  "bad config line": () => machine.write("home/.gitconfig", "[user\n"),
  "dubious ownership": () => Object.assign(process.env, { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" }),
  "not on the PATH": () => Object.assign(process.env, { PATH: machine.folder("empty") }),
  "not a git repository": () => machine.write("shop/.git/HEAD", "damaged"),
};

test.each(Object.keys(breakages))(
  "with %s, a checkout sends nothing and says why, and a plain folder works",
  async (words) => {
    machine.repository("shop", "https://git.test/acme/shop");
    breakages[words]();
    expect(await machine.prompt("shop/sub")).toBeUndefined();
    expect(machine.world.notices).toEqual([expect.stringContaining(words)]);
    expect(await machine.prompt("notes")).toBe("scp_1");
  },
);

test("a broken SSH config or a slow Git gives no id rather than a wrong one", async () => {
  machine.write("ssh_config", "Hostt work\n");
  await expect(machine.project(machine.repository("r", "work:acme/shop"))).rejects.toThrow("ssh failed");
  const slow = { ...machine.port, run: () => Promise.reject(new Error("killed")) };
  await expect(identify(slow, machine.top)).rejects.toMatchObject({ kind: "no_project" });
});

test("a running host follows a new remote, and the user is told once how to keep the earlier Memory", async () => {
  const memory = await machine.start(machine.repository("r"));
  expect(await machine.prompt("r", memory)).toBe("scp_1");
  machine.git("r", "remote", "add", "origin", "https://git.test/acme/shop");
  expect([await machine.prompt("r", memory), await machine.prompt("r")]).toEqual(["scp_2", "scp_2"]);
  expect(machine.world.notices).toEqual([expect.stringContaining(`--bind ${await localId(machine.path("r"))}`)]);
});

test("a repository without a remote is told of its earlier id after a move", async () => {
  await machine.prompt(machine.repository("old"));
  renameSync(machine.path("old"), machine.path("new"));
  await machine.prompt("new");
  expect(machine.world.notices).toEqual([expect.stringContaining(`--bind ${await localId(machine.path("old"))}`)]);
});

const remove = (name) => rmSync(machine.path(name), { recursive: true });
const init = (name) => machine.git("", "init", name);

test.each([
  ["git init", () => init("r")],
  ["a plain folder", () => machine.folder("r")],
  ["a repository that is moved there", () => renameSync(machine.path("other"), machine.path("r"))],
])("%s in the place of a deleted repository is a new project, which is offered the old one", async (_, replace) => {
  await machine.prompt(machine.repository("other"));
  const running = await machine.start(machine.repository("r"));
  expect(await machine.prompt("r", running)).toBe("scp_2");
  remove("r");
  replace();
  expect([await machine.prompt("r", running), await machine.prompt("r")]).toEqual(["scp_3", "scp_3"]);
  expect(machine.world.notices).toEqual([expect.stringContaining("--bind local:")]);
});

test("a repository that is still the same keeps its Scope", async () => {
  const changes = [
    () => init("r"),
    () => init("r"),
    () => machine.git("r", "commit", "--allow-empty", "-m", "first"),
    () => machine.git("r", "commit", "--allow-empty", "--amend", "-m", "rewritten"),
    () => machine.git("r", "reflog", "expire", "--expire=now", "--all"),
    () => machine.git("r", "gc", "--prune=now"),
    () => machine.git("r", "clean", "-dxff"),
    () => {
      cpSync(machine.path("r"), machine.path("backup"), { recursive: true });
      remove("r");
      cpSync(machine.path("backup"), machine.path("r"), { recursive: true });
    },
  ];
  expect(await machine.prompt("r")).toBe("scp_1");
  for (const change of changes) {
    change();
    expect([`${change}`, await machine.prompt("r")]).toEqual([`${change}`, "scp_1"]);
  }
  expect(machine.world.notices).toEqual([]);
});

test.each([
  ["left alone", () => {}, "scp_1"],
  ["without its reflog", () => remove("r/.git/logs"), "scp_1"],
  ["with the start of its reflog expired", () => machine.git("r", "reflog", "delete", "HEAD@{1}"), "scp_1"],
  ["replaced by an empty one", () => remove("r") ?? init("r"), "scp_2"],
  ["replaced by one with a commit", () => remove("r") ?? machine.repository("r"), "scp_2"],
])("a repository that only the last release has seen, %s", async (_, change, scope) => {
  machine.git(machine.repository("r"), "commit", "--allow-empty", "-m", "second");
  await machine.prompt("r");
  for (const folder of ["r/.git", "home-state/pcgen/store/v1"]) {
    for (const name of readdirSync(machine.path(folder)))
      if (/^(pcgen|generation)-/.test(name)) remove(`${folder}/${name}`);
  }
  change();
  expect([await machine.prompt("r"), await machine.prompt("r")]).toEqual([scope, scope]);
});

test("processes that meet a new repository at once give it one id", async () => {
  const ids = new Set([await idOf("r")]);
  for (const count of [1, 2, 3]) {
    init("r");
    for (const id of await Promise.all(Array(6).fill("r").map(idOf))) ids.add(id);
    expect(ids.size).toBe(count);
    remove("r/.git");
  }
});

const copy = (from, to) => cpSync(machine.path(from), machine.path(to), { recursive: true });

test("a repository keeps its Scope when its .git is copied in afresh, though it had no commit when first seen", async () => {
  init("r");
  await machine.prompt("r");
  await machine.prompt(machine.repository("r"));
  copy("r", "source");
  for (const name of readdirSync(machine.path("source/.git"))) if (/^pcgen-/.test(name)) remove(`source/.git/${name}`);
  for (const _ of [1, 2]) {
    remove("r");
    copy("source", "r");
    expect(await machine.prompt("r")).toBe("scp_1");
  }
  expect(machine.world.notices).toEqual([]);
});

test("read-only repositories that follow each other are told apart, and each outlasts its reflog", async () => {
  const { run } = machine.port;
  machine.port.run = async (program, args, ms) => (args.includes("--file") ? undefined : run(program, args, ms));
  for (const scope of ["scp_1", "scp_2"]) {
    machine.git(machine.repository("r"), "commit", "--allow-empty", "-m", "second");
    expect([await machine.prompt("r"), await machine.prompt("r")]).toEqual([scope, scope]);
    machine.git("r", "reflog", "delete", "HEAD@{1}");
    expect(await machine.prompt("r")).toBe(scope);
    remove("r");
  }
});

test("a clone of a folder that has gone keeps the Scope of the last repository there", async () => {
  await machine.prompt(machine.repository("r"));
  remove("r");
  machine.git("", "clone", machine.repository("r"), "c");
  expect(await machine.prompt("c")).toBe("scp_2");
  renameSync(machine.path("r"), machine.path("away"));
  expect(await machine.prompt("c")).toBe("scp_2");
});
