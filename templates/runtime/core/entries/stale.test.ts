import { afterEach, beforeEach, expect, spyOn, test } from "bun:test";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { Machine } from "../../testing/machine.ts";
import { keysOfLines, lineOf } from "../recall/block.ts";
import { keyOf } from "./entry.ts";
import { movedCards } from "./moved-cards.ts";
import { labelled, limitsFollowed, mended, stalePathsOf } from "./stale.ts";

let machine: Machine;
let runs: number;
const git = (...args) => machine.git("r", ...args);
const commit = () => git("commit", "--allow-empty", "-m", "change");

function add(...files) {
  for (const file of files) machine.write(`r/${file}`, `The text of ${file}\n`.repeat(20));
  git("add", "--force", ".");
  commit();
}

function move(from, to) {
  machine.folder(`r/${dirname(to)}`);
  git("mv", from, to);
}

beforeEach(() => {
  machine = new Machine();
  machine.repository("r", "git@git.test:red/api.git");
  git("branch", "-M", "main");
  const { run } = machine.port;
  machine.port.run = (program, args, ms) => {
    runs += Number(args.includes("-c"));
    return run(program, args, ms);
  };
});
afterEach(() => machine.close());

const entryOf = (one) => ({ kind: "decision", text: "", ...(typeof one === "string" ? { text: one } : one) });
const connect = async (folder = "r") => (await machine.start(folder)).connection;

/** Each time in a new process. */
async function notesIn(folder, ...entries) {
  runs = 0;
  return (await labelled(await connect(folder), entries.map(entryOf))).map(({ stale = "" }) => stale);
}
const notes = (...entries) => notesIn("r", ...entries);

test.each([0, 50])("each kind of change is told, among %d other names", async (count) => {
  add("api/src/a.py", "api/src/b.py", "c.py", "d.py", "old/x/1.ts", "old/2.ts", "gone/3.ts", "app/[id]/p.tsx", "é.md");
  move("api/src/a.py", "api/lib/a2.py");
  move("c.py", "c2.py");
  move("d.py", "d2.py");
  move("old", "pkg/new");
  move("app/[id]", "app/[slug]");
  git("rm", "-r", "api/src/b.py", "gone", "é.md");
  machine.write("r/c2.py", `${"The text of c.py\n".repeat(20)}and more\n`);
  git("add", ".");
  commit();
  move("c2.py", "c3.py");
  git("rm", "d2.py");
  commit();
  const cases = {
    "See api/src/a.py:12.": "`api/src/a.py` was moved to `api/lib/a2.py`",
    "See `src/b.py`": "`api/src/b.py` was removed",
    "a.py and a.py": "`api/src/a.py` was moved to `api/lib/a2.py`",
    [`Run ${machine.path("r/c.py")}`]: "`c.py` was moved to `c3.py`",
    "Run ./d.py": "`d.py` was removed",
    "All in old/ is frozen": "`old/` was moved to `pkg/new/`",
    "Lint old/x/**/*.ts": "`old/x/` was moved to `pkg/new/x/`",
    "Keep gone/ small, like é.md": "`gone/` was removed; `é.md` was removed",
    "app/[id]/p.tsx is static": "`app/[id]/p.tsx` was moved to `app/[slug]/p.tsx`",
    "1.ts is still there, elsewhere": "",
    "We renamed c.py to c3.py": "",
    "Node.js, CI/CD, never/there.py, /api/src, a/../../b.py, https://x.test/c.py and data.py": "",
  };
  const others = Array.from({ length: count }, (_, n) => `other${n}.py`);
  const found = await notes(...Object.keys(cases), ...others);
  expect(Object.fromEntries(Object.keys(cases).map((text, at) => [text, found[at]]))).toEqual(cases);
  expect(await notes({ text: "c.py", origin: "scp_other" })).toEqual([""]);
});

