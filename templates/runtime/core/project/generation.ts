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
async function followsAnother(port: Port, folder: string, birth: string | undefined): Promise<boolean> {
  if (!(await hadOtherBirth(port, folder, birth))) return false;
  if (birth) return birth.includes("\tcommit (initial)");
  const ran = await port.run("git", ["-C", folder, "rev-list", "-1", "--all"], gitTimeoutMs).catch(() => undefined);
  return ran?.status === 0 && !ran.output;
}

const keyOf = async (folder: string) => `generation-${await sha256(folder)}` as const;

/** The number of the last repository that lay in a folder. */
export const lastGeneration = async (port: Port, folder: string) =>
  numberAt(await readRecord(port, await keyOf(folder)), "last") ?? 0;

/** A plain folder has the next number, and keeps it when it becomes a repository. */
export async function generationOf(port: Port, folder: string, gitFolder: string | undefined): Promise<Generation> {
  const key = await keyOf(folder);
  // The record is read before the file and written after it, so processes that race agree.
  const record = await readRecord(port, key);
  const [recorded, birth] = [numberAt(record, "last"), gitFolder && (await birthOf(port, gitFolder))];
  const last = recorded ?? (gitFolder && (await followsAnother(port, folder, birth)) ? 0 : -1);
  if (!gitFolder) return { number: last + 1, file: undefined };
  const file = `${gitFolder}/pcgen-${(await sha256(`${await machineId(port)}\0${folder}`)).slice(0, 16)}`;
  const read = async () => /generation = (\d+)/.exec((await port.readFile(file).catch(() => "")) ?? "")?.[1];
  const digest = birth ? await sha256(birth) : undefined;
  // A `.git` that is copied in afresh lacks the file. A read-only one never has it, and its reflog's start may expire.
  const hasExpired = birth !== undefined && !/^0+ /.test(birth);
  const isLast = (digest && digest === record?.birth) || (record?.isReadOnly && hasExpired);
  const next = isLast ? last : last + 1;
  let found = await read();
  if (!found) {
    // The Port writes no file outside the store.
    const args = ["-C", folder, "config", "--file", file, "pcgen.generation", `${next}`];
    await port.run("git", args, gitTimeoutMs).catch(() => {});
    found = await read();
  }
  const number = found ? Number(found) : next;
  // With neither a file nor a reflog it could not be known again, so it stays the next, like a plain folder.
  const isNews = number === recorded ? digest && digest !== record?.birth : number > (recorded ?? -1);
  if (isNews && (found || digest)) await writeRecord(port, key, { last: number, birth: digest, isReadOnly: !found });
  return { number, file };
}
