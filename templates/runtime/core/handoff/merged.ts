// Which Handoffs are of a branch that this clone has had, and that is now merged and gone. In doubt, one is not.

import { readRecord, writeRecord } from "../base/records.ts";
import { sha256 } from "../base/text.ts";
import { within } from "../base/time.ts";
import type { Connection } from "../server/connection.ts";
import { Clone, linesOf, type Refs, type Sighting } from "./clone.ts";
import { isCopied } from "./copied.ts";
import type { Revision } from "./handoffs.ts";
import { markOf } from "./label.ts";

const maxNoted = 300;

/** A linked worktree's reflog goes with it, so a branch that has a Handoff is noted while it is there. */
interface Note extends Sighting {
  readonly branch: string;
  /** Its newest Handoff by then. The Server's clock may not be this machine's. */
  readonly revision: number;
}

interface Known {
  /** The newest last. */
  readonly notes: readonly Note[];
  /** By a digest of all that each was drawn from. */
  readonly verdicts: { readonly [digest: string]: boolean };
}

async function openClone(connection: Connection) {
  const [{ port }, project] = [connection, await connection.project()];
  if (!project.gitFolder) return undefined;
  const [clone, key] = [new Clone(port, project), `branches-${await sha256(project.gitFolder)}` as const];
  const load = async (): Promise<Known> => ({ notes: [], verdicts: {}, ...(await readRecord(port, key)) });
  /** Adds to what is known now, as another worktree may have written meanwhile. */
  const save = async (fresh: readonly Note[], verdicts?: Known["verdicts"]) => {
    const known = await load();
    const kept = known.notes.filter(({ branch }) => !fresh.some((note) => note.branch === branch));
    const next = { ...known, notes: [...kept, ...fresh].slice(-maxNoted), verdicts: verdicts ?? known.verdicts };
    if (JSON.stringify(next) !== JSON.stringify(known)) await writeRecord(port, key, next);
  };
  const [refs, known] = await Promise.all([clone.refs(), load()]);
  return refs.trunks.length > 0 ? { clone, refs, known, save } : undefined;
}

async function sight(clone: Clone, { trunks }: Refs, tip: string): Promise<Sighting> {
  return { tip, at: Math.floor(Date.now() / 1000), hadWork: !(await clone.holds(trunks, tip)) };
}

/** For a Handoff that is about to be saved: the commit for its label, and a way to note its branch afterwards. */
export async function sightBranch(connection: Connection, branch: string) {
  const opened = await openClone(connection);
  const tip = opened?.refs.local.get(branch);
  if (!opened || !tip || opened.refs.trunkNames.includes(branch)) return undefined;
  const sighting = await sight(opened.clone, opened.refs, tip);
  return {
    commit: sighting.hadWork ? tip.slice(0, 16) : undefined,
    note: (revision: number) => opened.save([{ ...sighting, branch, revision }]),
  };
}

interface Case {
  readonly branch: string;
  /** Where this clone last saw the branch. Undefined if the Handoff is newer, as that may be of a new branch of that name. */
  readonly last: Pick<Sighting, "tip" | "hadWork"> | undefined;
  readonly remoteTips: readonly string[];
  readonly commit: string | undefined;
  readonly savedAt: number;
}

/** Whether a trunk has a merge since then that names the branch, as Git and the forges word it. */
async function isNamedByMerge(clone: Clone, trunks: readonly string[], { branch, savedAt }: Case): Promise<boolean> {
  const log = await clone.git("log", "--merges", `--max-age=${savedAt}`, "--format=%s", ...trunks, "--");
  const forms =
    /^Merge branch '(.+?)'|^Merge remote-tracking branch '[^/]+\/(.+?)'|^Merge pull request #\d+ from [^/]+\/(\S+)|^Merged in (\S+)/;
  return linesOf(log ?? "").some((subject) => forms.exec(subject)?.includes(branch, 1));
}

