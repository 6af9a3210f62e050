// Tells a repository without a remote from one that lay in its folder before. Nothing of Git's own can: a repository
// may have no commit, and its history and its reflog can be rewritten. So each gets a number, in a file in its `.git`.

import { numberAt } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { readRecord, writeRecord } from "../base/records.ts";
import { sha256 } from "../base/text.ts";
import { birthOf, hadOtherBirth, machineId } from "./checkout.ts";

const gitTimeoutMs = 2000;

export interface Generation {
  /** How many repositories this machine has seen in the folder before. */
  readonly number: number;
  /** The file that holds it. Its name is of this machine and this folder, so it says nothing in a copy or after a move. */
  readonly file: string | undefined;
}

/** For a folder that has no number yet, as earlier releases gave none. Only a history that starts anew is a sure sign. */
async function followsAnother(port: Port, folder: string, gitFolder: string): Promise<boolean> {
  const birth = await birthOf(port, gitFolder);
  if (!(await hadOtherBirth(port, folder, birth))) return false;
  if (birth) return birth.includes("\tcommit (initial)");
  const ran = await port.run("git", ["-C", folder, "rev-list", "-1", "--all"], gitTimeoutMs).catch(() => undefined);
  return ran?.status === 0 && !ran.output;
}

/** A plain folder has the next number, and keeps it when it becomes a repository. */
export async function generationOf(port: Port, folder: string, gitFolder: string | undefined): Promise<Generation> {
  const key = `generation-${await sha256(folder)}` as const;
  // The record is read before the file and written after it, so processes that race agree.
  const recorded = numberAt(await readRecord(port, key), "last");
  const last = recorded ?? (gitFolder && (await followsAnother(port, folder, gitFolder)) ? 0 : -1);
  if (!gitFolder) return { number: last + 1, file: undefined };
  const file = `${gitFolder}/pcgen-${(await sha256(`${await machineId(port)}\0${folder}`)).slice(0, 16)}`;
  const read = async () => /generation = (\d+)/.exec((await port.readFile(file).catch(() => "")) ?? "")?.[1];
  let found = await read();
  if (!found) {
    // The Port writes no file outside the store. A repository that is read-only stays the next, like a plain folder.
    const args = ["-C", folder, "config", "--file", file, "pcgen.generation", `${last + 1}`];
    await port.run("git", args, gitTimeoutMs).catch(() => {});
    found = await read();
  }
  if (Number(found) > (recorded ?? -1)) await writeRecord(port, key, { last: Number(found) });
  return { number: found ? Number(found) : last + 1, file };
}
