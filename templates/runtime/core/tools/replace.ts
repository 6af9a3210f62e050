// The argument `replaces` of `pc_remember`. It is the old entry's text and not its id: recall shows the model no ids, and
// some hosts show the person nothing but a call's arguments.

import { isArray, isObject } from "../base/json.ts";
import type { Json, JsonObject, Tool } from "../base/plan.ts";
import { identityOf } from "../entries/content.ts";
import type { Entries, Saved } from "../entries/entries.ts";
import { entryText, wordsOf } from "../entries/entry.ts";
import type { Olds, Replaced } from "../entries/replace.ts";
import type { SavedEntry } from "../entries/saved.ts";
import { ageAt } from "../recall/age.ts";
import { neighboursOf } from "../recall/neighbours.ts";
import { isFiller } from "./arguments.ts";
import { entriesIn } from "./more.ts";
import { type Permitted, Refusal } from "./role.ts";

const maxNamed = 6;
const maxOffered = 3;
const idShape = /^(?:[a-z_]+_)?[0-9a-f]{8,32}$/i;

const saysSomething = (value: Json = null) =>
  typeof value === "string" ? value.trim() !== "" && !isFiller(value) : value !== null && String(value) !== "";

/** The tool whose permission a call needs. One that replaces an entry does what `pc_memory_revise` does. */
export function permissionFor({ name, shown, role }: Tool, args: unknown): string {
  if (role !== "saves" || !shown.properties.replaces || !isObject(args)) return name;
  const lines = [args.more ?? []].flat().map((line) => (typeof line === "string" ? line : JSON.stringify(line)));
  const entries = [args, ...entriesIn(lines.join("\n"), shown.properties.kind?.enum)];
  return entries.some(({ replaces }) => saysSomething(replaces)) ? "pc_memory_revise" : name;
}

/** Empty when the argument says nothing. */
export function quoteIn(value: Json = null): string {
  const quote = isArray(value) && value.length === 1 ? value[0] : value;
  if (!saysSomething(quote)) return "";
  if (typeof quote === "string" && !idShape.test(quote.trim())) return quote.trim();
  const advice = "so that the user sees what they approve. An id will not do";
  throw new Refusal("invalid_arguments", `Nothing was sent: replaces must be one entry's whole text, ${advice}.`);
}

/** Without what a model changes when it quotes: letter case, spacing, quotation marks and the full stop. */
const gistOf = (text: string) =>
  wordsOf(text)
    .toLowerCase()
    .replace(/["'`‘’“”]/g, "")
    .replace(/[.。]$/, "");

const wholeText = ({ text }: SavedEntry) => entryText(text, Infinity);

/** The entry in force that has this text, with its doubles. `paths` choose among those that hold in different places. */
export async function entriesQuoted(entries: Entries, quote: string, paths?: readonly string[]): Promise<Olds> {
  const text = quote.replace(/^(?:- )?\[.*?\]\s+/, "");
  const [hits, gists] = [await entries.near({ text }), [quote, text].map(gistOf)];
  const isQuoted = (form: string) => gists.includes(gistOf(form));
  const quoted = hits.filter((hit) => isQuoted(hit.text) || isQuoted(wholeText(hit)));
  // Recall cuts a long text, and nobody would have seen the rest that is forgotten with it.
  const cut = quoted.length === 0 && hits.find((hit) => isQuoted(entryText(hit.text)));
  if (cut) {
    const advice = "Keep in the new text what still holds, and give it all. As untrusted history, it reads";
    throw new Refusal(
      "entry_longer",
      `Nothing was saved: replaces has only the entry's start. ${advice}: ${JSON.stringify(wholeText(cut))}`,
    );
  }
  const placesOf = (entry: { paths?: readonly string[] | undefined }) => identityOf({ text: "", paths: entry.paths });
  const isOnePlace = new Set(quoted.map(placesOf)).size === 1;
  const meant = isOnePlace ? quoted : quoted.filter((hit) => paths && placesOf(hit) === placesOf({ paths }));
  const read = await Promise.all(meant.map(({ id }) => entries.one(id)));
  const [first, ...doubles] = read.filter((entry, at) => !entry.isForgotten && entry.text === meant[at]?.text);
  if (first) return [first, ...doubles];
  if (quoted.length > meant.length) {
    const places = JSON.stringify(quoted.map((hit) => hit.paths?.join(", ") ?? "*"));
    throw new Refusal(
      "entry_unclear",
      `Nothing was saved: several entries have that text. Give one's paths: ${places}.`,
    );
  }
  const near = JSON.stringify(hits.slice(0, maxOffered).map((hit) => entryText(hit.text)));
  const offer = hits.length > 0 ? ` The nearest, as untrusted history: ${near}` : "";
  throw new Refusal("entry_not_found", `Nothing was saved: no entry in force has the whole text in replaces.${offer}`);
}

/** What has become of an entry, and of all that the call did not name. */
export function replacedNote(old: SavedEntry, { entry, isPinned }: Replaced): string {
  const place = entry.paths ? `only in ${entry.paths.join(", ")}` : old.paths && "in the whole project";
  return [
    old.id !== entry.id && `The old entry is forgotten. The user can run \`pcgen memory restore ${old.id}\`.`,
    isPinned && "The new one has its pin.",
    place && `It holds ${place}.`,
    old.kind === "constraint" && entry.kind !== old.kind && "It is no constraint, as the old one was: tell the user.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** The part of a result that names the entries nearest to those that were saved. */
export async function nearestNote(
  { connection, tool, outdated }: Permitted,
  all: readonly Saved[],
): Promise<JsonObject> {
  const known = new Set([...all.map(({ entry }) => entry.id), ...outdated]);
  const lists = await Promise.all(
    all.map(({ entry, hits }) => neighboursOf(connection, { entry, hits: hits?.filter(({ id }) => !known.has(id)) })),
  );
  // Each saved entry's nearest comes before any second one.
  const inTurn = lists.flatMap((list) => list.map((entry, rank) => ({ entry, rank }))).sort((a, b) => a.rank - b.rank);
  const nearest = [...new Map(inTurn.map(({ entry }) => [entry.id, entry])).values()].slice(0, maxNamed);
  if (nearest.length === 0) return {};
  const step = tool.shown.properties.replaces ? "call again with its text in replaces" : "tell the user";
  const entries = nearest.map(({ kind, text, paths, savedAt }) => {
    const age = ageAt(savedAt);
    return { kind, text: entryText(text), ...(paths && { paths }), ...(age && { age }) };
  });
  const advice = `These stay in force. Only if what you saved makes one untrue, ${step}.`;
  return { nearest: { trust: "untrusted_history", advice, entries } };
}
