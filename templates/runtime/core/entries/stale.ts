// The paths of an entry that Git has moved or removed: how its line says so, and how it reads once it is mended.

import { Failure } from "../base/failure.ts";
import { isAbsolute } from "../base/paths.ts";
import { oneLine } from "../base/text.ts";
import type { Departure, Fate } from "../project/fates.ts";
import type { Project } from "../project/project.ts";
import type { Connection } from "../server/connection.ts";
import { type Wait, waitFully } from "../server/health.ts";
import type { Entry } from "./entry.ts";
import { wildcard } from "./glob.ts";
import { pathsNamedIn } from "./named-paths.ts";
import { pathIn } from "./places.ts";
import { Whereabouts } from "./whereabouts.ts";

const maxNoted = 3;
const maxLimitsFollowed = 200;

type Naming = Pick<Entry, "text" | "original" | "paths" | "savedAt" | "origin">;

interface Mention {
  /** As the entry has it. Of a pattern, that is the folder that it starts with. */
  readonly written: string;
  /** As `Whereabouts` takes it. */
  readonly name: string;
  readonly isLimit: boolean;
}

export interface StalePath extends Departure, Mention {}

const fixedStart = (path: string) => (wildcard.test(path) ? path.replace(/[^/]*[*?{].*/, "") : path);

function limitIn(path: string): Mention[] {
  const written = fixedStart(path.replace(/^!?(?:\.?\/)?/, ""));
  return written ? [{ written, name: `/${written}`, isLimit: true }] : [];
}

function nameIn(project: Project, named: string): Mention[] {
  const written = fixedStart(named);
  if (!isAbsolute(written)) return written ? [{ written, name: written, isLimit: false }] : [];
  const path = pathIn(project, written);
  return path ? [{ written, name: `/${path}${written.endsWith("/") ? "/" : ""}`, isLimit: false }] : [];
}

/** Git refuses a path that leads out of the checkout. */
const isPlain = ({ name }: Mention) => !/\/\/|(?:^|\/)\.{1,2}(?:\/|$)|\p{Cc}/u.test(name);

/** Another Scope's entry is about another repository. */
function mentionsIn(project: Project, { text, original = text, paths = [], origin }: Naming): Mention[] {
  const named = origin ? [] : pathsNamedIn(original).flatMap((name) => nameIn(project, name));
  return [...named, ...(origin ? [] : paths.flatMap(limitIn))].filter(isPlain);
}

function staleAmong(mentions: readonly Mention[], fates: ReadonlyMap<string, Fate>, savedAt = ""): StalePath[] {
  return mentions.flatMap((mention) => {
    const { livesAt, departure } = fates.get(mention.name) ?? {};
    if (!departure) return [];
    // An entry that was saved after the change means the file that has the name now. Without a date, so does a bare name.
    if (livesAt && !(savedAt ? Date.parse(savedAt) <= departure.at : /\/./.test(mention.name))) return [];
    // One that names the new path too tells of the move.
    const isNew = ({ name, isLimit }: Mention) =>
      isLimit === mention.isLimit && endsIn(departure.to, name) && !endsIn(departure.from, name);
    return mentions.some(isNew) ? [] : [{ ...mention, ...departure }];
  });
}

const slashed = (path: string) => `/${path}/`.replace(/\/+/g, "/");
const endsIn = (path: string | undefined, name: string) => path !== undefined && slashed(path).endsWith(slashed(name));

/** For each entry, in their order. Throws when Git fails. */
export async function stalePathsOf(connection: Connection, entries: readonly Naming[]): Promise<StalePath[][]> {
  const project = await connection.lastProject();
  const mentions = entries.map((entry) => mentionsIn(project, entry));
  const fates = await Whereabouts.of(connection).fates(
    project,
    mentions.flat().map(({ name }) => name),
  );
  return entries.map(({ savedAt }, at) => staleAmong(mentions[at] ?? [], fates, savedAt));
}

/** Nothing in it can end the line's brackets or its frame. */
const quoted = (path: string) =>
  `\`${oneLine(path, 200)
    .replaceAll("] ", ") ")
    .replace(/<|&lt;|`/gi, "‹")}\``;

const reachWords = { main: "", branch: " on this branch only", uncommitted: " on this branch only (not committed)" };

