// Reading and saving Handoffs. A Scope has one, and each commit is its next revision. So each revision names its branch
// in its last statement, for people, and has a label that tells the tasks apart.

import { Failure } from "../base/failure.ts";
import { isObject, member, stringAt } from "../base/json.ts";
import type { Json, Lookup } from "../base/plan.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { itemsIn, listIn, lookUp, numberIn, stringIn } from "../server/lookup.ts";
import { type Label, labelIn } from "./label.ts";

/** How far back to look on a Server that cannot list revisions, where each takes a request. */
const maxReadSingly = 10;
/** Of a hundred revisions each. */
const pagesInATurn = 3;
const maxCommits = 5;
const branchPrefix = "Branch: ";

export interface Handoff {
  readonly revision: number;
  /** Empty when it names none. */
  readonly branch: string;
  readonly objective: string;
  readonly facts: readonly string[];
  readonly nextStep?: string | undefined;
  readonly status?: string | undefined;
  readonly savedAt?: string | undefined;
  readonly label: Label;
}

/** A revision whose content may not have been read yet. */
export interface Revision extends Label {
  readonly revision: number;
  readonly savedAt?: string | undefined;
  /** It asks only once. */
  read(): Promise<Handoff | undefined>;
}

export const branchLine = (branch: string) => branchPrefix + branch;

/** A Handoff's statements, with the one that names its branch taken out. */
export function factsIn(claims: readonly Json[]) {
  const facts = claims.flatMap((claim) => stringAt(claim, "text") ?? []);
  const branch = facts.at(-1)?.startsWith(branchPrefix) ? facts.pop()?.slice(branchPrefix.length) : "";
  return { facts, branch: branch ?? "" };
}

async function handoffIn(
  reply: Json,
  lookup: Lookup,
  revision = numberIn(reply, lookup, "revision") ?? 0,
): Promise<Handoff | undefined> {
  const [objective, nextStep, status, savedAt] = (["text", "nextStep", "state", "savedAt"] as const).map((name) =>
    stringIn(reply, lookup, name),
  );
  const claims = listIn(reply, lookup, "claims");
  const label = await labelIn(member(claims.at(-1), "citations") ?? null);
  return objective ? { revision, ...factsIn(claims), objective, nextStep, status, savedAt, label } : undefined;
}

function unlessMissing(error: unknown): null {
  if (!Failure.from(error).isMissingArtifact) throw error;
  return null;
}

/** Undefined when the Server cannot give revisions, or no longer has this one. */
export async function handoffAt({ plan }: Connection, access: Access, revision: number): Promise<Handoff | undefined> {
  const lookup = plan.lookups.handoffAt;
  return lookup && handoffIn(await lookUp(access, lookup, { revision }).catch(unlessMissing), lookup, revision);
}

/** Undefined when the Server cannot list them. */
async function listed(access: Access, lookup: Lookup, maxPages: number): Promise<Json[] | undefined> {
  const items: Json[] = [];
  const takesCursor = lookup.fields.some(({ arg }) => arg === "cursor");
  for (let [pages, cursor] = [1, ""]; ; pages++) {
    const page = await lookUp(access, lookup, cursor ? { cursor } : {}).catch((error) =>
      Failure.from(error).isUnsupported ? undefined : Promise.reject(error),
    );
    if (!page) return undefined;
    items.push(...itemsIn(page, lookup));
    cursor = stringIn(page, lookup, "more") ?? "";
    if (!cursor || !takesCursor || pages === maxPages) return items;
  }
}

const revisionOf = (handoff: Handoff): Revision => ({
  ...handoff.label,
  revision: handoff.revision,
  savedAt: handoff.savedAt,
  read: async () => handoff,
});

/** The revisions from the latest one back, within a bound. */
export async function listRevisions(
  connection: Connection,
  access: Access,
  maxPages = pagesInATurn,
): Promise<Revision[]> {
  const { handoff, handoffs } = connection.plan.lookups;
  const latest = handoff && (await handoffIn(await lookUp(access, handoff).catch(unlessMissing), handoff));
  if (!latest) return [];
  if (latest.revision <= 1 || !connection.plan.lookups.handoffAt) return [revisionOf(latest)];
  const asked = new Map<number, Promise<Handoff | undefined>>([[latest.revision, Promise.resolve(latest)]]);
  const read = (revision: number) => {
    const reading = asked.get(revision) ?? handoffAt(connection, access, revision);
    asked.set(revision, reading);
    return reading;
  };
  const items = handoffs && (await listed(access, handoffs, maxPages));
  if (handoffs && items) {
    const revisions = items.map(async (item) => {
      const [revision, savedAt] = [numberIn(item, handoffs, "revision") ?? 0, stringIn(item, handoffs, "savedAt")];
      return { ...(await labelIn(listIn(item, handoffs, "sources"))), revision, savedAt, read: () => read(revision) };
    });
    return Promise.all(revisions);
  }
  const numbers = Array.from({ length: Math.min(latest.revision, maxReadSingly) }, (_, back) => latest.revision - back);
  return (await Promise.all(numbers.map(read))).flatMap((one) => (one ? revisionOf(one) : []));
}

/** Has the Server prepare a Handoff, commits that, and gives its revision. */
export async function commitHandoff({ plan }: Connection, access: Access, prepare: () => Promise<Json>) {
  const lookup = plan.lookups.commitHandoff;
  if (!lookup) throw new Failure("unknown_route");
  for (let tries = 1; ; tries++) {
    const handoff = member(await prepare(), "handoff");
    if (!isObject(handoff)) throw new Failure("invalid_reply");
    try {
      return numberIn(await lookUp(access, lookup, { handoff }), lookup, "revision");
    } catch (error) {
      // Another commit has landed since this one was prepared.
      if (!Failure.from(error).isConflict || tries === maxCommits) throw error;
    }
  }
}
