// The commands of `pcgen memory` that read and change entries.

import { Failure } from "../core/base/failure.ts";
import { byteLength } from "../core/base/text.ts";
import { isOwnMemory, lengthAdvice, maxEntryBytes, wordsOf } from "../core/entries/entry.ts";
import { findEntries } from "../core/recall/recall.ts";
import type { Connection } from "../core/server/connection.ts";
import { Problem, Unfinished } from "./problem.ts";
import { badSettings } from "./project.ts";
import { entryNamed, Shelf, type Stored } from "./shelf.ts";

interface Draft {
  readonly kind: string;
  readonly text: string;
  readonly pinned?: boolean;
}

const maxKindLength = 128;

/** Why an entry cannot be saved. */
function faultOf({ secrets }: Connection, { kind, text }: Draft): string | undefined {
  if (!text.trim() || !kind.trim()) return `its ${text.trim() ? "kind" : "text"} is blank`;
  if (text.length > maxEntryBytes / 3 && byteLength(text) > maxEntryBytes)
    return `it is longer than ${maxEntryBytes} bytes`;
  if (kind.length > maxKindLength) return `its kind is longer than ${maxKindLength} characters`;
  const both = `${kind}\n${text}`;
  return secrets.redact(both) === both ? undefined : "it holds something private, or like a secret";
}

function mustBeSound(connection: Connection, draft: Draft): void {
  const fault = faultOf(connection, draft);
  if (fault)
    throw new Problem(
      `the entry was not saved, as ${fault}`,
      "Mend the text. In place of a secret, say where it is kept.",
      true,
    );
}

function shown({ secrets }: Connection, { id, kind, text, isForgotten }: Stored) {
  return { id, kind, text: secrets.hideToken(text), state: isForgotten ? "forgotten" : "active" };
}

/** Rethrows the failure of a save, and names the text's length where that may be the cause. */
function notSaved(error: unknown, text: string): never {
  const advice = error instanceof Failure && lengthAdvice(error, text);
  if (!advice) throw error;
  throw new Problem(`the entry was not saved: ${advice}`, "Shorten it, or save it as several entries.");
}

/** By their words. An entry in force outranks a forgotten one. */
const byWords = (entries: readonly Stored[]) =>
  new Map(
    entries
      .toSorted((a, b) => Number(b.isForgotten) - Number(a.isForgotten))
      .map((entry) => [wordsOf(entry.text), entry]),
  );

/** Every entry, the newest first. With an id, that one alone. */
export async function entries(connection: Connection, id: string) {
  const shelf = await Shelf.open(connection);
  const [all, dates, pins] = await Promise.all([shelf.all(), shelf.dates(), shelf.pins()]);
  const full = (id ? [entryNamed(all, id)] : all.toReversed()).map((entry) => ({
    ...shown(connection, entry),
    pinned: pins.has(entry.id),
    saved_at: dates.get(entry.id),
  }));
  return full.sort(({ saved_at: a = "" }, { saved_at: b = "" }) => (a === b ? 0 : a < b ? 1 : -1));
}

export async function search(connection: Connection, query: string) {
  const [{ access }, { maxBytes }] = [await Shelf.open(connection), connection.settings];
  if (maxBytes === undefined) throw badSettings(connection);
  const found = access ? await findEntries(connection, access, query, maxBytes) : [];
  return found
    .filter(isOwnMemory)
    .map(({ id = "", kind, text, original = text }) =>
      shown(connection, { id, kind, text: original, isForgotten: false, address: {} }),
    );
}

export async function add(connection: Connection, draft: Draft) {
  mustBeSound(connection, draft);
  const shelf = await Shelf.open(connection, true);
  if (draft.pinned) shelf.lookup("setTags");
  const same = byWords(await shelf.all()).get(wordsOf(draft.text));
  const save = () => shelf.add(draft.kind.trim(), draft.text.trim()).catch((error) => notSaved(error, draft.text));
  const entry = same && !same.isForgotten ? same : await save();
  if (draft.pinned) await shelf.setPinned(entry, true);
  return { ...shown(connection, entry), pinned: draft.pinned, changed: entry !== same };
}

