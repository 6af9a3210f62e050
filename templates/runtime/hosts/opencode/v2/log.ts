// OpenCode 2.x gives plugins no log, and its service discards what they print.

import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Level } from "../../../core/port.ts";

const maxLogBytes = 256 * 1024;

/** Appends to `opencode.log` in the folder. A full log replaces the one before it. */
export function appendLog(folder: string, level: Level, message: string): void {
  const file = join(folder, "opencode.log");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > maxLogBytes) renameSync(file, `${file}.old`);
    appendFileSync(file, `${new Date().toISOString()} ${level} ${message}\n`, { mode: 0o600 });
  } catch {
    // There is nowhere left to report it.
  }
}
