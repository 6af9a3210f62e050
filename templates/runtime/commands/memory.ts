// The commands of `pcgen memory` that read and change entries.

import { Failure } from "../core/base/failure.ts";
import { Problem } from "../core/base/problem.ts";
import { type Content, changed, identityOf } from "../core/entries/content.ts";
import { type Entries, mustBeSound, type Saved } from "../core/entries/entries.ts";
import { isOwnMemory, lengthAdvice } from "../core/entries/entry.ts";
import { readPaths } from "../core/entries/given-paths.ts";
import { addKnownIds } from "../core/entries/ids.ts";
import { pathIn } from "../core/entries/places.ts";
import { type Replaced, replace, succeed } from "../core/entries/replace.ts";
import type { SavedEntry } from "../core/entries/saved.ts";
import { findEntries } from "../core/recall/find.ts";
import { neighboursOf } from "../core/recall/neighbours.ts";
import type { Connection } from "../core/server/connection.ts";
import { openEntries, openScope } from "./open-scope.ts";
import { Unfinished } from "./problem.ts";
import { badSettings } from "./project.ts";
import { shown } from "./shown.ts";

export interface Draft extends Content {
  readonly pinned?: boolean;
}

/** The paths that a person typed, as they are stored. `folder` is where they stand, unless that is the top. */
async function typedPaths(connection: Connection, typed: readonly string[] | undefined) {
  const project = await connection.project();
  const { paths, missing, outside } = await readPaths(connection.port, project, typed ?? [], project.directory);
  if (outside.length > 0)
    throw new Problem(
      `the entry was not saved, as ${JSON.stringify(outside[0])} lies outside this project`,
      `Give --path a file, folder or pattern in ${project.root}.`,
      true,
    );
  return { paths: typed && paths, missing, folder: pathIn(project, ".") };
}

function mustBeInForce({ id, isForgotten }: SavedEntry): void {
  if (isForgotten) throw new Problem(`${id} is forgotten`, `Run 'pcgen memory restore ${id}' first.`, true);
}

/** Whether the entry counts towards the briefing's ceiling. A change has worked by now, so a failure is passed over. */
const isRule = async (entries: Entries, entry: SavedEntry) =>
  entry.kind === "constraint" || (await entries.isPinned(entry).catch(() => false));

/** Rethrows the failure of a save, and names the text's length where that may be the cause. */
function notSaved(error: unknown, text: string): never {
  const advice = error instanceof Failure && lengthAdvice(error, text);
  if (!advice) throw error;
  throw new Problem(`the entry was not saved: ${advice}`, "Shorten it, or save it as several entries.");
}

/** Every entry, the newest first. */
export async function list(connection: Connection) {
  const entries = await openEntries(connection);
  const dating = entries.dates();
  const [all, dates, pins] = await Promise.all([entries.all(dating), dating, entries.pins()]);
  // A stamp has whole seconds, so the Server's date orders those of one second.
  const keyOf = ({ id, savedAt = dates.get(id) }: SavedEntry) => (savedAt?.slice(0, 19) ?? "") + (dates.get(id) ?? "");
  return all
    .toReversed()
    .map((entry) => ({ entry, key: keyOf(entry) }))
    .sort(({ key: a }, { key: b }) => (a === b ? 0 : a < b ? 1 : -1))
    .map(({ entry }) => ({
      ...shown(connection, entry),
      pinned: pins.has(entry.id),
      saved_at: entry.savedAt ?? dates.get(entry.id),
    }));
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
    .map(({ id = "", text, original = text, ...fields }) =>
      shown(connection, { ...fields, id, text: original, isForgotten: false }),
    );
  await addKnownIds(
    scope,
    found.map(({ id }) => id),
  );
  return found;
}

/** The entries nearest to a saved one, which a short id then finds. */
async function nearestTo({ requests }: Entries, saved: Saved) {
  const nearest = await neighboursOf(requests.connection, saved);
  await addKnownIds(
    requests,
    nearest.map(({ id }) => id),
  );
  return nearest.map((entry) => ({ ...shown(requests.connection, entry), saved_at: entry.savedAt }));
}

