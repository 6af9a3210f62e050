// What `pcgen memory import` would change. pcgen has read the files, and gives their entries.

import { type Content, faultOf, hasTriggers, identityOf, joinedTriggers, tidied } from "../core/entries/content.ts";
import type { Entries } from "../core/entries/entries.ts";
import { anchoredAs, withoutTop } from "../core/entries/given-paths.ts";
import { checkoutOf, followedOf, isForgottenByImport, mayBeImported } from "../core/entries/imported.ts";
import { pathIn } from "../core/entries/places.ts";
import type { SavedEntry } from "../core/entries/saved.ts";
import { splitPrivate } from "../core/privacy/private-parts.ts";
import type { Project } from "../core/project/project.ts";
import type { Connection } from "../core/server/connection.ts";
import type { Draft } from "./memory.ts";
import { openEntries } from "./open-scope.ts";

/** A file's private parts can span several entries, so they go before it is cut. Their line breaks stay, so that no line moves. */
export async function withoutPrivate(_: Connection, text: string) {
  const { open, isUnclosed } = splitPrivate(text, (part) => part.replace(/[^\n]+/g, ""));
  return { open, isUnclosed };
}

/** `earlier` are the texts under which an earlier pcgen may have saved it, with no paths of its own. */
type FileDraft = Draft & { readonly earlier?: readonly string[] };

/** A file's paths start at the project's top. Undefined for one that leads out of it. */
function fromTop(project: Project, written: string): string | undefined {
  const [sign, path] = written.startsWith("!") ? ["!", written.slice(1)] : ["", written];
  const found = pathIn(project, path, project.root) ?? pathIn(project, `./${path}`, project.root);
  return found && sign + anchoredAs(path, found);
}

const rankOf = (entry: SavedEntry) => (isForgottenByImport(entry) ? 0 : entry.isForgotten ? 1 : 2);

/** By their words and paths. An entry in force outranks a forgotten one, and a person's forgetting an import's. */
const byIdentity = (entries: readonly SavedEntry[]) =>
  new Map(entries.toSorted((a, b) => rankOf(a) - rankOf(b)).map((entry) => [identityOf(entry), entry]));

/** The entries that came from a file, or may have. Those of an earlier pcgen tell neither a date nor an edit themselves. */
async function followedAmong(entries: Entries, all: readonly SavedEntry[], earlier: ReadonlyMap<string, Content[]>) {
  const some = all.filter(mayBeImported);
  const dates = some.every(({ savedAt, isForgotten }) => savedAt || isForgotten) ? undefined : await entries.dates();
  return some.map((entry) => {
    const isEdited = !entry.provenance && earlier.get(entry.id)?.some((was) => identityOf(was) !== identityOf(entry));
    const followed = followedOf(entry);
    return { ...followed, savedAt: entry.savedAt ?? dates?.get(entry.id), isKept: followed.isKept || isEdited };
  });
}

/** The entry that a draft is. One that this pcgen has saved without paths is meant to have none. */
function sameAs<T extends Content>(known: ReadonlyMap<string, T>, { earlier = [], ...draft }: FileDraft) {
  const olds = earlier.map((text) => known.get(identityOf({ text })));
  return (
    known.get(identityOf(draft)) ?? olds.find((old) => old && (!old.source || old.text.length > draft.text.length))
  );
}

/**
 * An earlier pcgen kept one entry for a line that several files had. It is the draft without paths, or else the first,
 * and the others are new. Else limiting it to one file's paths would take it from the rest.
 */
function withOneHeir<T extends FileDraft>(known: ReadonlyMap<string, SavedEntry>, drafts: readonly T[]): T[] {
  const heirs = new Map(drafts.map((draft) => [known.get(identityOf(draft)), identityOf(draft)]));
  return drafts.map((draft) => {
    const old = sameAs(known, draft);
    if (!old || old.isForgotten) return draft;
    if (!heirs.has(old)) heirs.set(old, identityOf(draft));
    return heirs.get(old) === identityOf(draft) ? draft : { ...draft, earlier: [] };
  });
}

