import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** `Port.writeFile`. A reader, a crash or a full disk finds the old text or the new one. */
export async function replaceFile(path: string, text: string): Promise<void> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (!existsSync(path)) return writeFileSync(path, text, { mode: 0o600 });
  const target = realpathSync(path);
  const staged = join(dirname(target), `.pcgen-${crypto.randomUUID()}.tmp`);
  try {
    writeFileSync(staged, text, { flag: "wx", mode: 0o600 });
    chmodSync(staged, statSync(target).mode);
    renameSync(staged, target);
  } finally {
    rmSync(staged, { force: true });
  }
}
