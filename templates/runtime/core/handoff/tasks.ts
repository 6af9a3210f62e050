// Which Handoffs are open, and which of those a checkout is offered.

import { erasedText } from "../entries/entry.ts";
import type { Connection } from "../server/connection.ts";
import type { Handoff, Revision } from "./handoffs.ts";
import { markOf } from "./label.ts";
import { mergedAndGone } from "./merged.ts";
import { detached, type Place, placeOf } from "./place.ts";

export type Ending = { readonly state: "replaced" | "finished" | "closed"; readonly by?: number };

/** By revision, as far as the labels tell. One without a purpose is replaced by the next such one of its branch. */
export function endingsOf(revisions: readonly Revision[]): Map<number, Ending> {
  const [endings, newer] = [new Map<number, Ending>(), new Map<string, number>()];
  for (const { revision, purpose, replaces, mark } of revisions) {
    const by = purpose ? undefined : newer.get(mark);
    if (!purpose) newer.set(mark, revision);
    if (by && !endings.has(revision)) endings.set(revision, { state: "replaced", by });
    if (purpose === "finish" || purpose === "close") endings.set(revision, { state: "finished" });
    if (replaces)
      endings.set(replaces, purpose === "close" ? { state: "closed" } : { state: "replaced", by: revision });
  }
  return endings;
}

/** What only its content tells. */
export const hasEnded = ({ status, objective }: Handoff) => status === "complete" || objective === erasedText;

export interface Tasks {
  readonly place: Place;
  /** The newest first: the open ones of this branch, or of this worktree while it is on none. */
  readonly own: readonly Revision[];
  /** The other open ones, with those that were written in this worktree first. */
  readonly others: readonly Revision[];
  /** Open on the Server, but their branch is merged and gone here. */
  readonly merged: readonly Revision[];
}

/** Git gets `maxMs` to tell what is merged. */
export async function tasksOf(
  connection: Connection,
  revisions: readonly Revision[],
  maxMs = connection.settings.httpBudgetMs / 3,
): Promise<Tasks> {
  const endings = endingsOf(revisions);
  const [place, unnamed, headless] = await Promise.all([placeOf(connection), markOf(""), markOf(detached)]);
  const isOwn = (one: Revision) => {
    if (one.mark === headless) return one.checkout === place.checkout;
    // One that names no branch may be any branch's, but only until another follows it.
    return one.mark === place.mark || (one.mark === unnamed && one === revisions[0]);
  };
  const isNear = ({ checkout, mark }: Revision) => Number(checkout ? checkout === place.checkout : mark === place.mark);
  const open = revisions.filter(({ revision }) => !endings.has(revision));
  const ofBranches = open.filter(({ mark }) => mark !== unnamed && mark !== headless);
  const merged = await mergedAndGone(connection, ofBranches, maxMs);
  const others = open.filter((one) => !isOwn(one) && !merged.includes(one)).sort((a, b) => isNear(b) - isNear(a));
  return { place, own: open.filter(isOwn), others, merged };
}

/** The first `count` that prove to be open, after two rounds of requests at most, and those that were not read. */
export async function readOpen(revisions: readonly Revision[], count: number) {
  const [open, unread] = [[] as Handoff[], [...revisions]];
  for (let round = 0; round < 2 && open.length < count; round++) {
    const read = await Promise.all(unread.splice(0, Math.max(count, 3)).map((one) => one.read()));
    open.push(...read.flatMap((one) => (one && !hasEnded(one) ? one : [])));
  }
  return { open: open.slice(0, count), rest: open.slice(count).length + unread.length, unread };
}

/** Up to `count` of a checkout's own, or of the others if it has none. */
export async function offerOf({ own, others }: Tasks, count: number) {
  const first = await readOpen(own, count);
  const isOwn = first.open.length > 0;
  const second = await readOpen(others, isOwn ? 0 : count);
  return {
    handoffs: isOwn ? first.open : second.open,
    isOwn,
    more: first.rest + second.rest,
    /** One without a purpose may turn out to be finished. */
    isMoreSure: [...first.unread, ...second.unread].every(({ purpose }) => purpose),
  };
}
