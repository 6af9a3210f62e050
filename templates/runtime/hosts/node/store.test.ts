// The store on a real disk.

import { afterEach, beforeEach, expect, test } from "bun:test";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { createPort } from "./port.ts";

const { store } = createPort({ notify() {}, log() {} });
const before = process.env.XDG_STATE_HOME;
let state: string;
let folder: string;

beforeEach(() => {
  state = process.env.XDG_STATE_HOME = mkdtempSync(`${tmpdir()}/pcgen-store-`);
  folder = `${state}/pcgen/store/v1`;
});

afterEach(() => {
  rmSync(state, { recursive: true });
  process.env.XDG_STATE_HOME = before ?? "";
});

test("only a write makes the folder", async () => {
  expect([await store.read("a"), await store.keys(""), await store.remove("a")]).toEqual([undefined, [], false]);
  expect(readdirSync(state)).toEqual([]);
});

test("a value is a private file, and comes back as it was written", async () => {
  for (const text of ["\ufeffé😀\r\n\0", ""]) {
    await store.write("a", text);
    expect(await store.read("a")).toBe(text);
  }
  expect(readdirSync(folder)).toEqual(["a"]);
  expect([folder, `${folder}/a`].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  await store.remove("a");
  expect(await store.read("a")).toBeUndefined();
});

test("keys are sorted, and other files are none", async () => {
  for (const key of ["wait-2", "seen-1", "wait-1"]) await store.write(key, "");
  writeFileSync(`${folder}/wait-1.bak`, "");
  mkdirSync(`${folder}/wait-3`);
  expect(await store.keys("wait-")).toEqual(["wait-1", "wait-2"]);
});

test.each(["", "A", "-a", ".a", "a.b", "../a", "a/b", "a\n", "é", "a".repeat(129)])("%j is no key", async (key) => {
  for (const call of [store.read, store.write, store.remove]) await expect(call(key, "")).rejects.toThrow("not a key");
});

test("a value may have 1 MiB, and a longer one leaves the old value", async () => {
  const [key, most] = ["a".repeat(128), "é".repeat(512 * 1024)];
  await store.write(key, most);
  await expect(store.write(key, `${most}.`)).rejects.toThrow("1 MiB");
  expect(await store.read(key)).toBe(most);
});

test("a write that fails leaves nothing staged", async () => {
  mkdirSync(`${folder}/a`, { recursive: true });
  await expect(store.write("a", "text")).rejects.toThrow();
  expect(readdirSync(folder)).toEqual(["a"]);
});

test("listing removes what a dead process staged, and not what a live one has", async () => {
  await store.write("old", "");
  for (const name of [".dead", ".live"]) writeFileSync(`${folder}/${name}`, "prompt");
  for (const name of [".dead", "old"]) utimesSync(`${folder}/${name}`, 1, 1);
  expect(await store.keys("")).toEqual(["old"]);
  expect([existsSync(`${folder}/.dead`), existsSync(`${folder}/.live`)]).toEqual([false, true]);
});

test("processes that write, list and remove at once read only whole values", async () => {
  const script = (letter) => `
    const { store } = (await import(${JSON.stringify(`${import.meta.dir}/port.ts`)})).createPort({});
    await store.write("ready-${letter}", "");
    while ((await store.keys("ready-")).length < 3) await Bun.sleep(1);
    for (let round = 0; round < 150; round++) {
      await store.write("shared", "${letter}".repeat(200_000));
      const text = await store.read("shared");
      if (text !== text[0].repeat(200_000)) throw new Error("read a partial value");
      await store.write("brief", "text");
      await store.keys("");
      if ((await store.read("brief") ?? "text") !== "text") throw new Error("read a partial value");
      await store.remove("brief");
    }`;
  const children = [..."abc"].map((letter) =>
    Bun.spawn([process.execPath, "-e", script(letter)], { env: { XDG_STATE_HOME: state }, timeout: 50_000 }),
  );
  expect(await Promise.all(children.map(({ exited }) => exited))).toEqual([0, 0, 0]);
  expect(readdirSync(folder).sort()).toEqual(["ready-a", "ready-b", "ready-c", "shared"]);
}, 60_000);
