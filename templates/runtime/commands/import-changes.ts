// Makes an import's changes, and takes the last import's back. pcgen gives them a few at a time.

import { Failure } from "../core/base/failure.ts";
import { keysOf, readRecord, writeRecord } from "../core/base/records.ts";
import { digestOf } from "../core/base/text.ts";
import { type Content, contentIn, identityOf } from "../core/entries/content.ts";
import type { Entries } from "../core/entries/entries.ts";
import { lengthAdvice } from "../core/entries/entry.ts";
import { scopeKeyOf } from "../core/entries/ids.ts";
import { bringBack, forgetAsImport, isForgottenByImport } from "../core/entries/imported.ts";
import type { Provenance } from "../core/entries/provenance.ts";
import type { SavedEntry } from "../core/entries/saved.ts";
import type { Connection } from "../core/server/connection.ts";
import type { Draft } from "./memory.ts";
import { openEntries } from "./open-scope.ts";
import { Unfinished } from "./problem.ts";

/** `outcome` is the verdict of `planImport`, or says that the entry's file has dropped it, or is another by now. */
interface Change extends Draft {
  readonly outcome: "new" | "returning" | "untriggered" | "unpinned" | "unlimited" | "dropped" | "moved";
  readonly id: string;
}

/** What an import did to an entry. It holds none of the entry's words. */
interface Done {
  readonly id: string;
  readonly outcome: Change["outcome"];
  /** Of what the import left, which shows a later edit. */
  readonly digest: string;
  /** As they were before. */
  readonly revision?: number | undefined;
  readonly provenance?: Provenance | undefined;
  readonly wasPinnedByIt?: boolean | undefined;
}

const digestOfAll = (entry: Content) => digestOf([entry.kind, entry.when, identityOf(entry)].join("\n"));

const prefixOf = async (entries: Entries) => `import-${await scopeKeyOf(entries.requests)}-` as const;

class Refused extends Error {}

/** Gives the entry as the change has left it. */
async function changeEntry(entries: Entries, entry: SavedEntry, change: Change): Promise<SavedEntry> {
  const { outcome, text, paths, provenance } = change;
  const isAsPlanned = outcome === "returning" ? isForgottenByImport(entry) : !entry.isForgotten;
  if (!isAsPlanned || (["dropped", "moved"].includes(outcome) && identityOf(entry) !== identityOf(change)))
    throw new Refused("someone has changed its entry meanwhile");
  if (outcome === "returning")
    return bringBack(entries, entry, { ...change, when: change.when ?? entry.when, source: "file" });
  if (outcome === "untriggered") {
    const added = await entries.addTriggers(entry, change);
    if (added.triggers === "too many")
      throw new Refused("the entry is there, and has no room for these triggers beside its own");
    return added.entry;
  }
  if (outcome === "dropped") await forgetAsImport(entries, entry, provenance);
  if (outcome === "dropped" || outcome === "unpinned") return entry;
  const revised = { ...entry, text, paths, provenance, source: "file" } as const;
  await entries.revise(entry, revised);
  return revised;
}

/** Gives for each change why it was refused, or "". All batches of an import have one `run`, and their own `batch`. */
export async function importEntries(
  connection: Connection,
  { run, batch, changes }: { run: string; batch: number; changes: readonly Change[] },
) {
  const entries = await openEntries(connection, true);
  const [reasons, added, done] = [[] as string[], [] as SavedEntry[], [] as Done[]];
  async function make(change: Change): Promise<void> {
    const before = change.id ? await entries.one(change.id) : undefined;
    const entry = await (before
      ? changeEntry(entries, before, change)
      : entries.saveNew({ source: "file", ...change }));
    if (!before) added.push(entry);
    // Nobody sees that change, so it must not take the place of an import that could be undone.
    if (change.outcome === "moved") return;
    const { revision, provenance } = before ?? {};
    const step = { id: entry.id, outcome: change.outcome, digest: digestOfAll(entry), revision, provenance };
    done.push(step);
    if (change.pinned && connection.plan.lookups.setTags)
      Object.assign(step, { wasPinnedByIt: await entries.setPinned(entry, true) });
  }
  try {
    for (const change of changes) {
      try {
        await make(change);
        reasons.push("");
      } catch (error) {
        const reason =
          error instanceof Refused
            ? error.message
            : error instanceof Failure && (error.isAboutContent ? error.message : lengthAdvice(error, change.text));
        if (!reason) throw new Unfinished(reasons, error);
        reasons.push(reason);
      }
    }
  } finally {
    await entries.noteNew(added);
    if (done.length > 0) {
      const [{ port }, prefix] = [connection, await prefixOf(entries)];
      for (const key of await keysOf(port, prefix))
        if (!key.startsWith(`${prefix}${run}-`)) await port.store.remove(key);
      await writeRecord(port, `${prefix}${run}-${batch}`, { done });
    }
  }
  return reasons;
}

const doneIn = async ({ port }: Connection, key: `import-${string}`) =>
  ((await readRecord(port, key)) as { done?: Done[] } | undefined)?.done ?? [];

const isAsLeft = (entry: SavedEntry, { outcome, digest }: Done) =>
  digestOfAll(entry) === digest && (outcome === "dropped" ? isForgottenByImport(entry) : !entry.isForgotten);

/** What the last import on this machine did, batch by batch. An entry that was erased since is left out. */
export async function lastImport(connection: Connection) {
  const entries = await openEntries(connection);
  const keys = (await keysOf(connection.port, await prefixOf(entries))) as `import-${string}`[];
  const byId = new Map((keys.length > 0 ? await entries.all() : []).map((entry) => [entry.id, entry]));
  const shown = (done: Done, entry = byId.get(done.id)) => {
    if (!entry) return [];
    const text = connection.secrets.hideToken(entry.text);
    return { id: done.id, kind: entry.kind, text, outcome: done.outcome, isChanged: !isAsLeft(entry, done) };
  };
  return Promise.all(
    keys.map(async (key) => ({ key, entries: (await doneIn(connection, key)).flatMap((done) => shown(done)) })),
  );
}

async function takeBack(entries: Entries, entry: SavedEntry, done: Done): Promise<void> {
  const { id, outcome, revision = 1, provenance } = done;
  if (done.wasPinnedByIt) await entries.setPinned(entry, false);
  if (outcome === "new" || outcome === "returning") await forgetAsImport(entries, entry, provenance);
  else if (outcome === "dropped") await bringBack(entries, entry, { ...entry, provenance });
  else if (outcome !== "unpinned" && entries.requests.connection.plan.lookups.entryAt) {
    const { data } = await entries.requests.send("entryAt", { id, revision });
    await entries.revise(entry, contentIn(data, entries.requests.lookup("entryAt")));
  }
}

/** Takes back what one batch did to these entries. */
export async function undoImport(connection: Connection, { key, ids }: { key: `import-${string}`; ids: string[] }) {
  const entries = await openEntries(connection);
  for (const done of (await doneIn(connection, key)).filter(({ id }) => ids.includes(id)).toReversed()) {
    const entry = await entries.one(done.id);
    if (isAsLeft(entry, done)) await takeBack(entries, entry, done);
  }
  await connection.port.store.remove(key);
}
