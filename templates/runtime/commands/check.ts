// The core's part in `pcgen memory check`: the entries with their stale paths, their mending, and the last check's record.

import { numberAt } from "../core/base/json.ts";
import { Problem } from "../core/base/problem.ts";
import { readRecord, stringsAt, writeRecord } from "../core/base/records.ts";
import { oneLine, sha256 } from "../core/base/text.ts";
import { changed } from "../core/entries/content.ts";
import { checkoutOf, followedOf, isKept } from "../core/entries/imported.ts";
import { mended, notesOn, type StalePath, stalePathsOf } from "../core/entries/stale.ts";
import { Whereabouts } from "../core/entries/whereabouts.ts";
import type { Connection } from "../core/server/connection.ts";
import { openEntries } from "./open-scope.ts";
import { shown } from "./shown.ts";

const keyOf = async (connection: Connection) =>
  `check-${(await sha256(await connection.scopeName())).slice(0, 32)}` as const;

/** Undefined before this machine's first check of the Scope. */
export async function lastCheck(connection: Connection) {
  const record = await readRecord(connection.port, await keyOf(connection));
  const at = numberAt(record, "at");
  return at ? { checked_at: new Date(at).toISOString(), findings: numberAt(record, "count") } : undefined;
}

export async function noteCheck(
  connection: Connection,
  note: { count: number; kept: readonly string[]; compared: object },
) {
  await writeRecord(connection.port, await keyOf(connection), { at: Date.now(), ...note });
}

/** The entries in force. One with stale paths also has what it would say with the moves that the main branch has. */
export async function entriesToCheck(connection: Connection) {
  const [{ port, secrets }, { gitFolder }] = [connection, await connection.project()];
  const saved = await openEntries(connection);
  const [listed, pins] = await Promise.all([saved.all(), saved.pins()]);
  const all = listed.filter(({ isForgotten }) => !isForgotten);
  Whereabouts.of(connection).isPatient = true;
  const found = await stalePathsOf(connection, all).catch((error) => {
    const cause = oneLine(secrets.redact(error instanceof Error ? error.message : String(error)), 300);
    throw new Problem(`the entries' paths could not be checked: ${cause}`, "See whether 'git log' works here.");
  });
  const dates = all.some(({ savedAt }, at) => !savedAt && found[at]?.some(({ to }) => to))
    ? await saved.dates()
    : undefined;
  const entries = all.map((entry, at) => {
    const [{ id, revision, savedAt }, stale = []] = [entry, found[at]];
    const imported = entry.provenance && { provenance: entry.provenance, isKept: isKept(entry) };
    const facts = { ...shown(connection, entry), pinned: pins.has(id), saved_at: savedAt, revision, ...imported };
    if (stale.length === 0) return facts;
    const { text, paths } = shown(connection, { ...entry, ...mended(entry, stale.filter(isSettled)) });
    // A later text may name the old path on purpose, as in "Do not bring back utils.py".
    const written = Date.parse(savedAt ?? dates?.get(id) ?? "");
    const isMendSure = stale.every((path) => !path.to || path.isLimit || !isSettled(path) || written < path.at + 1000);
    return { ...facts, stale, notes: notesOn(stale), mended: { text, paths }, isMendSure };
  });
  const isShallow = gitFolder && (await port.modifiedAt(`${gitFolder}/shallow`).catch(() => undefined)) !== undefined;
  const record = await readRecord(port, await keyOf(connection));
  const [kept, compared] = [stringsAt(record, "kept"), record?.compared ?? {}];
  const [forgotten, checkout] = [listed.filter((one) => one.isForgotten).map(followedOf), await checkoutOf(connection)];
  return {
    entries,
    forgotten,
    checkout,
    kept,
    compared,
    history: !gitFolder ? "none" : isShallow ? "shallow" : "whole",
  };
}

const isSettled = ({ reach }: StalePath) => reach === "main";

/** Gives an entry the new paths. It keeps its date, since what it decides is no newer. False when it has changed since the check. */
export async function mendPaths(
  connection: Connection,
  { id, revision, stale }: { id: string; revision?: number; stale: readonly StalePath[] },
) {
  const entries = await openEntries(connection);
  const entry = await entries.one(id);
  if (entry.isForgotten || entry.revision !== revision) return false;
  const change = { ...mended(entry, stale.filter(isSettled)), savedAt: entry.savedAt, source: "person" } as const;
  await entries.revise(entry, changed(entry, change));
  return true;
}
