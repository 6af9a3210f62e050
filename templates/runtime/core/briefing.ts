// What a conversation is told unasked, since no word of a prompt may lead to it.

import { type Block, blockOf, fitting, framed, lineOf } from "./block.ts";
import { distinct, type Entry, entryText } from "./entry.ts";
import { Failure } from "./failure.ts";
import type { Access, Link } from "./link.ts";
import { listEntries, lookUp, type Page, stringIn } from "./lookup.ts";
import type { Wait } from "./patience.ts";
import type { Lookup } from "./plan.ts";
import { byteLength } from "./text.ts";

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

export async function readHandoff(access: Access, lookup: Lookup): Promise<Page> {
  const reply = await lookUp(access, lookup).catch((error) => {
    if (Failure.from(error).isMissingArtifact) return null;
    throw error;
  });
  const [objective, nextStep, state, savedAt = ""] = (["text", "nextStep", "state", "savedAt"] as const).map((name) =>
    stringIn(reply, lookup, name),
  );
  if (!objective) return { entries: [], isAll: true };
  const age = Date.now() - Date.parse(savedAt);
  const kind = ["latest handoff", state !== "continuable" && state, !Number.isNaN(age) && ageOf(age)];
  const field = (name: string, text = "") => text && `${name}: ${entryText(text, maxHandoffFieldBytes)}`;
  const text = [field("Objective", objective), field("Next step", nextStep)].filter(Boolean).join(" | ");
  return { entries: [{ kind: kind.filter(Boolean).join(", "), text }], isAll: true };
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

/** Makes up to four requests at once, and gives what they bring. Throws a `Failure` when a fault left nothing to give. */
export async function fetchBriefing({ plan, settings }: Link, access: Access, wait: Wait) {
  const ask = (name: keyof Pages, read = listEntries) => {
    const lookup = plan.lookups[name];
    return lookup && settings.briefBytes > 0 ? wait(name, read(access, lookup)) : undefined;
  };
  const answers = await Promise.all([ask("pinned"), ask("constraints"), ask("handoff", readHandoff), ask("entries")]);
  const failures = answers.filter((answer) => answer instanceof Failure);
  const failure = failures.find(({ isUnsupported }) => !isUnsupported) ?? failures[0];
  const pages = answers.map((answer) => (answer instanceof Failure ? undefined : answer));
  const [pinned, constraints, handoff, entries] = pages;
  const block = compose({ pinned, constraints, handoff, entries }, settings.briefBytes);
  if (failure && (!pages.some(Boolean) || !(block.text || failure.isUnsupported))) throw failure;
  return { block, failure };
}