/** `was` is the text that the person started from. When the entry has another by now, that is given back. */
export async function edit(
  connection: Connection,
  { id, was, kind, text }: Partial<Draft> & { id: string; was?: string },
) {
  const shelf = await Shelf.open(connection);
  const current = async () => entryNamed(await shelf.all(), id);
  const entry = await current();
  if (entry.isForgotten) throw new Problem("this entry is forgotten", `Run 'pcgen memory restore ${id}' first.`, true);
  const draft = { kind: kind?.trim() || entry.kind, text: (text ?? entry.text).trim() };
  if (was !== undefined && was !== shown(connection, entry).text)
    return { ...shown(connection, entry), conflict: true };
  if (draft.kind === entry.kind && draft.text === entry.text) return shown(connection, entry);
  mustBeSound(connection, draft);
  try {
    await shelf.send("edit", { ...entry.address, ...draft });
    return { ...shown(connection, { ...entry, ...draft }), changed: true };
  } catch (error) {
    if (!Failure.from(error).isConflict) notSaved(error, draft.text);
    return { ...shown(connection, await current()), conflict: true };
  }
}

/** No entry is changed until every id is known to name one. */
export async function change(
  connection: Connection,
  { action, ids }: { action: "forget" | "restore" | "pin" | "unpin"; ids: string[] },
) {
  const shelf = await Shelf.open(connection);
  const isPinning = action === "pin" || action === "unpin";
  shelf.lookup(isPinning ? "setTags" : action);
  let all = await shelf.all();
  const named = [...new Set(ids.map((id) => entryNamed(all, id)))];
  const forgotten = action === "pin" && named.find(({ isForgotten }) => isForgotten);
  if (forgotten)
    throw new Problem(`${forgotten.id} is forgotten`, `Run 'pcgen memory restore ${forgotten.id}' first.`, true);
  const done = [];
  try {
    for (const { id } of named) {
      const entry = entryNamed(all, id);
      if (isPinning) {
        done.push({
          ...shown(connection, entry),
          pinned: action === "pin",
          changed: await shelf.setPinned(entry, action === "pin"),
        });
        continue;
      }
      const isForgotten = action === "forget";
      if (entry.isForgotten !== isForgotten) await shelf.send(action, entry.address);
      done.push({ ...shown(connection, { ...entry, isForgotten }), changed: entry.isForgotten !== isForgotten });
      // An older Server's citations all change with each write.
      if (entry.address.citation) all = await shelf.all();
    }
  } catch (error) {
    throw new Unfinished(done, error);
  }
  return done;
}

/** What an import would do with each draft. It writes nothing. */
export async function planImport(connection: Connection, drafts: readonly Draft[]) {
  const shelf = await Shelf.open(connection);
  shelf.lookup("add");
  const [all, pins] = await Promise.all([shelf.all(), drafts.some(({ pinned }) => pinned) ? shelf.pins() : new Set()]);
  const [known, seen] = [byWords(all), new Set<string>()];
  const hasNew = drafts.some(({ text }) => !known.has(wordsOf(text)));
  const edited = new Set(hasNew ? (await shelf.earlierTexts(all)).map(wordsOf) : []);
  const verdicts = drafts.map((draft) => {
    const words = wordsOf(draft.text);
    const [same, key] = [known.get(words), `${draft.kind} ${draft.pinned} ${words}`];
    if (same?.isForgotten) return { outcome: "forgotten" };
    if (!same && edited.has(words)) return { outcome: "edited" };
    if (seen.has(key)) return { outcome: "present" };
    const fault = same ? undefined : faultOf(connection, draft);
    if (fault) return { outcome: "refused", reason: fault };
    seen.add(key);
    if (!same) return { outcome: "new" };
    // An import that was interrupted may have saved an entry and not yet its pin.
    return draft.pinned && !pins.has(same.id) ? { outcome: "unpinned", address: same.address } : { outcome: "present" };
  });
  return { verdicts, canPin: connection.plan.lookups.setTags !== undefined };
}

/** Saves what `planImport` found to be new or unpinned, and gives for each why it was refused, or "". */
export async function importEntries(
  connection: Connection,
  drafts: readonly (Draft & { address?: Stored["address"] })[],
) {
  const shelf = await Shelf.open(connection, true);
  const reasons: string[] = [];
  for (const { kind, text, pinned, address } of drafts) {
    try {
      const entry = address ? { address } : await shelf.add(kind.trim(), text.trim());
      if (pinned && connection.plan.lookups.setTags) await shelf.setPinned(entry, true);
      reasons.push("");
    } catch (error) {
      const reason = error instanceof Failure && (error.isAboutContent ? error.message : lengthAdvice(error, text));
      if (!reason) throw new Unfinished(reasons, error);
      reasons.push(reason);
    }
  }
  return reasons;
}
