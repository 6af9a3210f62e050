// What the tools for Handoffs and notes do beyond their own request.

import { Failure } from "../base/failure.ts";
import { isArray, isObject, member, numberAt } from "../base/json.ts";
import type { Json, JsonObject } from "../base/plan.ts";
import { erasedText } from "../entries/entry.ts";
import {
  branchLine,
  branchMark,
  currentBranch,
  handoffFor,
  handoffSourceId,
  latestHandoff,
  newestOfEach,
  revisionsUpTo,
} from "../handoff/handoffs.ts";
import { maxNotes, notesAfter, notesAround, readNotes } from "../handoff/notes.ts";
import type { Reply } from "../server/client.ts";
import { lookUp, numberIn } from "../server/lookup.ts";
import { handoffPreviewOf } from "./preview.ts";
import type { Permitted, Role } from "./role.ts";

const maxCommits = 5;
const maxOthers = 8;
const maxNotesGiven = 20;

/** The Server refuses white space at either end of these texts, and does not say which. */
function trimmed(value: Json): Json {
  if (typeof value === "string") return value.trim();
  if (isArray(value)) return value.map(trimmed);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, trimmed(part)])) : value;
}

export const handsOff: Role = {
  async prepare(connection, given) {
    const [args, branch] = [trimmed(given) as JsonObject, await currentBranch(connection)];
    return branch && typeof args.state === "string" && args.state
      ? { ...args, state: `${args.state}\n${branchLine(branch)}` }
      : args;
  },
  preview: handoffPreviewOf,
  async run({ connection, access, digest, request }) {
    const [{ commitHandoff }, branch] = [connection.plan.lookups, await currentBranch(connection)];
    if (!commitHandoff) throw new Failure("unknown_route");
    for (let tries = 1; ; tries++) {
      const handoff = member((await request({ digest: await handoffSourceId(branch, digest) })).data, "handoff");
      if (!isObject(handoff)) throw new Failure("invalid_reply");
      try {
        const revision = numberIn(await lookUp(access, commitHandoff, { handoff }), commitHandoff, "revision") ?? null;
        return { data: { saved: true, revision, branch }, etag: undefined };
      } catch (error) {
        // Another commit has landed since this one was prepared.
        if (!Failure.from(error).isConflict || tries === maxCommits) throw error;
      }
    }
  },
};

async function historyOf({ connection, access }: Permitted) {
  const [latest, branch] = await Promise.all([
    latestHandoff(access, connection.plan.lookups.handoff),
    currentBranch(connection),
  ]);
  return { latest, branch, mark: await branchMark(branch), revisions: await revisionsUpTo(connection, access, latest) };
}

export const notes: Role = {
  prepare: async (_, args) => trimmed(args) as JsonObject,
  faults: (args) =>
    Object.entries(args).flatMap(([name, list]) =>
      (isArray(list) ? list : []).flatMap((claim, at) =>
        member(claim, "basis") === "verified" && !(member(claim, "evidence") as Json[] | undefined)?.length
          ? `${name}[${at}].basis can be verified only with evidence, and is otherwise declared`
          : [],
      ),
    ),
  async run(call) {
    const { mark, revisions } = await historyOf(call);
    const prefix = notesAfter(mark, revisions.find((one) => one.mark === mark)?.revision);
    // The Server takes the same note again under its id, and refuses another.
    for (let number = 1; number <= maxNotes; number++) {
      try {
        return await call.request({ digest: prefix + number });
      } catch (error) {
        if (!Failure.from(error).isConflict) throw error;
      }
    }
    return call.request();
  },
};

/** The reply for this branch in place of the latest, with its notes and a line on each other branch's Handoff. */
async function forThisBranch(call: Permitted, first: Reply): Promise<Reply> {
  const { connection, access, args } = call;
  const { latest, branch, mark, revisions } = await historyOf(call);
  const reference = member(first.data, "selected_revision");
  const referenceTo = (revision: number) => ({ ...(isObject(reference) && reference), revision });
  const asked = numberAt(reference, "revision");
  const chosen =
    latest && args.selection === "latest" ? (await handoffFor(branch, latest, async () => revisions)).revision : asked;
  const reply =
    chosen && chosen !== asked
      ? await call.request({ args: { selection: "exact", revision: referenceTo(chosen) } })
      : first;

  const given = revisions.find(({ revision }) => revision === chosen);
  const prefixes = new Set(given ? notesAround(given.mark, given.revision, revisions) : []);
  if (args.selection === "latest") prefixes.add(notesAfter(mark, revisions.find((one) => one.mark === mark)?.revision));
  const [found, others] = await Promise.all([
    Promise.all([...prefixes].map((prefix) => readNotes(connection, access, prefix))),
    Promise.all(
      newestOfEach(revisions)
        .filter((one) => one !== given)
        .slice(0, maxOthers)
        .map((one) => one.read()),
    ),
  ]);
  const extras = {
    notes: found.flat().slice(-maxNotesGiven),
    others: others.flatMap((one) =>
      one && one.objective !== erasedText
        ? { branch: one.branch, objective: one.objective, revision: referenceTo(one.revision) }
        : [],
    ),
  };
  const present = Object.entries(extras).filter(([, list]) => list.length > 0);
  return { ...reply, data: { ...(isObject(reply.data) && reply.data), ...Object.fromEntries(present) } };
}

export const continues: Role = {
  async run(call) {
    const reply = await call.request();
    const { data } = reply;
    if (call.args.selection === "prepared" || !isObject(data)) return reply;
    return forThisBranch(call, reply).catch((error) => {
      const incomplete = `Notes and other branches' Handoffs could not be read (${Failure.from(error).message}).`;
      return { ...reply, data: { ...data, incomplete } };
    });
  },
};
