// What the tools for Handoffs and notes do beyond their own request.

import { Failure } from "../base/failure.ts";
import { isArray, isObject, member, numberAt } from "../base/json.ts";
import type { Json, JsonObject } from "../base/plan.ts";
import { oneLine } from "../base/text.ts";
import { filled, givenOf } from "../handoff/given.ts";
import { branchLine, commitHandoff, type Handoff, listRevisions, type Revision } from "../handoff/handoffs.ts";
import { heldBy, noteContinued, predecessorOf } from "../handoff/held.ts";
import { markOf, sourceIdOf } from "../handoff/label.ts";
import { sightBranch } from "../handoff/merged.ts";
import { maxNotes, notesAround, notesFor, readNotes } from "../handoff/notes.ts";
import { currentBranch, placeOf } from "../handoff/place.ts";
import { endingsOf, readOpen, type Tasks, tasksOf } from "../handoff/tasks.ts";
import { noteHandoff } from "../history/handoffs.ts";
import type { Reply } from "../server/client.ts";
import { handoffPreviewOf } from "./preview.ts";
import type { Permitted, Role } from "./role.ts";

const maxOthers = 8;
const maxNotesGiven = 20;

/** The Server refuses white space at either end of these texts, and does not say which. */
function trimmed(value: Json): Json {
  if (typeof value === "string") return value.trim();
  if (isArray(value)) return value.map(trimmed);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, trimmed(part)])) : value;
}

const headingOf = ({ revision, branch, objective }: Handoff) =>
  filled({ revision, branch, objective: oneLine(objective, 160) });

async function historyOf({ connection, access, session }: Permitted) {
  const revisions = await listRevisions(connection, access);
  return { revisions, held: await heldBy(connection, session, revisions) };
}

export const handsOff: Role = {
  async prepare(connection, given) {
    const [args, branch] = [trimmed(given) as JsonObject, await currentBranch(connection)];
    return branch && typeof args.state === "string" && args.state
      ? { ...args, state: `${args.state}\n${branchLine(branch)}` }
      : args;
  },
  preview: handoffPreviewOf,
  async run(call) {
    const { connection, access, session, args, digest, request } = call;
    const [place, { revisions, held }] = await Promise.all([placeOf(connection), historyOf(call)]);
    const [replaced, sighting] = await Promise.all([
      predecessorOf(held, place, String(args.objective)),
      sightBranch(connection, place.branch).catch(() => undefined),
    ]);
    const endings = endingsOf(revisions);
    const isLeftOpen = (one: Revision) => !endings.has(one.revision) && one.revision !== replaced?.revision;
    const near = revisions.filter((one) => one.mark === place.mark || held.some((each) => each.one === one));
    const { open } = await readOpen(near.filter(isLeftOpen), 3);
    const label = {
      ...place,
      purpose: args.status === "complete" ? "finish" : "work",
      replaces: replaced?.revision,
      conversation: await markOf(session),
      commit: sighting?.commit,
    } as const;
    const prepare = async () => (await request({ digest: sourceIdOf(label, digest) })).data;
    const revision = await commitHandoff(connection, access, prepare);
    if (revision) await Promise.all([sighting?.note(revision), noteHandoff(connection, session, revision)]);
    const data = {
      saved: true,
      revision,
      branch: place.branch,
      replaces: replaced?.revision,
      still_open: open.map(headingOf),
    };
    return { data: filled(data), etag: undefined };
  },
};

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
    const [{ mark }, { revisions, held }] = await Promise.all([placeOf(call.connection), historyOf(call)]);
    const endings = endingsOf(revisions);
    const atWork = held.map(({ one }) => one).filter(({ revision }) => !endings.has(revision));
    const prefix = notesFor(mark, [...atWork, ...revisions]);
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

/** What "latest" means here: the conversation's own task, or else the first that the briefing offers. */
async function latestOf({ own, others }: Tasks, held: readonly Revision[]): Promise<number | undefined> {
  for (const some of [new Set([...held.filter((one) => own.includes(one)), ...own]), others]) {
    const [first] = (await readOpen([...some], 1)).open;
    if (first) return first.revision;
  }
  return undefined;
}

const compact = (reply: Reply) => ({ ...reply, data: isObject(reply.data) ? givenOf(reply.data) : reply.data });
const withMembers = (reply: Reply, more: Parameters<typeof filled>[0]) => ({
  ...reply,
  data: { ...(isObject(reply.data) && reply.data), ...filled(more) },
});
const incompleteBy = (error: unknown) => ({
  incomplete: `Notes and other Handoffs could not be read (${Failure.from(error).message}).`,
});

/** The notes of the given Handoff, what has become of it, and a line on each other open one. */
async function extrasOf(call: Permitted, revisions: readonly Revision[], tasks: Tasks, given: Revision | undefined) {
  const open = [...tasks.own, ...tasks.others].filter((one) => one !== given);
  const prefixes = new Set(given && notesAround(given, revisions));
  const newest = revisions.find(({ mark }) => mark === tasks.place.mark);
  if (call.args.selection === "latest" && !open.some((one) => one === newest))
    prefixes.add(notesFor(tasks.place.mark, revisions));
  const [found, others] = await Promise.all([
    Promise.all([...prefixes].map((prefix) => readNotes(call.connection, call.access, prefix))),
    readOpen(open, maxOthers),
  ]);
  const ending = given && endingsOf(revisions).get(given.revision);
  return {
    saved_at: given?.savedAt?.slice(0, 10),
    ended: given && tasks.merged.includes(given) ? "its branch is merged and gone" : ending?.state,
    replaced_by: ending?.by,
    notes: found.flat().slice(-maxNotesGiven),
    others: others.open.map(headingOf),
    more_others: others.rest && `${others.rest}, which \`pcgen memory handoffs --open\` lists`,
  };
}

export const continues: Role = {
  // A number says which one is meant, whatever the selection. Models also fill in a 0 that means none.
  prepare: async (_, { revision, ...args }) => (revision ? { ...args, selection: "exact", revision } : args),
  async run(call) {
    const { connection, session, args, request } = call;
    if (args.selection === "prepared") return compact(await request());
    const choose = async () => {
      const { revisions, held } = await historyOf(call);
      const tasks = await tasksOf(connection, revisions);
      const latest = () =>
        latestOf(
          tasks,
          held.map(({ one }) => one),
        );
      return { revisions, tasks, revision: args.selection === "latest" ? await latest() : numberAt(args, "revision") };
    };
    const choice = await choose().catch(Failure.from);
    if (choice instanceof Failure) return withMembers(compact(await request()), incompleteBy(choice));

    const { revisions, tasks, revision } = choice;
    const isNoneOpen = args.selection === "latest" && revision === undefined && revisions.length > 0;
    const reply = isNoneOpen
      ? { data: { status: "empty" }, etag: undefined }
      : compact(await request(revision ? { args: { selection: "exact", revision } } : {}));
    if (revision)
      await noteContinued(connection, session, {
        revision,
        latest: revisions[0]?.revision ?? 0,
        mark: tasks.place.mark,
      });
    const given = revisions.find((one) => one.revision === revision);
    return withMembers(reply, await extrasOf(call, revisions, tasks, given).catch(incompleteBy));
  },
};