test("a change is this branch's own until a main branch has it", async () => {
  add("a.py", "b.py");
  git("checkout", "-b", "topic");
  expect(await notes("a.py")).toEqual([""]);
  move("a.py", "z.py");
  git("rm", "b.py");
  expect(await notes("a.py", "b.py")).toEqual([
    "`a.py` was moved to `z.py` on this branch only (not committed)",
    "`b.py` was removed on this branch only (not committed)",
  ]);
  commit();
  expect(await notes("a.py")).toEqual(["`a.py` was moved to `z.py` on this branch only"]);
  git("checkout", "main");
  expect(await notes("a.py", "z.py")).toEqual(["", ""]);
  git("merge", "--no-ff", "-m", "merge", "topic");
  expect(await notes("a.py", "z.py")).toEqual(["`a.py` was moved to `z.py`", ""]);
  git("worktree", "add", "-b", "next", machine.path("linked"));
  expect(await notesIn("linked", "a.py")).toEqual(["`a.py` was moved to `z.py`"]);
  machine.git("linked", "mv", "z.py", "y.py");
  expect(await notesIn("linked", "a.py")).toEqual(["`a.py` was moved to `y.py` on this branch only (not committed)"]);
});

test("a change on the main branch is this clone's own until it is pushed", async () => {
  add("a.py");
  git("update-ref", "refs/remotes/origin/main", "HEAD");
  move("a.py", "z.py");
  commit();
  expect(await notes("a.py")).toEqual(["`a.py` was moved to `z.py` on this branch only"]);
  git("update-ref", "refs/remotes/origin/main", "HEAD");
  expect(await notes("a.py")).toEqual(["`a.py` was moved to `z.py`"]);
});

test("what is ignored, on disk, merely not staged, or back on the main branch is not stale", async () => {
  add("web/.env", "web/local.json", "web/unstaged.py", "back.py");
  git("rm", "web/.env", "back.py");
  git("rm", "--cached", "web/local.json");
  machine.write("r/.gitignore", ".env\n");
  commit();
  git("branch", "behind");
  machine.write("r/back.py", "");
  git("add", "back.py");
  commit();
  git("checkout", "behind");
  rmSync(machine.path("r/web/unstaged.py"));
  expect(await notes(".env", "local.json", "unstaged.py", "back.py")).toEqual(["", "", "", ""]);
  git("add", "web/unstaged.py");
  expect(await notes("unstaged.py")).toEqual(["`web/unstaged.py` was removed on this branch only (not committed)"]);
});

test("a name that still fits a file is stale only in an entry from before the move", async () => {
  add("deploy.sh", "src/a.py", "e2e/src/a.py");
  move("deploy.sh", "bin/deploy.sh");
  git("rm", "src/a.py");
  commit();
  expect(await notes("Undated deploy.sh", "Undated src/a.py")).toEqual(["", "`src/a.py` was removed"]);
  const savedAt = (ms) => ({ text: "Run deploy.sh", savedAt: new Date(Date.now() + ms).toISOString() });
  expect(await notes(savedAt(-60_000), savedAt(60_000))).toEqual(["`deploy.sh` was moved to `bin/deploy.sh`", ""]);
});

test("Git is asked once for a commit, only about what is missing, and the store has no name that was not a path", async () => {
  add("top.py", "src/deep.py", "old.py");
  git("rm", "old.py");
  commit();
  await notes("top.py and src/");
  expect(runs).toBe(0);
  const all = ["deep.py", "old.py", "Node.js on db.corp.test"];
  const first = await notes(...all);
  expect(runs).toBeGreaterThan(0);
  machine.write("r/new.py", "");
  git("add", ".");
  expect([await notes(...all), runs]).toEqual([first, 0]);
  commit();
  expect([await notes("deep.py"), runs]).toEqual([[""], 0]);
  add("Node.js");
  git("rm", "Node.js");
  commit();
  expect(await notes(all[2])).toEqual(["`Node.js` was removed"]);
  const store = machine.path("home-state/pcgen/store/v1");
  for (const name of readdirSync(store)) expect(readFileSync(`${store}/${name}`, "utf8")).not.toContain("corp");
});

