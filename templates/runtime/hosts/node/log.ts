// Pi and OpenCode 2.x give plugins no log, and what they print is lost or spoils the screen.

import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Level } from "../../core/base/port.ts";

const maxLogBytes = 256 * 1024;

/** Appends to the host's log in the folder. A full log replaces the one before it. */
export function appendLog(folder: string, host: string, level: Level, message: string): void {
  const file = join(folder, `${host}.log`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > maxLogBytes) renameSync(file, `${file}.old`);
    appendFileSync(file, `${new Date().toISOString()} ${level} ${message}\n`, { mode: 0o600 });
  } catch {
    // There is nowhere left to report it.
  }
}
