// `pcgen review`. A decision comes with the lesson as it was shown, and is not carried out if it now reads otherwise.

import { stateFolder } from "../core/base/state-folder.ts";
import type { SavedEntry } from "../core/entries/saved.ts";
import { type Candidate, decide, pendingCandidates } from "../core/lessons/candidates.ts";
import { type Lesson, lessonsOf, ranked } from "../core/lessons/lessons.ts";
import { countWaiting, mustBeFit, reworded, saveAsEntry, undrop } from "../core/lessons/review.ts";
import type { Connection } from "../core/server/connection.ts";
import { lock } from "../engine/port.ts";
import { openEntries, openScope } from "./open-scope.ts";
import { changePreferences } from "./preferences.ts";
import { Unfinished } from "./problem.ts";
import { shown } from "./shown.ts";

/** Go would read half a surrogate pair as another character. */
const readable = ({ secrets }: Connection, text: string) => secrets.hideToken(text).toWellFormed();

function shownLesson(connection: Connection, { id, text, kind, about, when, times, said, isOld, replaces }: Lesson) {
  return {
    id,
    text: readable(connection, text),
    kind,
    about,
    when: readable(connection, when),
    times,
    said: said.map(({ at, quote, host }) => ({ at: new Date(at), quote: readable(connection, quote), host })),
    from_history: isOld === true,
    replaces: replaces ? ({ id: replaces, state: "unknown" } as Replaced) : undefined,
  };
}

type Shown = ReturnType<typeof shownLesson>;

/** "unknown" while the Server has not told. */
interface Replaced {
  readonly id: string;
  readonly state: "active" | "gone" | "unknown";
  readonly text?: string;
  readonly paths?: readonly string[] | undefined;
}

function shownOld(connection: Connection, id: string, old: SavedEntry | undefined): Replaced {
  return old
    ? { ...shown(connection, old), state: "active", text: readable(connection, old.text) }
    : { id, state: "gone" };
}

/** The lessons are given even when the Server fails. */
export async function toReview(connection: Connection) {
  const { waiting } = await (await lessonsOf(connection)).shelf();
  const lessons = ranked(waiting).map((lesson) => shownLesson(connection, lesson));
  try {
    const entries = await openEntries(connection);
    for (const lesson of lessons) {
      const id = lesson.replaces?.id;
      if (id) lesson.replaces = shownOld(connection, id, await entries.inForce(id));
    }
    return { lessons, candidates: await pendingCandidates(entries.requests) };
  } catch (error) {
    throw new Unfinished({ lessons, candidates: [] }, error);
  }
}

export async function countToReview(connection: Connection, asksServer: boolean) {
  return countWaiting(connection, asksServer ? await openScope(connection).catch(() => undefined) : undefined);
}

const stale = { outcome: "stale" } as const;

/** Undefined when it has gone or changed. Reviews take turns from here on, so that two cannot save one lesson twice. */
async function asShown(connection: Connection, seen: Shown) {
  await lock(`${await stateFolder(connection.port)}/review`);
  const lessons = await lessonsOf(connection);
  const lesson = (await lessons.shelf()).waiting.find(({ id }) => id === seen.id);
  const now = lesson && shownLesson(connection, lesson);
  const isSame = (["text", "when", "kind", "about"] as const).every((name) => now?.[name] === seen[name]);
  return { lessons, lesson: isSame && lesson?.replaces === seen.replaces?.id ? lesson : undefined };
}

/** With `isBeside`, the entry that it contradicts stays. */
export async function keepLesson(connection: Connection, { seen, isBeside }: { seen: Shown; isBeside: boolean }) {
  const { lessons, lesson } = await asShown(connection, seen);
  if (!lesson) return stale;
  // Before a Scope is made for it.
  mustBeFit(connection, lesson);
  const entries = await openEntries(connection, true);
  const old = lesson.replaces && !isBeside ? await entries.inForce(lesson.replaces) : undefined;
  const wordingOf = (one?: Replaced) => [one?.text, ...(one?.paths ?? [])].join("\n");
  if (old && wordingOf(shownOld(connection, old.id, old)) !== wordingOf(seen.replaces)) return stale;
  const { entry, wasThere } = await saveAsEntry(entries, lesson, old);
  await lessons.remove([lesson.id]);
  const replaced = old && old.id !== entry.id ? shown(connection, { ...old, isForgotten: true }) : undefined;
  return { outcome: wasThere ? "already_saved" : "kept", entry: shown(connection, entry), replaced };
}

export async function preferLesson(connection: Connection, seen: Shown) {
  const { lessons, lesson } = await asShown(connection, seen);
  if (!lesson) return stale;
  const { entries, excess } = await changePreferences(connection, { text: lesson.text });
  await lessons.remove([lesson.id]);
  return { outcome: "preference", entry: entries[0], excess };
}

export async function editLesson(connection: Connection, typed: { seen: Shown; text: string; when: string }) {
  const { lessons, lesson } = await asShown(connection, typed.seen);
  if (!lesson) return undefined;
  const { text, when } = reworded(connection, lesson, typed);
  return lessons.change(({ waiting }) => {
    const now = waiting.find(({ id }) => id === lesson.id);
    return now && { ...shownLesson(connection, Object.assign(now, { text, when })), replaces: typed.seen.replaces };
  });
}

/** `stored` is what `undropLesson` takes. */
export async function dropLesson(connection: Connection, seen: Shown) {
  const { lessons, lesson } = await asShown(connection, seen);
  if (!lesson) return stale;
  await lessons.drop([lesson.id]);
  return { outcome: "dropped", stored: lesson };
}

export const undropLesson = async (connection: Connection, stored: Lesson) =>
  undrop(await lessonsOf(connection), stored);

export async function decideCandidate(
  connection: Connection,
  { seen, isApproved }: { seen: Candidate; isApproved: boolean },
) {
  const isDone = await decide(await openScope(connection), isApproved ? "approve" : "reject", seen);
  return isDone ? { outcome: isApproved ? "approved" : "rejected" } : stale;
}
