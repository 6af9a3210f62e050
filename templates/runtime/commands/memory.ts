// The commands of `pcgen memory` that read and change entries.

import { Failure } from "../core/base/failure.ts";
import { Problem } from "../core/base/problem.ts";
import type { Content } from "../core/entries/content.ts";
import { mustBeSound } from "../core/entries/entries.ts";
import { isOwnMemory, lengthAdvice } from "../core/entries/entry.ts";
import { addKnownIds } from "../core/entries/ids.ts";
import type { SavedEntry } from "../core/entries/saved.ts";
import { findEntries } from "../core/recall/recall.ts";
import type { Connection } from "../core/server/connection.ts";
import { openEntries, openScope } from "./open-scope.ts";
import { Unfinished } from "./problem.ts";
import { badSettings } from "./project.ts";

export interface Draft extends Content {
  readonly pinned?: boolean;
}

function shown({ secrets }: Connection, { id, kind, text, isForgotten }: Omit<SavedEntry, "address">) {
  return { id, kind, text: secrets.hideToken(text), state: isForgotten ? "forgotten" : "active" };
}

function mustBeInForce({ id, isForgotten }: SavedEntry): void {
  if (isForgotten) throw new Problem(`${id} is forgotten`, `Run 'pcgen memory restore ${id}' first.`, true);
}

/** Rethrows the failure of a save, and names the text's length where that may be the cause. */
function notSaved(error: unknown, text: string): never {
  const advice = error instanceof Failure && lengthAdvice(error, text);
  if (!advice) throw error;
  throw new Problem(`the entry was not saved: ${advice}`, "Shorten it, or save it as several entries.");
}

/** Every entry, the newest first. */
export async function list(connection: Connection) {
  const entries = await openEntries(connection);
  const [all, dates, pins] = await Promise.all([entries.all(), entries.dates(), entries.pins()]);
  return all
    .toReversed()
    .map((entry) => ({ ...shown(connection, entry), pinned: pins.has(entry.id), saved_at: dates.get(entry.id) }))
    .sort(({ saved_at: a = "" }, { saved_at: b = "" }) => (a === b ? 0 : a < b ? 1 : -1));
}

export async function show(connection: Connection, id: string) {
  const entries = await openEntries(connection);
  const entry = await entries.one(id);
  const savedAt = entry.savedAt ?? (await entries.dates()).get(entry.id);
  return { ...shown(connection, entry), pinned: await entries.isPinned(entry), saved_at: savedAt };
}

export async function search(connection: Connection, query: string) {
  const [scope, { maxBytes }] = [await openScope(connection), connection.settings];
  if (maxBytes === undefined) throw badSettings(connection);
  const found = (scope.access ? await findEntries(connection, scope.access, query, maxBytes) : [])
    .filter(isOwnMemory)
    .map(({ id = "", kind, text, original = text }) =>
      shown(connection, { id, kind, text: original, isForgotten: false }),
    );
  await addKnownIds(
    scope,
    found.map(({ id }) => id),
  );
  return found;
}

export async function add(connection: Connection, draft: Draft) {
  // Before a Scope is made for it.
  mustBeSound(connection, draft);
  const entries = await openEntries(connection, true);
  entries.requests.lookup(draft.pinned ? "setTags" : "add");
  const saved = await entries.save(draft).catch((error) => notSaved(error, draft.text));
  const entry = "hit" in saved ? await entries.one(saved.entry.id) : saved.entry;
  if (draft.pinned) await entries.setPinned(entry, true);
  return { ...shown(connection, entry), pinned: draft.pinned, changed: "reply" in saved };
}

/** `was` is the text that the person started from. When the entry has another by now, that is given back. */
export async function edit(
  connection: Connection,
  { id, was, kind, text }: Partial<Content> & { id: string; was?: string },
) {
  const entries = await openEntries(connection);
  const entry = await entries.one(id);
  mustBeInForce(entry);
  const content = { kind: kind?.trim() || entry.kind, text: (text ?? entry.text).trim() };
  if (was !== undefined && was !== shown(connection, entry).text)
    return { ...shown(connection, entry), conflict: true };
  if (content.kind === entry.kind && content.text === entry.text) return shown(connection, entry);
  try {
    await entries.revise(content, entry.address);
    return { ...shown(connection, { ...entry, ...content }), changed: true };
  } catch (error) {
    if (!Failure.from(error).isConflict) notSaved(error, content.text);
    return { ...shown(connection, await entries.one(entry.id)), conflict: true };
  }
}

/** No entry is changed until every id is known to name one. */
export async function change(
  connection: Connection,
  { action, ids }: { action: "forget" | "restore" | "pin" | "unpin"; ids: string[] },
) {
  const entries = await openEntries(connection);
  const isPinning = action === "pin" || action === "unpin";
  const [pinned, isForgotten] = [action === "pin", action === "forget"];
  entries.requests.lookup(isPinning ? "setTags" : action);
  const named = await entries.named(ids);
  if (pinned) named.forEach(mustBeInForce);
  const done = [];
  try {
    for (const first of named) {
      // An older Server's citations all change with each write.
      const entry: SavedEntry = done.length > 0 && first.address.citation ? await entries.one(first.id) : first;
      done.push(
        isPinning
          ? { ...shown(connection, entry), pinned, changed: await entries.setPinned(entry, pinned) }
          : {
              ...shown(connection, { ...entry, isForgotten }),
              changed: await entries.setForgotten(entry, isForgotten),
            },
      );
    }
  } catch (error) {
    throw new Unfinished(done, error);
  }
  return done;
}
