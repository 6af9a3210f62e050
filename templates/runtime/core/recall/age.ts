// What helps the model to tell the present word from an earlier one: an entry's age, and its place.

import type { Entry } from "../entries/entry.ts";
import { unspaced } from "./overlap.ts";
import { smallWords } from "./small-words.ts";

const dayMs = 86_400_000;
const leastDays = 21;
/** The entries of one import are saved one after another, and none of them is news to the rest. */
const importMs = 3_600_000;
const stemLength = 5;
const maxCompared = 400;

/** Undefined while it is recent, and when nothing tells its date. */
export function ageAt(savedAt: string | undefined, now = Date.now()): string | undefined {
  const days = (now - Date.parse(savedAt ?? "")) / dayMs;
  if (!(days >= leastDays)) return undefined;
  const [length, unit] = days < 63 ? [7, "weeks"] : days < 731 ? [30.44, "months"] : [365.25, "years"];
  return `${Math.floor(days / length)} ${unit} old`;
}

export function withAge(entry: Entry): Entry {
  const age = ageAt(entry.savedAt);
  return age ? { ...entry, age } : entry;
}

/** The starts of its telling words. All entries about a file may name it, so paths do not count. */
function subjectsOf({ text, when = "" }: Entry): string[] {
  const said = `${text.slice(0, maxCompared)} ${when}`.toLowerCase().split(" ");
  const prose = said.filter((part) => !/\/|\w\.\w/.test(part)).join(" ");
  return (prose.match(/[\p{L}\p{M}\p{N}]{2,}/gu) ?? []).flatMap((word) => {
    if (unspaced.test(word)) return Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2));
    return smallWords.has(word) ? [] : word.slice(0, stemLength);
  });
}

/**
 * The same order, but that each entry follows the newer ones on its subject. One shared word is enough, since a needless
 * move does no harm. An entry without a date counts as older than those with one.
 */
export function newerFirst(entries: readonly Entry[]): Entry[] {
  if (entries.length < 2) return [...entries];
  const all = entries.map((entry) => {
    const subjects = subjectsOf(entry);
    return { entry, at: Date.parse(entry.savedAt ?? "") || 0, subjects, has: new Set(subjects) };
  });
  const placed = new Set<Entry>();
  const place = ({ entry, at, subjects }: (typeof all)[number]) => {
    if (placed.has(entry)) return;
    for (const other of all) {
      const lead = entry.source === "file" && other.entry.source === "file" ? importMs : 0;
      if (other.at > at + lead && !placed.has(other.entry) && subjects.some((word) => other.has.has(word)))
        place(other);
    }
    placed.add(entry);
  };
  all.forEach(place);
  return [...placed];
}