async function isMerged(clone: Clone, trunks: readonly string[], given: Case): Promise<boolean> {
  const { last, remoteTips, commit } = given;
  const start = last?.tip ?? commit;
  if (!start) return remoteTips.length === 0 && isNamedByMerge(clone, trunks, given);
  // A remote-tracking branch may only linger, or have work that is not merged.
  const tips = linesOf((await clone.git("merge-base", "--independent", start, ...remoteTips)) ?? "");
  let hadWork = !last || last.hadWork;
  for (const tip of tips) {
    if (await clone.holds(trunks, tip)) hadWork ||= tip !== start;
    else if (await isCopied(clone, trunks, tip)) hadWork = true;
    else return false;
  }
  if (tips.length === 0) return false;
  return (
    hadWork || (commit !== undefined && (await clone.holds(trunks, commit))) || isNamedByMerge(clone, trunks, given)
  );
}

/** Adds to `merged` as it goes, and starts nothing after `until`. What it has found out is kept for the next time. */
async function survey(connection: Connection, revisions: readonly Revision[], until: number, merged: Revision[]) {
  const opened = await openClone(connection);
  if (!opened) return;
  const { clone, refs, known, save } = opened;
  const sightings = await clone.sightings();
  const had = new Set([...refs.local.keys(), ...sightings.keys(), ...known.notes.map(({ branch }) => branch)]);
  const names = new Map(await Promise.all([...had].map(async (name) => [await markOf(name), name] as const)));
  const [fresh, verdicts] = [new Map<string, Note>(), {} as { [digest: string]: boolean }];
  for (const one of revisions) {
    const { revision, commit } = one;
    const branch = names.get(one.mark) ?? "";
    const remoteTips = refs.remote.get(branch) ?? [];
    // A merge lasts, though Git in time drops the reflog's lines and the commits that proved it.
    const keyFor = (tips: readonly string[]) => markOf([revision, one.mark, one.savedAt, ...tips].join(" "));
    const [yes, yesOncePruned] = await Promise.all([keyFor(remoteTips), keyFor([])]);
    const noteMerged = () => {
      Object.assign(verdicts, { [yes]: true, [yesOncePruned]: true });
      merged.push(one);
    };
    if (!refs.local.has(branch) && known.verdicts[yes]) {
      noteMerged();
      continue;
    }
    if (!branch || refs.trunkNames.includes(branch)) continue;
    const [tip, note] = [refs.local.get(branch), known.notes.find((noted) => noted.branch === branch)];
    if (tip) {
      if (fresh.has(branch) || (note?.tip === tip && note.revision >= revision) || Date.now() > until) continue;
      fresh.set(branch, { ...(await sight(clone, refs, tip)), branch, revision });
      continue;
    }
    const savedAt = Math.floor(Date.parse(one.savedAt ?? "") / 1000) || 0;
    const left = sightings.get(branch);
    const seen = note && (!left || left.at < note.at) ? note : left;
    const isSeenSince = seen && (revision <= (note?.revision ?? 0) || savedAt <= seen.at);
    const hadWork = [left, note].some((sighting) => sighting?.tip === seen?.tip && sighting?.hadWork);
    const last = isSeenSince ? { tip: seen.tip, hadWork } : undefined;
    const given = { branch, last, remoteTips, commit, savedAt };
    // A doubt lasts until a trunk moves.
    const no = await markOf(JSON.stringify([given, refs.trunks]));
    let verdict = known.verdicts[no];
    if (verdict === undefined && Date.now() <= until)
      verdict = await isMerged(clone, refs.trunks, given).catch(() => false);
    if (verdict) noteMerged();
    else if (verdict === false) verdicts[no] = false;
  }
  await save([...fresh.values()], verdicts);
}

/** Those that Git could tell within `maxMs`. */
export async function mergedAndGone(connection: Connection, revisions: readonly Revision[], maxMs: number) {
  const merged: Revision[] = [];
  if (revisions.length === 0) return merged;
  const surveying = survey(connection, revisions, Date.now() + 0.8 * maxMs, merged);
  await within(maxMs, surveying).catch(() =>
    connection.port.log("warn", "Git did not tell which branches are merged."),
  );
  return [...merged];
}