async function entryToReplace(entries: Entries, id: string): Promise<SavedEntry> {
  entries.requests.lookup("forget");
  const old = await entries.one(id);
  if (old.isForgotten) throw new Problem(`${old.id} is forgotten already`, "Leave out --replaces.", true);
  return old;
}

/** What add and edit give for an entry that has taken another's place. */
function replacement(connection: Connection, old: SavedEntry, { entry, isPinned, failure }: Replaced, more: object) {
  const isOther = old.id !== entry.id;
  const replaced = isOther ? shown(connection, { ...old, isForgotten: !failure }) : undefined;
  const isRule = isPinned || entry.kind === "constraint";
  const result = { ...shown(connection, entry), pinned: isPinned, changed: true, isRule, replaced, ...more };
  if (failure) throw new Unfinished(result, failure);
  return result;
}

/** Without a kind, an entry is a decision, or of the kind of the one that it replaces. */
export async function add(connection: Connection, { replaces, ...typed }: Draft & { replaces?: string }) {
  const { paths, missing, folder } = await typedPaths(connection, typed.paths);
  const draft = { ...typed, kind: typed.kind || "decision", paths, source: "person" } as const;
  // Before a Scope is made for it.
  mustBeSound(connection, draft);
  const entries = await openEntries(connection, replaces === undefined);
  entries.requests.lookup(draft.pinned ? "setTags" : "add");
  if (replaces !== undefined) {
    const [old, given] = [await entryToReplace(entries, replaces), { ...draft, kind: typed.kind }];
    const replaced = await replace(entries, [old], given).catch((error) => notSaved(error, draft.text));
    const nearest = await nearestTo(entries, replaced);
    return replacement(connection, old, replaced, { missing, folder, nearest });
  }
  const saved = await entries.save(draft).catch((error) => notSaved(error, draft.text));
  const entry = saved.reply ? saved.entry : await entries.one(saved.entry.id);
  if (draft.pinned) await entries.setPinned(entry, true);
  const [{ reply, triggers }, nearest] = [saved, await nearestTo(entries, saved)];
  const isChanged = reply !== undefined || triggers === "added";
  return { ...shown(connection, entry), pinned: draft.pinned, changed: isChanged, triggers, missing, folder, nearest };
}

/** `was` is the text that the person started from. When the entry has another by now, that is given back. */
export async function edit(
  connection: Connection,
  { id, was, replaces, ...typed }: Partial<Content> & { id: string; was?: string; replaces?: string },
) {
  const { paths, missing } = await typedPaths(connection, typed.paths);
  const entries = await openEntries(connection);
  const entry = await entries.one(id);
  mustBeInForce(entry);
  if (replaces !== undefined) {
    const old = await entryToReplace(entries, replaces);
    if (old.id === entry.id) throw new Problem("an entry cannot replace itself", "Leave out --replaces.", true);
    const replaced = await succeed(entries, [old], entry, { ...typed, paths, source: "person" });
    return replacement(connection, old, replaced, { missing });
  }
  const content = changed(entry, { ...typed, paths, source: "person" });
  if (was !== undefined && was !== shown(connection, entry).text)
    return { ...shown(connection, entry), conflict: true };
  const isSame = (["kind", "text", "when"] as const).every((name) => content[name] === entry[name]);
  if (isSame && identityOf(content) === identityOf(entry)) return shown(connection, entry);
  try {
    await entries.revise(entry, content);
    const saved = { ...content, id: entry.id, isForgotten: false, address: entry.address };
    return { ...shown(connection, saved), changed: true, missing, isRule: await isRule(entries, saved) };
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
              isRule: !isForgotten && (await isRule(entries, { ...entry, isForgotten })),
            },
      );
    }
  } catch (error) {
    throw new Unfinished(done, error);
  }
  return done;
}
