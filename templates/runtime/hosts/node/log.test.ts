import { expect, test } from "bun:test";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { appendLog } from "./log.ts";

test("the log is rotated when full, and a folder that cannot be made is no error", () => {
  const folder = mkdtempSync(join(tmpdir(), "pcgen-"));
  for (const message of ["a".repeat(300_000), "b".repeat(300_000), "last"])
    appendLog(folder, "opencode", "warn", message);
  appendLog(join(folder, "opencode.log"), "opencode", "warn", "lost");
  expect(readdirSync(folder).sort()).toEqual(["opencode.log", "opencode.log.old"]);
  expect(readFileSync(join(folder, "opencode.log"), "utf8")).toMatch(/^\S+Z warn last\n$/);
  rmSync(folder, { recursive: true });
});
