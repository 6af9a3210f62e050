// A Scope has one Handoff, and each commit is its next revision. So that one branch's does not bury another's, each
// names its branch: in its last statement for people, and as a digest in its Source's id, which one list request shows.

import { Failure } from "../base/failure.ts";
import { stringAt } from "../base/json.ts";
import type { Json, Lookup } from "../base/plan.ts";
import { sha256 } from "../base/text.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { itemsIn, listIn, lookUp, numberIn, stringIn } from "../server/lookup.ts";

/** How far back to look on a Server that cannot list revisions, where each takes a request. */
const maxReadSingly = 10;
const branchPrefix = "Branch: ";
const detached = "a detached head";

export interface Handoff {
  readonly revision: number;
  /** Empty when it names none. */
  readonly branch: string;
  readonly objective: string;
  readonly facts: readonly string[];
  readonly nextStep?: string | undefined;
  readonly status?: string | undefined;
  readonly savedAt?: string | undefined;
}

/** A revision whose content may not have been read yet. */
export interface Revision {
  readonly revision: number;
  readonly mark: string;
  read(): Promise<Handoff | undefined>;
}

export const branchMark = async (branch: string) => (await sha256(branch)).slice(0, 12);
export const branchLine = (branch: string) => branchPrefix + branch;
export const handoffSourceId = async (branch: string, digest: string) =>
  `handoff-${await branchMark(branch)}-${digest}`;

/** Empty outside Git, and when Git fails. */
export async function currentBranch(connection: Connection): Promise<string> {
  const args = ["-C", connection.directory, "symbolic-ref", "--quiet", "--short", "HEAD"];
  const ran =
    (await connection.project()).gitFolder && (await connection.port.run("git", args, 2000).catch(() => undefined));
  if (ran && ran.status === 1) return detached;
  return ran && ran.status === 0 ? connection.secrets.redact(ran.output.trim()) : "";
}

function handoffIn(
  reply: Json,
  lookup: Lookup,
  revision = numberIn(reply, lookup, "revision") ?? 0,
): Handoff | undefined {
  const [objective, nextStep, status, savedAt] = (["text", "nextStep", "state", "savedAt"] as const).map((name) =>
    stringIn(reply, lookup, name),
  );
  const facts = listIn(reply, lookup, "claims").flatMap((claim) => stringAt(claim, "text") ?? []);
  const branch = facts.at(-1)?.startsWith(branchPrefix) ? facts.pop()?.slice(branchPrefix.length) : "";
  return objective ? { revision, branch: branch ?? "", objective, facts, nextStep, status, savedAt } : undefined;
}

function unlessMissing(error: unknown): null {
  if (!Failure.from(error).isMissingArtifact) throw error;
  return null;
}

export async function latestHandoff(access: Access, lookup: Lookup | undefined): Promise<Handoff | undefined> {
  return lookup && handoffIn(await lookUp(access, lookup).catch(unlessMissing), lookup);
}

/** The revisions from the latest one back, within a bound. */
export async function revisionsUpTo(
  { plan }: Connection,
  access: Access,
  latest: Handoff | undefined,
): Promise<Revision[]> {
  if (!latest) return [];
  const { handoffs, handoffAt } = plan.lookups;
  const read = async (revision: number) =>
    revision === latest.revision
      ? latest
      : handoffAt && handoffIn(await lookUp(access, handoffAt, { revision }), handoffAt, revision);
  const listed =
    handoffs &&
    (await lookUp(access, handoffs).catch((error) =>
      Failure.from(error).isUnsupported ? undefined : Promise.reject(error),
    ));
  if (handoffs && listed) {
    const unnamed = await branchMark("");
    return itemsIn(listed, handoffs).map((item) => {
      const revision = numberIn(item, handoffs, "revision") ?? 0;
      const mark = /"handoff-([\da-f]{12})-/.exec(JSON.stringify(listIn(item, handoffs, "sources")))?.[1];
      return { revision, mark: mark ?? unnamed, read: () => read(revision) };
    });
  }
  const numbers = Array.from(
    { length: Math.max(1, Math.min(latest.revision, maxReadSingly)) },
    (_, back) => latest.revision - back,
  );
  const all = (await Promise.all(numbers.map(read))).filter((handoff) => handoff !== undefined);
  return Promise.all(
    all.map(async (one) => ({ revision: one.revision, mark: await branchMark(one.branch), read: async () => one })),
  );
}

/** The branch's newest, or else the latest. One that names no branch may be any branch's, so it is not passed over. */
export async function handoffFor(
  branch: string,
  latest: Handoff,
  revisions: () => Promise<readonly Revision[]>,
): Promise<Handoff> {
  if (!branch || branch === detached || !latest.branch || latest.branch === branch) return latest;
  const mark = await branchMark(branch);
  return (await (await revisions()).find((one) => one.mark === mark)?.read()) ?? latest;
}

/** The newest revision of each branch. */
export function newestOfEach(revisions: readonly Revision[]): Revision[] {
  return revisions.filter(({ mark }, at) => revisions.findIndex((one) => one.mark === mark) === at);
}
