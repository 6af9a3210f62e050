import { afterEach, beforeEach, expect, setDefaultTimeout, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { Machine } from "../../testing/machine.ts";
import { markOf } from "./label.ts";
import { mergedAndGone, sightBranch } from "./merged.ts";

setDefaultTimeout(60_000);
let machine: Machine;
const git = (...args: string[]) => machine.git("app", ...args);
const lines = (changes = {}) => Array.from({ length: 9 }, (_, n) => `${changes[n] ?? `line ${n}`}\n`).join("");

function commit(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) machine.write(`${folder}/${name}`, text);
  machine.git(folder, "add", "-A");
  machine.git(folder, "commit", "-m", `Change ${Object.keys(files)}`);
}

beforeEach(() => {
  machine = new Machine();
  machine.repository("app", "git@github.com:acme/app.git");
  git("branch", "-M", "main");
  commit("app", { "shared.txt": lines() });
});
afterEach(() => machine.close());

const connect = async (folder = "app") => (await machine.start(folder)).connection;
/** As an earlier pcgen or another clone wrote it: this one has no note of it. */
const foreign = async (more = {}) => ({
  mark: await markOf("fix/süche"),
  revision: 1,
  savedAt: new Date().toISOString(),
  read: async () => undefined,
  ...more,
});
async function written(folder = "app") {
  const sighting = await sightBranch(await connect(folder), "fix/süche");
  await sighting.note(1);
  return foreign({ commit: sighting.commit });
}
const isHidden = async (handoff) => (await mergedAndGone(await connect(), [handoff], 50_000)).length === 1;

const firstHalf = (folder = "app") => commit(folder, { "shared.txt": lines({ 1: "ours" }), "a [1]*.txt": "}\n" });
const secondHalf = (folder = "app") => commit(folder, { "logo.bin": "\0\u0001", "ü/b.txt": "two\r\n" });
/** So near to the branch's change that the patch ids differ. */
const trunkMoves = () => commit("app", { "shared.txt": lines({ 3: "theirs" }) });
const tipOf = (name: string) =>
  execFileSync("git", ["-C", machine.path("app"), "rev-parse", name])
    .toString()
    .trim();

/** By id, as when a forge has merged it: no line of the reflog names the branch. */
const merges = {
  "a fast-forward": () => git("merge", "--ff-only", tipOf("fix/süche")),
  "a merge commit": () => [trunkMoves(), git("merge", "--no-edit", tipOf("fix/süche"))],
  "a rebase": () => [trunkMoves(), git("cherry-pick", "main..fix/süche")],
  "a squash": () => [trunkMoves(), git("merge", "--squash", "fix/süche"), git("commit", "-m", "Search (#7)")],
};

test.each(Object.keys(merges))("after %s it is hidden once the branch is gone, whatever comes later", async (how) => {
  git("switch", "-c", "fix/süche");
  const handoffs = [await foreign(), await written()];
  firstHalf();
  secondHalf();
  git("update-ref", "refs/remotes/origin/fix/süche", "HEAD");
  git("switch", "main");
  merges[how]();
  commit("app", { "shared.txt": "rewritten\n" });
  expect(await isHidden(handoffs[0])).toBe(false);
  git("branch", "-D", "fix/süche");
  for (const handoff of handoffs) expect(await isHidden(handoff)).toBe(true);
  git("update-ref", "-d", "refs/remotes/origin/fix/süche");
  for (const handoff of handoffs) expect(await isHidden(handoff)).toBe(true);
});

test.each(Object.keys(merges))(
  "after %s of a worktree's branch it is hidden, though that reflog is gone",
  async (how) => {
    git("worktree", "add", "-b", "fix/süche", machine.path("side"));
    firstHalf("side");
    const handoff = await written("side");
    secondHalf("side");
    merges[how]();
    git("worktree", "remove", machine.path("side"));
    git("branch", "-D", "fix/süche");
    expect(await isHidden(handoff)).toBe(true);
  },
);

test.each([
  ["by name", () => git("merge", "fix/süche")],
  [
    "as a pull request",
    () => git("merge", "--no-ff", "-m", "Merge pull request #7 from acme/fix/süche", tipOf("fix/süche")),
  ],
])("a worktree that had committed nothing at its Handoff, and is merged %s", async (_, merge) => {
  git("worktree", "add", "-b", "fix/süche", machine.path("side"));
  const handoff = await written("side");
  firstHalf("side");
  merge();
  git("worktree", "remove", machine.path("side"));
  git("branch", "-D", "fix/süche");
  expect(await isHidden(handoff)).toBe(true);
});

