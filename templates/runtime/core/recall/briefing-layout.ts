// Which entries a briefing holds, in what order, and what it says of the others.

import { byteLength } from "../base/text.ts";
import { distinct, type Entry } from "../entries/entry.ts";
import { newerFirst, withAge } from "./age.ts";
import { type Block, blockOf, fitting, framed, lineOf } from "./block.ts";
import type { Offer } from "./briefing-handoff.ts";
import { bytesOf, holdsIn, newestFirst, type Rules, rulesIn } from "./briefing-rules.ts";

export const briefingHeading = "Briefing for this conversation:";
export const currentKinds = ["current-state", "next-step"];

/** How many entries hold in the folder, beyond those that were read. */
export interface Unread {
  readonly count: number;
  readonly is: "exact" | "rough" | "unknown";
}

export interface Material extends Rules {
  /** The conversation's, from the project's top. */
  readonly folder: string;
  readonly handoff: Offer;
  /** It may have the rules too. */
  readonly entries: readonly Entry[];
  readonly unread: Unread;
}

export interface Room {
  readonly maxBytes: number;
  readonly ceiling: number;
  /** For rules that pass the ceiling. */
  readonly remedy: string;
}

function leftOutLine(read: number, { count: unread, is }: Unread): string[] {
  const count = read + unread;
  if (is === "unknown")
    return [count > 0 ? `More than ${count} entries were left out.` : "More entries may have been left out."];
  if (count === 0) return [];
  return [`${is === "rough" ? "About " : ""}${count} more ${count === 1 ? "entry was" : "entries were"} left out.`];
}

const lostRulesLine = (count: number, { ceiling, remedy }: Room) =>
  `Constraints and pinned entries may take ${ceiling} bytes. The newest were kept, and ${count} ${count === 1 ? "is" : "are"} missing. The user can ${remedy}.`;

/** What is current goes first. It is sure of half the room only, so that old next steps cannot keep out all news. */
function chosenAmong(others: readonly Entry[], maxBytes: number, unread: Unread): Entry[] {
  const isCurrent = ({ kind }: Entry) => currentKinds.includes(kind);
  // An import is no news, and a few chance sections of a file would only push out what people have said.
  const isWhole = unread.count === 0 && unread.is !== "unknown" && bytesOf(others) <= maxBytes;
  const news = others.filter((entry) => isWhole || isCurrent(entry) || !entry.provenance?.file);
  const chosen = fitting([...new Set([...fitting(news.filter(isCurrent), maxBytes / 2), ...news])], maxBytes);
  const inOrder = newestFirst(chosen, (line) => line);
  return [...inOrder.filter(isCurrent), ...inOrder.filter((entry) => !isCurrent(entry))];
}

export interface Layout {
  readonly block: Block;
  /** Of those that were read. */
  readonly leftOut: number;
  readonly lostRules: number;
}

export function layOut(material: Material, room: Room): Layout {
  const { folder, unread, pinned, handoff } = material;
  const allRules = rulesIn(folder, material);
  const others = distinct([...allRules, ...newestFirst(material.entries.filter(holdsIn(folder)))])
    .slice(allRules.length)
    .map(withAge);
  // A rule's age says nothing of its weight. It only orders those that compete, and is shown while it costs no rule.
  const kept = fitting(allRules, room.ceiling).sort((a, b) => (a.text < b.text ? -1 : 1));
  const isPinned = ({ text }: Entry) => pinned.some((entry) => entry.text === text);
  const inOrder = [kept.filter(isPinned), kept.filter((rule) => !isPinned(rule))].flatMap(newerFirst);
  const aged = inOrder.map(withAge);
  const rules = bytesOf(aged) <= room.ceiling ? aged : inOrder;
  const lostRules = allRules.length - rules.length;
  const frame = (lines: readonly string[], leftOut: number, unplaced: number) =>
    framed([
      briefingHeading,
      ...lines,
      ...handoff.rest(unplaced),
      ...leftOutLine(leftOut, unread),
      ...(lostRules > 0 ? [lostRulesLine(lostRules, room)] : []),
    ]);
  const total = allRules.length + handoff.entries.length + others.length;
  const fit = (leftOut: number, unplaced: number) => {
    const left = room.maxBytes - byteLength(frame([], leftOut, unplaced));
    const standing = [...rules, ...fitting(handoff.entries, left)].map((entry) => ({ ...entry, isStanding: true }));
    return [...standing, ...chosenAmong(others, left - bytesOf(standing), unread)];
  };
  const unplacedIn = (chosen: readonly Entry[]) =>
    handoff.entries.length - chosen.filter((one) => one.objective).length;
  const whole = fit(0, 0);
  const tight = whole.length === total ? whole : fit(Math.max(total, 2), 0);
  const chosen = unplacedIn(tight) === 0 ? tight : fit(Math.max(total, 2), handoff.entries.length + 1);
  const unplaced = unplacedIn(chosen);
  const leftOut = total - chosen.length - unplaced;
  return { block: blockOf(chosen, (some) => frame(some.map(lineOf), leftOut, unplaced)), leftOut, lostRules };
}
