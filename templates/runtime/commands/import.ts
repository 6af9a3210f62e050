// The core's part in `pcgen memory import`. pcgen has read the files, and gives their entries.

import { Failure } from "../core/base/failure.ts";
import { faultOf } from "../core/entries/content.ts";
import { lengthAdvice, wordsOf } from "../core/entries/entry.ts";
import { addKnownIds } from "../core/entries/ids.ts";
import type { SavedEntry } from "../core/entries/saved.ts";
import { splitPrivate } from "../core/privacy/private-parts.ts";
import type { Connection } from "../core/server/connection.ts";
import type { Draft } from "./memory.ts";
import { openEntries } from "./open-scope.ts";
import { Unfinished } from "./problem.ts";

/** A file's private parts can span several entries, so they go before it is cut. Their line breaks stay, so that no line moves. */
export async function withoutPrivate(_: Connection, text: string) {
  const { open, isUnclosed } = splitPrivate(text, (part) => part.replace(/[^\n]+/g, ""));
  return { open, isUnclosed };
}

/** By their words. An entry in force outranks a forgotten one. */
const byWords = (entries: readonly SavedEntry[]) =>
  new Map(
    entries
      .toSorted((a, b) => Number(b.isForgotten) - Number(a.isForgotten))
      .map((entry) => [wordsOf(entry.text), entry]),
  );

/** What an import would do with each draft. It writes nothing. */
export async function planImport(connection: Connection, drafts: readonly Draft[]) {
  const entries = await openEntries(connection);
  entries.requests.lookup("add");
  const [all, pins] = await Promise.all([
    entries.all(),
    drafts.some(({ pinned }) => pinned) ? entries.pins() : new Set(),
  ]);
  const [known, seen] = [byWords(all), new Set<string>()];
  const hasNew = drafts.some(({ text }) => !known.has(wordsOf(text)));
  const edited = new Set(hasNew ? (await entries.earlierTexts(all)).map(wordsOf) : []);
  const verdicts = drafts.map((draft) => {
    const words = wordsOf(draft.text);
    const [same, key] = [known.get(words), `${draft.kind} ${draft.pinned} ${words}`];
    if (same?.isForgotten) return { outcome: "forgotten" };
    if (!same && edited.has(words)) return { outcome: "edited" };
    if (seen.has(key)) return { outcome: "present" };
    const fault = same ? undefined : faultOf(connection.secrets, draft);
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
  drafts: readonly (Draft & { address?: SavedEntry["address"] })[],
) {
  const entries = await openEntries(connection, true);
  const [reasons, ids] = [[] as string[], [] as string[]];
  for (const { kind, text, pinned, address } of drafts) {
    try {
      const entry = address ? { id: "", address } : await entries.saveNew({ kind, text });
      ids.push(entry.id);
      if (pinned && connection.plan.lookups.setTags) await entries.setPinned(entry, true);
      reasons.push("");
    } catch (error) {
      const reason = error instanceof Failure && (error.isAboutContent ? error.message : lengthAdvice(error, text));
      if (!reason) throw new Unfinished(reasons, error);
      reasons.push(reason);
    }
  }
  await addKnownIds(entries.requests, ids);
  return reasons;
}
