// What a conversation is told unasked, since no word of a prompt may lead to it.

import { Failure } from "../base/failure.ts";
import type { Lookup } from "../base/plan.ts";
import { byteLength } from "../base/text.ts";
import { distinct, type Entry, entryText, erasedText } from "../entries/entry.ts";
import { listEntries, type Page } from "../entries/list.ts";
import { currentBranch, handoffFor, latestHandoff, revisionsUpTo } from "../handoff/handoffs.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import type { Wait } from "../server/health.ts";
import { type Block, blockOf, fitting, framed, lineOf } from "./block.ts";

export const briefingHeading = "Briefing for this conversation:";

export interface Briefing extends Block {
  /** A part failed, and is worth asking for with the next prompt. */
  readonly isPartial?: boolean;
}

const maxHandoffFieldBytes = 400;
/** The order of the other entries. Any further kind follows these. */
const kinds = ["decision", "current-state", "next-step"];

/** Coarse, so that the briefing reads the same for an hour. */
export function ageOf(ms: number): string {
  const hours = Math.floor(ms / 3_600_000);
  if (hours < 1) return "under an hour old";
  const [count, unit] = hours < 48 ? [hours, "hour"] : [Math.floor(hours / 24), "day"];
  return `${count} ${unit}${count === 1 ? "" : "s"} old`;
}

async function readHandoff(connection: Connection, access: Access, lookup: Lookup): Promise<Page> {
  const latest = await latestHandoff(access, lookup);
  if (!latest) return { entries: [], isAll: true };
  const here = latest.branch && (await currentBranch(connection));
  const handoff = await handoffFor(here, latest, () => revisionsUpTo(connection, access, latest)).catch(() => latest);
  const { branch, objective, nextStep, status, savedAt = "" } = handoff;
  if (objective === erasedText) return { entries: [], isAll: true };
  const age = Date.now() - Date.parse(savedAt);
  const name = handoff === latest ? "latest handoff" : "latest handoff of this branch";
  const kind = [name, status !== "continuable" && status, !Number.isNaN(age) && ageOf(age)];
  const field = (label: string, text = "") => text && `${label}: ${entryText(text, maxHandoffFieldBytes)}`;
  const fields = [
    field("Objective", objective),
    field("Next step", nextStep),
    branch !== here && field("From another branch", branch),
  ];
  return {
    entries: [{ kind: kind.filter(Boolean).join(", "), text: fields.filter(Boolean).join(" | ") }],
    isAll: true,
  };
}

function leftOutLine(count: number, isAll: boolean): string[] {
  if (isAll) return count > 0 ? [`${count} more ${count === 1 ? "entry was" : "entries were"} left out.`] : [];
  return [count > 0 ? `More than ${count} entries were left out.` : "More entries may have been left out."];
}

type Pages = Record<"pinned" | "constraints" | "handoff" | "entries", Page | undefined>;

function compose({ pinned, constraints, handoff, entries }: Pages, maxBytes: number): Block {
  // Sorted here, so that the order does not depend on the Server's.
  const sorted = (list: readonly Entry[] = []) => list.toSorted((a, b) => (a.text < b.text ? -1 : 1));
  const rank = ({ kind }: Entry) => [...kinds, kind].indexOf(kind);
  const listed = entries?.entries ?? [];
  const latest = handoff?.entries ?? [];
  const all = distinct([
    ...sorted(pinned?.entries),
    ...sorted(constraints?.entries ?? listed.filter(({ kind }) => kind === "constraint")),
    ...latest,
    ...sorted(listed).sort((a, b) => rank(a) - rank(b)),
  ]);
  const isAll = entries?.isAll ?? false;
  const frame = (lines: readonly string[], leftOut: number) =>
    framed([briefingHeading, ...lines, ...leftOutLine(leftOut, isAll)]);
  // The Handoff gets its room first, so that many constraints cannot keep it out.
  const fit = (leftOut: number) => fitting(distinct([...latest, ...all]), maxBytes - byteLength(frame([], leftOut)));
  const chosen = new Set(fit(0).length === all.length ? all : fit(Math.max(all.length, 2)));
  return blockOf(
    all.filter((entry) => chosen.has(entry)),
    (some) => frame(some.map(lineOf), all.length - chosen.size),
  );
}

/** Asks for the four parts at once, and gives what they bring. Throws a `Failure` when a fault left nothing to give. */
export async function fetchBriefing(connection: Connection, access: Access, wait: Wait) {
  const { plan, settings } = connection;
  const ask = (name: keyof Pages, read = listEntries) => {
    const lookup = plan.lookups[name];
    return lookup && settings.briefBytes > 0 ? wait(name, read(access, lookup)) : undefined;
  };
  const answers = await Promise.all([
    ask("pinned"),
    ask("constraints"),
    ask("handoff", readHandoff.bind(null, connection)),
    ask("entries"),
  ]);
  const failures = answers.filter((answer) => answer instanceof Failure);
  const failure = failures.find(({ isUnsupported }) => !isUnsupported) ?? failures[0];
  const pages = answers.map((answer) => (answer instanceof Failure ? undefined : answer));
  const [pinned, constraints, handoff, entries] = pages;
  const block = compose({ pinned, constraints, handoff, entries }, settings.briefBytes);
  if (failure && (!pages.some(Boolean) || !(block.text || failure.isUnsupported))) throw failure;
  return { block, failure };
}