const unmerged = {
  "no commit": () => {},
  "commits that were never merged": () => [firstHalf(), secondHalf()],
  "commits that were thrown away": () => [firstHalf(), git("reset", "--hard", "main")],
  "only what it took from the trunk": () => [
    git("switch", "main"),
    secondHalf(),
    git("switch", "-"),
    git("merge", "main"),
  ],
  "one commit of two picked": () => {
    for (const step of [firstHalf, secondHalf]) step();
    git("switch", "main");
    git("cherry-pick", "fix/süche");
  },
  "more work after its merge": () => {
    firstHalf();
    git("switch", "main");
    git("merge", "--no-ff", "--no-edit", "fix/süche");
    git("switch", "-");
    secondHalf();
  },
  "more work on the remote": () => {
    for (const step of [firstHalf, secondHalf]) step();
    git("update-ref", "refs/remotes/origin/fix/süche", "HEAD");
    git("branch", "-f", "half", "HEAD^");
    git("switch", "main");
    git("branch", "-f", "fix/süche", "half");
    git("merge", "fix/süche");
  },
  "a successor that is not merged": () => [firstHalf(), git("switch", "-c", "next")],
};

test.each(Object.keys(unmerged))("a deleted branch with %s is still offered", async (what) => {
  git("switch", "-c", "fix/süche");
  const handoff = await written();
  unmerged[what]();
  git("switch", "main");
  trunkMoves();
  git("branch", "-D", "fix/süche");
  expect(await isHidden(handoff)).toBe(false);
});

test("a teammate's branch that this clone never had is offered, even when it is merged", async () => {
  git("switch", "--detach");
  firstHalf();
  const tip = tipOf("HEAD");
  git("update-ref", "refs/remotes/origin/fix/süche", tip);
  git("switch", "main");
  git("merge", "--no-ff", "--no-edit", "origin/fix/süche");
  expect(await isHidden(await foreign({ commit: tip }))).toBe(false);
});

test("a new branch with the name of one that was merged here is offered", async () => {
  git("switch", "-c", "fix/süche");
  firstHalf();
  const old = await written();
  git("switch", "main");
  git("merge", "--no-ff", "--no-edit", "fix/süche");
  git("branch", "-d", "fix/süche");
  const later = { revision: 2, savedAt: new Date(Date.now() + 3_600_000).toISOString() };
  const all = [await foreign({ ...later, commit: "0123456789abcdef" }), await foreign(later), old];
  expect(await mergedAndGone(await connect(), all, 50_000)).toEqual([old]);
});

test("a squashed branch stays hidden when Git has dropped its commits, until it is made again", async () => {
  git("switch", "-c", "fix/süche");
  const handoffs = [await foreign({ revision: 2 }), await written()];
  firstHalf();
  git("switch", "main");
  merges["a squash"]();
  git("branch", "-D", "fix/süche");
  const hidden = async () => mergedAndGone(await connect(), handoffs, 50_000);
  expect(await hidden()).toEqual(handoffs);
  git("reflog", "expire", "--expire=now", "--all");
  git("gc", "--prune=now");
  expect([await hidden(), await hidden()]).toEqual([handoffs, handoffs]);
  git("branch", "fix/süche");
  expect(await hidden()).toEqual([]);
});

test("a verdict is kept, and a doubt only until the trunk moves", async () => {
  git("switch", "-c", "fix/süche");
  firstHalf();
  const [handoff, tip] = [await written(), tipOf("HEAD")];
  git("switch", "main");
  git("branch", "-D", "fix/süche");
  const { run } = machine.port;
  let comparisons = 0;
  machine.port.run = (program, args, ms) => {
    comparisons += Number(args.includes("--independent"));
    return run(program, args, ms);
  };
  expect([await isHidden(handoff), await isHidden(handoff), comparisons]).toEqual([false, false, 1]);
  git("cherry-pick", "-x", tip);
  expect(await isHidden(handoff)).toBe(true);
  secondHalf();
  expect([await isHidden(handoff), comparisons]).toEqual([true, 2]);
});
