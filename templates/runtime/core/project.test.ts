import { afterAll, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import vectors from "../../../testdata/vectors/scopes.json";
import { createPort } from "../hosts/opencode/port.ts";
import { configuredId, deriveId, identify } from "./project.ts";

test.each(vectors.derived)("remote $remote", async ({ remote, root, id }) => {
  expect(await deriveId(remote, root)).toBe(id);
});

test.each(vectors.configured)("configured id %#", async ({ given, id }) => {
  expect(await configuredId(given)).toBe(id);
});

const top = realpathSync(mkdtempSync(join(tmpdir(), "pcgen-")));
afterAll(() => rmSync(top, { recursive: true }));
const port = createPort({ notify() {}, log() {} });
const idOf = async (path) => (await identify(port, join(top, path))).id;

function repository(name, remote = "") {
  const env = { PATH: process.env.PATH, HOME: top };
  const git = (...args) => execFileSync("git", ["-C", join(top, name), ...args], { env, stdio: "ignore" });
  mkdirSync(join(top, name, "sub"), { recursive: true });
  git("init");
  git("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", "start");
  git("worktree", "add", "-b", "linked", join(top, `${name}-linked`));
  if (remote) git("remote", "add", "origin", remote);
}

test("clones over SSH and HTTPS and their worktrees share an id, and a namesake does not", async () => {
  repository("ssh/api", "git@git.test:red/api.git");
  repository("https/api", "https://git.test/red/api");
  repository("blue/api", "https://git.test/blue/api");
  for (const path of ["ssh/api", "https/api/sub", "ssh/api-linked"])
    expect(await idOf(path)).toBe("git:git.test/red/api");
  expect(await idOf("blue/api")).toBe("git:git.test/blue/api");
});

test("without a remote, subfolders, worktrees and links give the main checkout's id", async () => {
  repository("solo");
  symlinkSync(join(top, "solo/sub"), join(top, "link"));
  const id = await deriveId("", join(top, "solo"));
  for (const path of ["solo", "solo/sub", "solo-linked", "link"]) expect(await idOf(path)).toBe(id);
});

test("each folder outside Git has its own id", async () => {
  for (const name of ["notes-a", "notes-b"]) {
    mkdirSync(join(top, name));
    expect(await idOf(name)).toBe(await deriveId("", join(top, name)));
  }
});

test("a Git that runs out of time gives no id rather than a wrong one", async () => {
  const slow = { ...port, git: () => Promise.reject(new Error("killed")) };
  await expect(identify(slow, top)).rejects.toMatchObject({ kind: "no_project" });
});