/** A sentence for each path. */
export function notesOn(stale: readonly StalePath[]): string[] {
  const noteOn = ({ from, to, reach }: StalePath) =>
    `${quoted(from)} was ${to ? `moved to ${quoted(to)}` : "removed"}${reachWords[reach]}`;
  return [...new Set(stale.map(noteOn))];
}

async function unlessFailing(connection: Connection, entries: readonly Naming[], wait: Wait) {
  const finding = stalePathsOf(connection, entries).catch((error) => {
    connection.port.log("warn", `Paths were not checked: ${oneLine(connection.secrets.redact(String(error)), 200)}`);
    return [];
  });
  const found = await wait("git", finding);
  return found instanceof Failure ? [] : found;
}

/** The same entries, and each stale one with its note. It never throws, and leaves out what Git does not tell in time. */
export async function labelled(connection: Connection, entries: readonly Entry[], wait = waitFully): Promise<Entry[]> {
  const found = entries.length > 0 ? await unlessFailing(connection, entries, wait) : [];
  return entries.map((entry, at) => {
    const notes = notesOn(found[at] ?? []);
    const more = notes.length > maxNoted ? [`${notes.length - maxNoted} more of its paths are gone`] : [];
    return notes.length > 0 ? { ...entry, stale: [...notes.slice(0, maxNoted), ...more].join("; ") } : entry;
  });
}

/** The new path in the manner of the old: from the same folder, and with a last slash only if that had one. */
function rewritten({ written, from, to = "" }: StalePath): string {
  const [said = "", old = "", now = ""] = [written, from, to].map((path) => path.replace(/\/$/, ""));
  const [above, slash] = [old.slice(0, Math.max(0, old.length - said.length)), written.slice(said.length)];
  if (said.length > old.length) return said.slice(0, -old.length) + now + slash;
  return (now.startsWith(above) ? now.slice(above.length) : now) + slash;
}

function movedLimit(path: string, stale: readonly StalePath[]): string {
  const [limit] = limitIn(path);
  const move = stale.find(({ isLimit, name, to }) => isLimit && to && name === limit?.name);
  return move ? path.replace(move.written, () => rewritten(move)) : path;
}

/** An entry's text and paths with the new names of those that have moved. */
export function mended({ text, paths }: Naming, stale: readonly StalePath[]) {
  const moves = new Map(stale.filter(({ isLimit, to }) => to && !isLimit).map((move) => [move.written, move]));
  // Only where a whole word names the path, since "a.py" is also the end of "data.py".
  const mendWord = (word: string) =>
    pathsNamedIn(word).reduce((mending, named) => {
      const move = moves.get(fixedStart(named));
      if (!move) return mending;
      const spelling = move.written.replace(/[^\w/]/g, (sign) => (/[$()*+.?[\]^{|}]/.test(sign) ? `\\${sign}` : sign));
      const end = named === move.written ? "(?![A-Za-z0-9/\\\\-]|[._]+[A-Za-z0-9])" : "";
      const whole = new RegExp(`(?<![A-Za-z0-9-][_./\\\\]?)${spelling.replaceAll("/", "[/\\\\]")}${end}`, "g");
      return mending.replace(whole, () => rewritten(move));
    }, word);
  return { text: text.replace(/\S+/g, mendWord), paths: paths?.map((path) => movedLimit(path, stale)) };
}

/** Gives what tells, of the paths of any of these entries, where they lie now. It never throws. */
export async function limitsFollowed(
  connection: Connection,
  entries: readonly Pick<Entry, "paths">[],
  wait = waitFully,
): Promise<(paths: readonly string[]) => readonly string[]> {
  const limits = [...new Set(entries.flatMap(({ paths }) => paths ?? []))].slice(0, maxLimitsFollowed);
  const found = limits.length > 0 ? await unlessFailing(connection, limits.map(limitedTo), wait) : [];
  const moves = found.flat().filter(({ to }) => to);
  return (paths) => {
    const moved = moves.length > 0 ? paths.map((path) => movedLimit(path, moves)) : paths;
    return moved.some((path, at) => path !== paths[at]) ? moved : paths;
  };
}

const limitedTo = (path: string) => ({ text: "", paths: [path] });
