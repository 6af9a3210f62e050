// An entry's fields as the last paragraph of its stored text, since the Server indexes and returns nothing else.
// This is a stored format. docs/reference/entries.md describes it.

import { type Provenance, provenanceIn, stampParts } from "./provenance.ts";

export type Source = "person" | "agent" | "lesson" | "file";

export interface Fields {
  /** Its triggers: words that someone would type when it matters. */
  readonly when?: string | undefined;
  /** The files, folders and patterns that it is limited to, from the project's top. */
  readonly paths?: readonly string[] | undefined;
  readonly savedAt?: string | undefined;
  readonly source?: Source | undefined;
  readonly provenance?: Provenance | undefined;
}

/** Both labels are words that no query holds. */
const [whenLabel, pathLabel] = ["When: ", "Only in: "];
/** The version, the time and the source are one word to the Server, which no prompt has. An import adds more parts. */
const stamp = /^pcgen1_(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z_(person|agent|lesson|file|unknown)(_\w+)?$/;

const maxSpacedWords = 24;

/** The Server takes a run of kana as one word, so it finds a katakana word only where that stands alone. */
function katakanaOf(text: string): string {
  return [...new Set(text.match(/[\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f]{2,24}/g))]
    .slice(0, maxSpacedWords)
    .join(" ");
}

export const mayHoldFields = (text: string) => text.includes("pcgen1_");

/** `when` and each path must be one line. */
export function withFields(text: string, { when, paths = [], provenance }: Fields, at: Date, source?: Source): string {
  const time = at.toISOString().replace(/[-:]|\.\d+/g, "");
  const triggers = when ? [when, katakanaOf(`${text} ${when}`)].filter(Boolean) : [];
  const lines = [...triggers.map((line) => whenLabel + line), ...paths.map((path) => pathLabel + path)];
  return [text, "", ...lines, `pcgen1_${time}_${source ?? "unknown"}${stampParts(provenance)}`].join("\n");
}

/** A text that does not end in a stamp is all text, whatever else it ends in. */
export function splitFields(stored: string): { readonly text: string } & Fields {
  if (!mayHoldFields(stored)) return { text: stored };
  // An older pcgen's editor may have changed the line ends.
  const whole = stored.trimEnd();
  const gap = [...whole.matchAll(/\r?\n\r?\n/g)].at(-1);
  const lines = gap ? whole.slice(gap.index + gap[0].length).split(/\r?\n/) : [];
  const [, year, month, day, hour, minute, second, source, more] = stamp.exec(lines.pop() ?? "") ?? [];
  const valuesOf = (label: string) =>
    lines.filter((line) => line.startsWith(label)).map((line) => line.slice(label.length).trim());
  const [when, paths] = [valuesOf(whenLabel), valuesOf(pathLabel)];
  if (!gap || !source || when.length + paths.length < lines.length) return { text: stored };
  const text = whole.slice(0, gap.index).trimEnd();
  if (when.length === 2 && when[1] === katakanaOf(`${text} ${when[0]}`)) when.pop();
  const provenance = more && provenanceIn(more);
  return {
    text,
    ...(when.length > 0 && { when: when.join("; ") }),
    ...(paths.length > 0 && { paths }),
    savedAt: `${year}-${month}-${day}T${hour}:${minute}:${second}Z`,
    ...(source !== "unknown" && { source: source as Source }),
    ...(provenance && { provenance }),
  };
}

/** The prepared context may cut a stored text among its fields. It still ends as one that was cut. */
export const withoutCutFields = (cut: string) => cut.replace(/\n\n(?:When: |Only in: |pcgen1_).*(?:\n.+)*$/, "…");
