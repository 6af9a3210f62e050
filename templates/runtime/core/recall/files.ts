// What the agent is told when it opens a file. Only its path is looked at, and that stays on this machine.

import { resolved } from "../base/paths.ts";
import { byteLength } from "../base/text.ts";
import { closerFirst, type Match, matchesOf, matchOf } from "../entries/by-file.ts";
import { type Catalog, cardOf, readEntries } from "../entries/catalog.ts";
import { distinct, type Entry, entryText, keyOf } from "../entries/entry.ts";
import { movedCards } from "../entries/moved-cards.ts";
import { pathIn } from "../entries/places.ts";
import { labelled, limitsFollowed } from "../entries/stale.ts";
import { pathByGit } from "../project/file-path.ts";
import type { Project } from "../project/project.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { newerFirst, withAge } from "./age.ts";
import { type Block, blockOf, fitting, framed, lineOf } from "./block.ts";

const maxFileEntries = 10;
const maxFileBytes = 4000;
/** Entries turn out to be given already, or gone. Each further round reads as many more. */
const maxRounds = 3;
const maxFilesNamed = 3;
/** No path in a checkout is taken to be deeper. */
const maxEnds = 16;
const minCutBytes = 100;

/** Every end of a path, one of which it would have in another checkout. */
function endsOf(path: string): string[] {
  const names = path.split(/[\\/]/).slice(-maxEnds);
  return names.map((_, at) => names.slice(at).join("/"));
}

type MatchesOf = (file: string) => Match[];

interface Place {
  readonly whole: string;
  /** Its path in the checkout, if it seems to lie there. */
  readonly plain: string | undefined;
  readonly ends: readonly string[];
}

async function placeOf({ port }: Connection, project: Project, given: string): Promise<Place> {
  const path = given.startsWith("~/") ? `${await port.home().catch(() => "")}${given.slice(1)}` : given;
  const [whole, plain] = [resolved(project.directory, path), pathIn(project, path)];
  return { whole, plain, ends: endsOf(plain ?? whole) };
}

async function fileIn({ port }: Connection, project: Project, matcher: MatchesOf, { whole, plain, ends }: Place) {
  const cardsOf = (file: string) => matcher(file).map(({ card }) => card);
  // A worktree may lie inside the checkout too. Git is asked where hosts keep theirs, or if that would bring an entry.
  const known = new Set(plain === undefined || plain.includes("worktrees/") ? [] : cardsOf(plain));
  const mayMatter = ends.some((end) => cardsOf(end).some((card) => !known.has(card)));
  return (mayMatter ? await pathByGit(port, project, whole) : undefined) ?? plain;
}

/** For each of these paths that any entry bears on, those entries. It makes no request. */
export async function matchesFor(connection: Connection, project: Project, catalog: Catalog, paths: readonly string[]) {
  const { placed } = catalog;
  // An entry that is limited to a path which has moved also bears on the files that lie there now.
  const lists = [placed, await movedCards(connection, project, placed)].filter(({ length }) => length);
  const matcher: MatchesOf = (file) => lists.flatMap((cards) => matchesOf(cards, file, project.root));
  const places = await Promise.all(paths.map((path) => placeOf(connection, project, path)));
  const found = await Promise.all(places.map((place) => fileIn(connection, project, matcher, place)));
  const files = [...new Set(found)].flatMap((file) => file || []);
  return files.map((file) => matcher(file)).filter(({ length }) => length);
}

function layoutFor(files: readonly string[], leftOut: number): Block["layout"] {
  const more = files.length > maxFilesNamed ? ` and ${files.length - maxFilesNamed} more` : "";
  const heading = `About ${entryText(files.slice(0, maxFilesNamed).join(", "), 300)}${more}:`;
  const ending = leftOut > 0 ? [`${leftOut} more ${leftOut === 1 ? "entry was" : "entries were"} left out.`] : [];
  return (entries) => framed([heading, ...entries.map(lineOf), ...ending]);
}

/** A first entry that is larger than all the room is cut, as it would never be given otherwise. */
function fittingOrCut(entries: readonly Entry[], maxBytes: number): Entry[] {
  const [[first], whole] = [entries, fitting(entries, maxBytes)];
  if (!first || whole[0] === first) return whole;
  const room = maxBytes - byteLength(lineOf({ ...first, text: "" })) - 1;
  return [{ ...first, text: entryText(first.text, Math.max(minCutBytes, room)) }];
}

/**
 * The block for these matches, without what `isHeld`. `settled` are the matches that need not be read again, as they are
 * in it, held or gone. Throws a `Failure`.
 */
export async function fetchForFiles(
  connection: Connection,
  access: Access,
  { root }: Project,
  matches: readonly Match[],
  isHeld: (text: string) => boolean = () => false,
): Promise<{ block: Block; settled: Match[] }> {
  const ids = new Set<string>();
  const waiting = matches.toSorted(closerFirst).filter(({ card }) => !ids.has(card.id) && ids.add(card.id));
  const [asked, found] = [[] as Match[], [] as Entry[]];
  const fileOf = ({ id }: Entry) => asked.find(({ card }) => card.id === id)?.file ?? "";
  for (let round = 0; round < maxRounds && waiting.length > 0 && found.length < maxFileEntries; round++) {
    const some = waiting.splice(0, maxFileEntries - found.length);
    asked.push(...some);
    const entries = await readEntries(
      connection,
      access,
      some.map(({ card }) => card),
    );
    const followed = await limitsFollowed(connection, entries);
    // An entry may have been revised to be about other files.
    const bears = (entry: Entry) =>
      [entry.paths, entry.paths && followed(entry.paths)].some((paths) =>
        matchOf(cardOf({ ...entry, paths }), fileOf(entry), root),
      );
    found.push(...entries.filter((entry) => bears(entry) && !isHeld(keyOf(entry))));
  }
  const fresh = await labelled(connection, distinct(found).map(withAge));
  const given = newerFirst(fittingOrCut(fresh, Math.min(maxFileBytes, connection.settings.maxBytes ?? 0)));
  const cut = fresh.filter((entry) => !given.some(({ id }) => id === entry.id));
  return {
    block: blockOf(given, layoutFor([...new Set(given.map(fileOf))], waiting.length + cut.length)),
    settled: asked.filter(({ card }) => !cut.some(({ id }) => id === card.id)),
  };
}
