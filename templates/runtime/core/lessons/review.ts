// What a person decides about a lesson. It leaves the shelf last, so after a kill the same decision finishes the work.

import { Problem } from "../base/problem.ts";
import { invisibleText, oneLine } from "../base/text.ts";
import { faultOf } from "../entries/content.ts";
import type { Entries } from "../entries/entries.ts";
import { wordsOf } from "../entries/entry.ts";
import { replace, succeed } from "../entries/replace.ts";
import type { SavedEntry } from "../entries/saved.ts";
import type { Connection } from "../server/connection.ts";
import type { ScopeRequests } from "../server/scope-requests.ts";
import { pendingCandidates } from "./candidates.ts";
import { type Lesson, type Lessons, lessonsOf } from "./lessons.ts";

/** How many wait for `pcgen review`. Candidates are counted only where `scope` is given, and its Server tells. */
export async function countWaiting(connection: Connection, scope?: ScopeRequests) {
  const lessons = await (await lessonsOf(connection)).waiting();
  const candidates = await (scope && pendingCandidates(scope).catch(() => undefined));
  return { lessons: lessons.length, candidates: candidates?.length };
}

/** Throws for a text that may be neither an entry nor a preference. */
export function mustBeFit({ secrets }: Connection, { kind, text, when }: Pick<Lesson, "kind" | "text" | "when">) {
  const fault = invisibleText.test(`${text}\n${when}`)
    ? "it holds invisible characters, which nobody can approve"
    : faultOf(secrets, { kind, text, when });
  if (fault) throw new Problem(`the lesson was not saved, as ${fault}`, "Edit it, or drop it.", true);
}

/** Saves the lesson as an entry, in place of `old` if that is given. Tells whether an entry had its text already. */
export async function saveAsEntry(entries: Entries, { kind, text, when }: Lesson, old: SavedEntry | undefined) {
  const content = { kind, text, when, source: "lesson" } as const;
  // Unlike a plain save, this fails with the search, as the lesson can wait. Any paths will do: a replacement inherits them.
  const same = (await entries.near(content)).find((hit) => wordsOf(hit.text) === wordsOf(text));
  const wasThere = same !== undefined;
  if (!old) return { wasThere, entry: same ?? (await entries.save(content, { mayRepeat: true })).entry };
  entries.requests.lookup("forget");
  const { entry, failure } = same
    ? await succeed(entries, [old], await entries.one(same.id), { source: "lesson" })
    : await replace(entries, [old], content);
  if (failure) throw failure;
  return { wasThere, entry };
}

/** An edit is saved to the lesson before it is kept, so that a kill cannot leave both wordings. */
export function reworded(connection: Connection, lesson: Lesson, typed: Pick<Lesson, "text" | "when">): Lesson {
  const edited = { ...lesson, text: oneLine(typed.text, Infinity), when: oneLine(typed.when, Infinity) };
  mustBeFit(connection, edited);
  return edited;
}

/** Takes a drop back. False when the lesson is no longer among the dropped, as after an erase. */
export function undrop(lessons: Lessons, lesson: Lesson): Promise<boolean> {
  return lessons.change((shelf) => {
    if (!shelf.dropped.some(({ id }) => id === lesson.id)) return false;
    shelf.waiting.push(lesson);
    shelf.dropped = shelf.dropped.filter(({ id }) => id !== lesson.id);
    return true;
  });
}
