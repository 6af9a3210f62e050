// What an entry says: how it is checked, and its form on the Server. Every save and every read passes through here.

import { Failure } from "../base/failure.ts";
import type { Json, JsonObject, Lookup } from "../base/plan.ts";
import { byteLength, oneLine } from "../base/text.ts";
import type { SecretFilter } from "../privacy/secrets.ts";
import { stringIn } from "../server/lookup.ts";
import { wordsOf } from "./entry.ts";
import { type Fields, splitFields, withFields } from "./stored-text.ts";

/** The Server's limit on an entry, which its contract does not state. */
const maxEntryBytes = 8192;
const maxKindLength = 128;
const maxWhenLength = 400;
const maxPaths = 32;

export interface Content extends Fields {
  readonly kind: string;
  readonly text: string;
}

/** Without stray space. A text that was copied with its fields, as from an older pcgen's export, gives them up. */
export function tidied(content: Content): Content {
  const { text, ...copied } = splitFields(content.text.trim());
  if (copied.savedAt)
    return tidied({ ...content, text, when: content.when ?? copied.when, paths: content.paths ?? copied.paths });
  const when = oneLine(content.when ?? "", Infinity);
  const paths = [...new Set(content.paths?.map((path) => path.trim()).filter(Boolean))];
  return {
    kind: content.kind.trim(),
    text,
    ...(when && { when }),
    ...(paths.length > 0 && { paths }),
    ...(content.savedAt && { savedAt: content.savedAt }),
    ...(content.source && { source: content.source }),
    ...(content.provenance && { provenance: content.provenance }),
  };
}

/** Entries with the same words and the same paths count as one. */
export const identityOf = ({ text, paths = [] }: Pick<Content, "text" | "paths">) =>
  [wordsOf(text), ...paths.toSorted()].join("\n");

/** An entry after a change, with all that the change does not name. Its date and source are those of its text. */
export function changed(entry: Content, change: Partial<Content>): Content {
  const given = tidied({ ...change, kind: change.kind?.trim() || entry.kind, text: change.text ?? entry.text });
  const { savedAt, source } = given.text === entry.text ? entry : change;
  return tidied({
    ...given,
    when: given.when ?? change.when ?? entry.when,
    paths: given.paths ?? change.paths ?? entry.paths,
    savedAt,
    source,
    provenance: entry.provenance,
  });
}

/** The first list of triggers, and after it those words of the second that it lacks. */
export function joinedTriggers(old = "", more = ""): string {
  const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const known = new Set<string>(wordsIn(old));
  const isNew = (part: string) => {
    const { size } = known;
    for (const word of wordsIn(part)) known.add(word);
    return known.size > size;
  };
  const added = more
    .split(/[,;、，]/)
    .map((phrase) => phrase.split(/\s+/).filter(isNew).join(" "))
    .filter(Boolean);
  return old ? [old, ...added].join(", ") : more;
}

export const hasTriggers = ({ when = "" }: Content, wanted: string | undefined) =>
  joinedTriggers(when, wanted) === when;

const excessOf = (text: string) => (text.length > maxEntryBytes / 3 ? byteLength(text) - maxEntryBytes : 0);

/** Why an entry cannot be saved. */
export function faultOf(secrets: SecretFilter, content: Content): string | undefined {
  const { kind, text, when = "", paths = [] } = tidied(content);
  if (!text || !kind) return `its ${text ? "kind" : "text"} is blank`;
  if (excessOf(text) > 0) return `it is longer than ${maxEntryBytes} bytes`;
  if (kind.length > maxKindLength) return `its kind is longer than ${maxKindLength} characters`;
  if (when.length > maxWhenLength) return `its triggers are longer than ${maxWhenLength} characters`;
  if (paths.length > maxPaths) return `it has more than ${maxPaths} paths`;
  if (paths.some((path) => /[\p{Cc}\p{Zl}\p{Zp}]/u.test(path))) return "one of its paths holds a control character";
  const excess = excessOf(storedForm(content).text);
  if (excess > 0)
    return `with its triggers and paths it is ${excess} ${excess > 1 ? "bytes" : "byte"} over the limit of ${maxEntryBytes}`;
  const isSecret = [`${kind}\n${text}`, when, ...paths].some((part) => part && secrets.finds(part));
  return isSecret ? "it holds something private, or like a secret" : undefined;
}

/** The values that a write sends. A text of the greatest length leaves no room for its file or date, and goes without. */
export function storedForm(content: Content) {
  const { kind, text, savedAt = "", source, ...fields } = tidied(content);
  const at = new Date(Date.parse(savedAt) || Date.now());
  const whole = withFields(text, fields, at, source);
  const stored = excessOf(whole) > 0 ? withFields(text, { ...fields, provenance: undefined }, at, source) : whole;
  return { kind, text: fields.when || fields.paths || excessOf(stored) <= 0 ? stored : text } satisfies JsonObject;
}

/** The content in a reply, or in one of its items. An older Server's search gives no kind. */
export function contentIn(item: Json, lookup: Lookup): Content {
  const text = stringIn(item, lookup, "text");
  if (text === undefined) throw new Failure("invalid_reply");
  return { kind: stringIn(item, lookup, "kind") ?? "memory", ...splitFields(text) };
}
