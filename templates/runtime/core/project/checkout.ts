// What this machine remembers of each checkout: the ids that it has had, and what its user was told.

import { Failure } from "../base/failure.ts";
import { stringAt } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { keysOf, readRecord, stringsAt, writeRecord } from "../base/records.ts";
import { sha256 } from "../base/text.ts";

const maxKept = 8;

const keyOf = async (root: string) => `checkout-${await sha256(root)}` as const;

/** A random text that this state folder alone has. Of two that are made at once, the earlier counts. */
export async function machineId(port: Port): Promise<string> {
  const find = async () => (await port.store.keys("machine-").catch(() => []))[0];
  const make = async () => (await writeRecord(port, `machine-${Date.now()}-${crypto.randomUUID()}`, {})) && find();
  const id = (await find()) ?? (await make());
  if (!id) throw new Failure("no_project", undefined, "it has no remote, and pcgen's state folder cannot be written");
  return id;
}

/** The first line of a checkout's reflog, which has a time and moves with it. */
export async function birthOf(port: Port, gitFolder: string): Promise<string | undefined> {
  return (await port.readFile(`${gitFolder}/logs/HEAD`).catch(() => ""))?.split("\n", 1)[0];
}

/** The ids that a checkout had before it was moved here. */
async function idsBeforeMove(port: Port, root: string, gitFolder: string): Promise<string[]> {
  const birth = await birthOf(port, gitFolder);
  if (!birth) return [];
  const key = `clone-${await sha256(birth)}` as const;
  const from = stringAt(await readRecord(port, key), "root");
  if (from === root) return [];
  await writeRecord(port, key, { root });
  const isGone = from && (await port.readFile(`${from}/.git`).catch(() => "")) === undefined;
  return isGone ? stringsAt(await readRecord(port, await keyOf(from)), "ids") : [];
}

/** Whether the folder has had a checkout with commits, and none whose reflog began as this one's does. */
export async function hadOtherBirth(port: Port, root: string, birth: string | undefined): Promise<boolean> {
  if (!(await readRecord(port, await keyOf(root)))) return false;
  const keys = await keysOf(port, "clone-");
  if (birth && keys.includes(`clone-${await sha256(birth)}`)) return false;
  const records = await Promise.all(keys.map((key) => readRecord(port, key)));
  return records.some((record) => stringAt(record, "root") === root);
}

/** Notes the checkout's id, and gives those that it had before, the newest first. */
export async function earlierIds(port: Port, id: string, root: string, gitFolder?: string): Promise<string[]> {
  const key = await keyOf(root);
  const isMain = gitFolder?.slice(0, -"/.git".length) === root;
  const [record, moved] = await Promise.all([
    readRecord(port, key),
    isMain ? idsBeforeMove(port, root, gitFolder) : [],
  ]);
  const known = stringsAt(record, "ids");
  const ids = [...new Set([id, ...moved, ...known])].slice(0, maxKept);
  if (ids.join() !== known.join()) await writeRecord(port, key, { ...record, ids });
  return ids.slice(1);
}

/** Whether the checkout's user has yet to be told this. From now on they count as told. */
export async function isNews(port: Port, root: string, message: string): Promise<boolean> {
  const [key, digest] = [await keyOf(root), (await sha256(message)).slice(0, 16)];
  const record = await readRecord(port, key);
  const told = stringsAt(record, "told");
  if (told.includes(digest)) return false;
  await writeRecord(port, key, { ...record, told: [digest, ...told].slice(0, maxKept) });
  return true;
}
