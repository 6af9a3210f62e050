// The rules of a briefing are its constraints and pinned entries. It grows to hold them, up to a ceiling.

import { byteLength, digestOf } from "../base/text.ts";
import { distinct, type Entry } from "../entries/entry.ts";
import { covers } from "../entries/places.ts";
import type { Connection } from "../server/connection.ts";
import { lineOf } from "./block.ts";

/** With the longest Handoff and the frame, this is still less than the 10,000 bytes that Codex passes on. */
const leastCeiling = 8000;

/** The most that the rules' lines may take. */
export const ceilingOf = ({ settings }: Connection) => Math.max(leastCeiling, settings.briefBytes);

export const bytesOf = (entries: readonly Entry[]) => byteLength(entries.map((entry) => `${lineOf(entry)}\n`).join(""));

/** Whether it holds for all work in this folder. Any other entry arrives with its files. */
export const holdsIn =
  (folder: string) =>
  ({ paths }: Pick<Entry, "paths">) =>
    !paths || covers(paths, folder);

/** Those without a date come last. Among equal dates, the order is by default neither the Server's nor the alphabet's. */
export function newestFirst(entries: readonly Entry[], keyOf = digestOf): Entry[] {
  return entries
    .map((entry) => ({ entry, at: Date.parse(entry.savedAt ?? "") || 0, key: keyOf(lineOf(entry)) }))
    .sort((a, b) => b.at - a.at || (a.key < b.key ? -1 : 1))
    .map(({ entry }) => entry);
}

export interface Rules {
  readonly pinned: readonly Entry[];
  readonly constraints: readonly Entry[];
}

/** In the order in which they are kept. A pin is how a person keeps an old constraint. */
export function rulesIn(folder: string, { pinned, constraints }: Rules): Entry[] {
  return distinct([pinned, constraints].flatMap((list) => newestFirst(list.filter(holdsIn(folder)))));
}

export function remedyOf({ plan, host }: Connection): string {
  const [setting] = plan.settings[host.name].briefBytes.env;
  return `limit rules to their folders with 'pcgen memory edit ID --path PATH', forget some, or raise ${setting}`;
}

export interface Excess {
  /** From the project's top. */
  readonly folder: string;
  readonly rules: number;
  readonly bytes: number;
}

/** No conversation starts in a file. */
const isFolder = (path: string) => !/[*?{!]|[^/]\.\w+$/.test(path);

/** Where the rules pass the ceiling: in this folder, or else in one that a rule is limited to. */
export function excessOf(rules: Rules, here: string, ceiling: number): Excess | undefined {
  const paths = [...rules.pinned, ...rules.constraints].flatMap(({ paths = [] }) => paths);
  const folders = paths.map((path) => path.replace(/(?:\/\**)+$/, "")).filter(isFolder);
  for (const folder of new Set([here, ...folders.sort()])) {
    const held = distinct([...rules.pinned, ...rules.constraints].filter(holdsIn(folder)));
    const bytes = bytesOf(held);
    if (bytes > ceiling) return { folder, rules: held.length, bytes };
  }
  return undefined;
}