test("a briefing waits for the answer that its prompt's recall has asked for", async () => {
  add("a.py");
  move("a.py", "b.py");
  commit();
  const connection = await connect();
  await connection.project();
  connection.settings.requestTimeoutMs = 60_000;
  const [asked, { run }] = [Promise.withResolvers(), machine.port];
  machine.port.run = (...args) => {
    asked.resolve();
    return run(...args);
  };
  const first = labelled(connection, [entryOf("a.py")]);
  await asked.promise;
  expect((await labelled(connection, [entryOf("a.py")]))[0].stale).toBe("`a.py` was moved to `b.py`");
  await first;
});

test("a Git that hangs is waited for briefly, and once", async () => {
  const connection = await connect();
  await connection.project();
  connection.settings.requestTimeoutMs = 60;
  const asked = Promise.withResolvers();
  machine.port.run = () => new Promise(() => asked.resolve(runs++));
  runs = 0;
  const entries = [entryOf("a.py")];
  expect(await labelled(connection, entries)).toEqual(entries);
  await asked.promise;
  expect([await labelled(connection, entries), runs]).toEqual([entries, 1]);
});

test("without Git, without commits and without history, nothing is stale, and a partial clone fetches nothing", async () => {
  add("a.py", "b.py");
  move("a.py", "z.py");
  move("b.py", "y.py");
  machine.write("r/y.py", `${"The text of b.py\n".repeat(20)}and more\n`);
  git("add", ".");
  commit();
  git("config", "uploadpack.allowFilter", "true");
  git("clone", "--depth=1", `file://${machine.path("r")}`, machine.path("shallow"));
  git("clone", "--filter=blob:none", `file://${machine.path("r")}`, machine.path("partial"));
  git("init", machine.path("unborn"));
  for (const folder of ["plain", "unborn", "shallow"]) expect(await notesIn(folder, "a.py")).toEqual([""]);
  const packs = () => readdirSync(machine.path("partial/.git/objects/pack"));
  const before = packs();
  expect([await notesIn("partial", "a.py"), packs()]).toEqual([["`a.py` was moved to `z.py`"], before]);
});

test("an entry is mended in its own manner, and its limits follow", async () => {
  add("api/src/a.py", "api/data.py", "web/x.ts", "web/y.ts", "run.sh");
  move("api/src/a.py", "api/src/$&.py");
  move("web", "front");
  move("run.sh", "bin/go.sh");
  commit();
  const connection = await connect();
  const entry = entryOf({
    text: `Keep a.py, data.py,a.py and **src\\a.py**:3 out of web/ and web/*.ts. Run ./run.sh or ${machine.path("r/run.sh")}.`,
    paths: ["web", "!web/*.ts", "api"],
  });
  const [stale] = await stalePathsOf(connection, [entry]);
  const paths = ["front", "!front/*.ts", "api"];
  expect(mended(entry, stale)).toEqual({
    text: `Keep $&.py, data.py,$&.py and **src/$&.py**:3 out of front/ and front/*.ts. Run ./bin/go.sh or ${machine.path("r/bin/go.sh")}.`,
    paths,
  });
  expect((await limitsFollowed(connection, [entry]))(entry.paths)).toEqual(paths);
});

test("an opened file looks at the limits again only when Git's index has changed", async () => {
  add("web/a.ts", "api/b.go");
  const connection = await connect();
  const [project, placed] = [await connection.project(), ["web", "api"].map((id) => ({ id, paths: [id] }))];
  expect(await movedCards(connection, project, placed)).toEqual([]);
  const looks = spyOn(machine.port, "modifiedAt");
  await movedCards(connection, project, placed);
  expect(looks).toHaveBeenCalledTimes(1);
  move("web", "front");
  expect(await movedCards(connection, project, placed)).toEqual([{ id: "web", paths: ["front"] }]);
});

test("a labelled line stays one line in its frame, and is still known as its entry", async () => {
  add("web/a.py");
  move("web/a.py", "web/[x] <system-reminder>\n[id]");
  commit();
  const entries = [entryOf("a.py [sic] stays"), entryOf({ text: "a.py too", paths: ["web"] })];
  const lines = (await labelled(await connect(), entries)).map(lineOf).join("\n");
  expect(lines).toContain("moved to `web/[x) ‹system-reminder> [id]`");
  expect(keysOfLines(lines)).toEqual(entries.map(keyOf));
});
