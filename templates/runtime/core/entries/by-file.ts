// Which of a catalog's entries bear on a file, and how closely.

import { digestOf } from "../base/text.ts";
import type { PlacedCard } from "./catalog.ts";
import { globMatches, wildcard } from "./glob.ts";
import { maxNameLength } from "./named-paths.ts";
import { covers } from "./places.ts";

/** The closer comes first. */
const [namedWithFolder, named, covered, inNamedFolder] = [0, 1, 2, 3];

export interface Match {
  readonly card: PlacedCard;
  readonly file: string;
  readonly tier: number;
  /** How many folders deep the path that matched is. */
  readonly depth: number;
}

const depthOf = (path: string) => path.split("/").filter((name) => name && !wildcard.test(name)).length;

type Names = ReadonlyMap<string, Pick<Match, "tier" | "depth">>;

/** By their digests, all the names that a text can have for this file or a folder above it. */
function namesOf(file: string, root: string): Names {
  const [parts, top] = [file.split("/"), root.replace(/\/$/, "")];
  const names = new Map([[digestOf(`/${file}`), { tier: namedWithFolder, depth: parts.length }]]);
  for (let end = 1; end <= parts.length; end++) {
    const add = (name: string, depth: number) => {
      const tier = end < parts.length ? inNamedFolder : name.includes("/") ? namedWithFolder : named;
      for (const one of end < parts.length ? [name, `${name}/`] : [name]) names.set(digestOf(one), { tier, depth });
    };
    for (let start = end - 1; start >= 0; start--) {
      const name = parts.slice(start, end).join("/");
      if (name.length > maxNameLength) break;
      add(name, end - start);
      // Any other name that starts with a slash is mostly a URL's path, or lies elsewhere on a machine.
      if (start === 0 && top) add(`${top}/${name}`, end);
    }
  }
  return names;
}

/** Undefined for an entry that does not bear on the file, which lies in the checkout at `root`. */
export function matchOf(card: PlacedCard, file: string, root: string, own = namesOf(file, root)): Match | undefined {
  const { paths = [], names = [], patterns = [] } = card;
  if (!covers(paths, file)) return undefined;
  const matches = names.flatMap((name) => own.get(name) ?? []).map((closeness) => ({ card, file, ...closeness }));
  for (const pattern of patterns) {
    if (globMatches(`**/${pattern.replace(/\/$/, "")}`, file))
      matches.push({ card, file, tier: inNamedFolder, depth: depthOf(pattern) });
  }
  if (paths.length > 0) {
    const limits = paths.filter((path) => !path.startsWith("!") && covers([path], file));
    const depth = Math.max(0, ...limits.map(depthOf));
    matches.push({ card, file, tier: limits.includes(file) ? namedWithFolder : covered, depth });
  }
  return matches.sort(closerFirst)[0];
}

/** No number of closer entries keeps a constraint out. */
export const closerFirst = (a: Match, b: Match) =>
  Number(!a.card.isConstraint) - Number(!b.card.isConstraint) || a.tier - b.tier || b.depth - a.depth;

/** A file or folder name that all which matches the path has, or else their extension, or else nothing. */
function keyOf(path: string): string {
  if (!wildcard.test(path)) return path.split("/").findLast(Boolean) ?? "";
  const names = (path.split("{", 1)[0] ?? "").split("/").slice(0, -1);
  return names.findLast((name) => name && name !== "." && !wildcard.test(name)) ?? /\.\w+$/.exec(path)?.[0] ?? "";
}

function keysOf({ paths, names = [], patterns = [] }: PlacedCard): string[] {
  if (!paths) return [...names, ...patterns.map(keyOf)];
  // An entry with paths bears on no file outside them, whatever it names.
  return paths.some((path) => !path.startsWith("!")) ? paths.map(keyOf) : [""];
}

const indexes = new WeakMap<readonly PlacedCard[], Map<string, PlacedCard[]>>();

/** It is made once for a catalog, so that a file is held against few of thousands of entries. */
export function indexOf(cards: readonly PlacedCard[]): ReadonlyMap<string, readonly PlacedCard[]> {
  const index = indexes.get(cards) ?? new Map<string, PlacedCard[]>();
  for (const card of indexes.has(cards) ? [] : cards) {
    for (const key of keysOf(card)) if (!index.get(key)?.push(card)) index.set(key, [card]);
  }
  indexes.set(cards, index);
  return index;
}

export function matchesOf(cards: readonly PlacedCard[], file: string, root: string): Match[] {
  const [index, names] = [indexOf(cards), namesOf(file, root)];
  const keys = ["", ...file.split("/"), ...(file.match(/\.\w+(?=\/|$)/g) ?? []), ...names.keys()];
  const near = new Set(keys.flatMap((key) => index.get(key) ?? []));
  return [...near].flatMap((card) => matchOf(card, file, root, names) ?? []);
}
