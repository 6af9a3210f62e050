// The open Handoffs as lines of the briefing.

import { type Entry, entryText } from "../entries/entry.ts";
import { type Handoff, listRevisions } from "../handoff/handoffs.ts";
import { detached } from "../handoff/place.ts";
import { offerOf, tasksOf } from "../handoff/tasks.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";

const maxOffered = 3;
/** Of an objective or a next step. Several Handoffs get half of it each. */
const maxFieldBytes = 400;

export interface Offer {
  readonly entries: readonly Entry[];
  /** The line that counts the open Handoffs beyond these, given how many of these found no room. */
  readonly rest: (unplaced: number) => string[];
}

export const noOffer: Offer = { entries: [], rest: () => [] };

/** Coarse, so that the briefing reads the same for an hour. */
export function ageOf(ms: number): string {
  const hours = Math.floor(ms / 3_600_000);
  if (hours < 1) return "under an hour old";
  const [count, unit] = hours < 48 ? [hours, "hour"] : [Math.floor(hours / 24), "day"];
  return `${count} ${unit}${count === 1 ? "" : "s"} old`;
}

function entryOf(handoff: Handoff, isOwn: boolean, maxBytes: number): Entry {
  const { revision, branch, objective, nextStep, status, savedAt = "" } = handoff;
  const age = Date.now() - Date.parse(savedAt);
  const kind = [
    `handoff ${revision || ""}`.trim(),
    status !== "continuable" && status,
    !Number.isNaN(age) && ageOf(age),
  ];
  const field = (label: string, text = "") => text && `${label}: ${entryText(text, maxBytes)}`;
  const origin = branch === detached ? "From another worktree" : field("From another branch", branch);
  const fields = [field("Objective", objective), field("Next step", nextStep), !isOwn && origin];
  return { kind: kind.filter(Boolean).join(", "), text: fields.filter(Boolean).join(" | "), objective };
}

export async function readOffer(connection: Connection, access: Access): Promise<Offer> {
  const revisions = await listRevisions(connection, access);
  if (revisions.length === 0) return noOffer;
  const { handoffs, isOwn, more, isMoreSure } = await offerOf(await tasksOf(connection, revisions), maxOffered);
  return {
    entries: handoffs.map((one) => entryOf(one, isOwn, handoffs.length > 1 ? maxFieldBytes / 2 : maxFieldBytes)),
    rest(unplaced) {
      const count = more + unplaced;
      const [what, them] = count === 1 ? ["Handoff", "it"] : ["Handoffs", "them"];
      const verb = isMoreSure ? (count === 1 ? "is" : "are") : "may be";
      return count > 0 ? [`${count} more ${what} ${verb} open. \`pcgen memory handoffs --open\` lists ${them}.`] : [];
    },
  };
}