/** What an import would do with each draft, and with what content. It writes nothing. */
export async function planImport(connection: Connection, given: readonly FileDraft[]) {
  const [entries, project] = [await openEntries(connection), await connection.project()];
  entries.requests.lookup("add");
  const placed = given.map((draft) => {
    const content = tidied({ ...draft, source: "file" });
    const paths = content.paths?.map((path) => fromTop(project, path));
    const outside = content.paths?.find((_, at) => paths?.[at] === undefined);
    return { ...draft, ...content, paths: withoutTop(paths?.map((path) => path ?? "") ?? []), outside };
  });
  const [all, pins] = await Promise.all([
    entries.all(),
    placed.some(({ pinned }) => pinned) ? entries.pins() : new Set(),
  ]);
  const [known, seen] = [byIdentity(all), new Set<string>()];
  const drafts = withOneHeir(known, placed);
  const lacksSome = (draft: FileDraft, same = sameAs(known, draft)) => same && !hasTriggers(same, draft.when);
  // pcgen sees by an entry's digest what it was imported as, which spares the requests.
  const [earlier, needsAll] = [new Map<string, Content[]>(), drafts.some((draft) => lacksSome(draft))];
  const hasNew = drafts.some((draft) => !sameAs(known, draft));
  for (const entry of all.filter((one) => needsAll || (!one.provenance?.digest && (hasNew || mayBeImported(one)))))
    earlier.set(entry.id, await entries.earlierContents([entry]));
  const revisions = [...earlier.values()].flat();
  const edited = new Map(revisions.map((content) => [identityOf(content), content]));
  const firsts = new Map<string, (typeof drafts)[number]>();
  /** A new text that comes again gives its triggers to the first. */
  const verdictOfNew = (draft: (typeof drafts)[number]) => {
    const key = `${draft.kind} ${draft.pinned} ${identityOf(draft)}`;
    const first = firsts.get(key) ?? draft;
    const when = joinedTriggers(first.when, draft.when) || undefined;
    const fault = faultOf(connection.secrets, { ...first, when });
    if (fault) return { outcome: "refused", reason: fault };
    firsts.set(key, Object.assign(first, { when }));
    return { outcome: first === draft ? "new" : "present" };
  };
  const verdictOf = (draft: (typeof drafts)[number]) => {
    const [same, key] = [sameAs(known, draft), `${draft.kind} ${draft.pinned} ${draft.when} ${identityOf(draft)}`];
    if (draft.outside) return { outcome: "refused", reason: `${draft.outside} lies outside this project` };
    if (!same) return sameAs(edited, draft) ? { outcome: "edited" } : verdictOfNew(draft);
    if (isForgottenByImport(same)) {
      const verdict = verdictOfNew(draft);
      return verdict.outcome === "new" ? { outcome: "returning", id: same.id } : verdict;
    }
    if (same.isForgotten) return { outcome: "forgotten" };
    if (seen.has(key)) return { outcome: "present", id: same.id };
    const hadTriggers = (was: Content) => hasTriggers(was, draft.when) && identityOf(was) === identityOf(draft);
    const lacksTriggers = !hasTriggers(same, draft.when) && !revisions.some(hadTriggers);
    const fault = lacksTriggers && faultOf(connection.secrets, draft);
    if (fault) return { outcome: "refused", reason: fault };
    seen.add(key);
    if (lacksTriggers) return { outcome: "untriggered", id: same.id };
    // An import that was interrupted may have saved an entry and not yet its pin.
    if (draft.pinned && !pins.has(same.id)) return { outcome: "unpinned", id: same.id };
    return { outcome: draft.paths.length > 0 && !same.paths ? "unlimited" : "present", id: same.id };
  };
  const verdicts = drafts
    .map((draft) => ({ draft, verdict: verdictOf(draft) }))
    .map(({ draft: { text, when, paths }, verdict }) => ({ ...verdict, text, when, paths }));
  const followed = await followedAmong(entries, all, earlier);
  return {
    verdicts,
    followed,
    checkout: await checkoutOf(connection),
    canPin: connection.plan.lookups.setTags !== undefined,
  };
}
