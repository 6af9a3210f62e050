// Which Handoffs a conversation has written or continued. The labels tell the first. A read leaves no trace on the
// Server, so the second is noted in the store, where it outlasts the host's process.

import { isArray, member } from "../base/json.ts";
import { pruneRecords, readRecord, writeRecord } from "../base/records.ts";
import { wordsOf } from "../entries/entry.ts";
import type { Connection } from "../server/connection.ts";
import { isTrunkName } from "./clone.ts";
import type { Handoff, Revision } from "./handoffs.ts";
import { markOf } from "./label.ts";
import { detached, type Place } from "./place.ts";

const maxConversations = 500;
const maxHeld = 5;

type Read = {
  readonly revision: number;
  /** The Scope's latest revision at the time. */
  readonly latest: number;
  /** The branch that the conversation was on. */
  readonly mark: string;
};

export interface Held {
  readonly one: Revision;
  readonly wasReadOnItsBranch?: boolean;
  /** Another conversation with the same session may have written it. */
  readonly isDoubtful?: boolean | undefined;
}

const keyOf = async (connection: Connection, session: string) =>
  `continued-${await markOf(session)}-${await markOf(await connection.scopeName())}` as const;

async function readsOf(connection: Connection, session: string): Promise<readonly Read[]> {
  const reads = member(await readRecord(connection.port, await keyOf(connection, session)), "reads");
  return isArray(reads) ? (reads as readonly Read[]) : [];
}

export async function noteContinued(connection: Connection, session: string, read: Read): Promise<void> {
  const { port } = connection;
  const earlier = (await readsOf(connection, session)).filter(({ revision }) => revision !== read.revision);
  await writeRecord(port, await keyOf(connection, session), {
    reads: [read, ...earlier].slice(0, maxHeld),
    at: Date.now(),
  });
  await pruneRecords(port, "continued-", maxConversations).catch(() => {});
}

/** The one that it dealt with last comes first. */
export async function heldBy(connection: Connection, session: string, revisions: readonly Revision[]): Promise<Held[]> {
  const [conversation, reads] = await Promise.all([markOf(session), readsOf(connection, session)]);
  const written = revisions
    .filter((one) => one.conversation === conversation)
    .map((one) => ({ one, at: one.revision, isDoubtful: connection.host.sharesSession }));
  const continued = reads.flatMap(({ revision, latest, mark }) => {
    const one = revisions.find((other) => other.revision === revision);
    return one ? { one, at: latest + 0.5, wasReadOnItsBranch: mark === one.mark } : [];
  });
  // One that it has replaced itself lives on in the successor.
  const isCarriedOn = ({ one }: Held) => written.some((later) => later.one.replaces === one.revision);
  const held = [...continued, ...written].filter((each) => !isCarriedOn(each));
  return held.sort((a, b) => b.at - a.at).slice(0, maxHeld);
}

/**
 * The held Handoff that a new one replaces. A conversation may only have looked at another branch's, or have changed
 * branches for another task. So that one stays open unless the objective is the same, or the work has just left the trunk.
 */
export async function predecessorOf(held: readonly Held[], place: Place, objective: string) {
  const read = await Promise.all(held.map(async (each) => ({ ...each, handoff: await each.one.read() })));
  const isSame = (handoff: Handoff) => wordsOf(handoff.objective).toLowerCase() === wordsOf(objective).toLowerCase();
  const isHere = ({ branch, label }: Handoff) =>
    branch === detached && label.checkout ? label.checkout === place.checkout : !branch || branch === place.branch;
  const chosen =
    read.find(({ handoff }) => handoff && isSame(handoff)) ??
    read.find(({ handoff, isDoubtful }) => handoff && !isDoubtful && isHere(handoff)) ??
    read.find(({ handoff, wasReadOnItsBranch }) => handoff && wasReadOnItsBranch && isTrunkName(handoff.branch));
  return chosen?.handoff;
}
