// Where work is done: on which branch, and in which worktree.

import { machineId } from "../project/checkout.ts";
import type { Connection } from "../server/connection.ts";
import { markOf } from "./label.ts";

export const detached = "a detached head";

export interface Place {
  /** Empty outside Git, and when Git fails. */
  readonly branch: string;
  readonly mark: string;
  readonly checkout: string;
}

export async function currentBranch(connection: Connection): Promise<string> {
  const args = ["-C", connection.directory, "symbolic-ref", "--quiet", "HEAD"];
  const ran =
    (await connection.project()).gitFolder && (await connection.port.run("git", args, 2000).catch(() => undefined));
  if (ran && ran.status === 1) return detached;
  return ran && ran.status === 0 ? connection.secrets.redact(ran.output.trim().replace(/^refs\/heads\//, "")) : "";
}

export async function placeOf(connection: Connection): Promise<Place> {
  const [branch, { root }, machine] = await Promise.all([
    currentBranch(connection),
    connection.project(),
    machineId(connection.port).catch(() => ""),
  ]);
  return { branch, mark: await markOf(branch), checkout: await markOf(`${machine} ${root}`) };
}
