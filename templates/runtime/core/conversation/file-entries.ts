// Which of an opened file's entries a conversation still lacks, found with as few requests as can be.

import { Failure } from "../base/failure.ts";
import { resolved } from "../base/paths.ts";
import { digestOf } from "../base/text.ts";
import type { Entry } from "../entries/entry.ts";
import type { Block } from "../recall/block.ts";
import { fetchForFiles, matchesFor } from "../recall/files.ts";
import type { Ledger, Progress } from "./ledger.ts";
import type { Memory } from "./memory.ts";

const maxSettled = 2000;
const maxOwed = 20;
const restMs = 60_000;

const entryMark = ({ id, revision = 1 }: Pick<Entry, "id" | "revision">) => digestOf(`${id} ${revision}`);

function settle(progress: Progress, marks: readonly string[]): void {
  if (marks.length > 0) progress.settled = [...(progress.settled ?? []), ...marks].slice(-maxSettled);
}

/** What a prompt was given, and whether the Server answered it. */
export function noteGiven(progress: Progress, blocks: readonly Block[], isAnswering: boolean): void {
  settle(progress, blocks.flatMap(({ entries }) => entries.filter(({ id }) => id)).map(entryMark));
  progress.filesRestUntil = isAnswering ? undefined : Date.now() + restMs;
}

/** No fault of the Server makes it throw. */
export async function entriesForFiles(
  { connection, keeper, recalls }: Memory,
  ledger: Ledger,
  paths: readonly string[],
  since: number,
  mayWait: boolean,
): Promise<Block | undefined> {
  const [{ progress }, { settings, health, notices }] = [ledger, connection];
  if (settings.isVerbatim || recalls.isStalled || Date.now() < (progress.filesRestUntil ?? 0)) return undefined;
  const deadline = since + settings.httpBudgetMs;
  const catalog = await keeper.catalog(mayWait ? deadline : 0);
  const project = catalog?.placed.length && (await connection.lastProject().catch(() => undefined));
  if (!catalog || !project) return undefined;
  const known = await matchesFor(connection, project, catalog, [...paths, ...(progress.filesOwed ?? [])]);
  const settled = new Set(known.length > 0 ? progress.settled : []);
  const wanted = known.flat().filter(({ card }) => !settled.has(entryMark(card)));
  const owed = [...new Set(wanted.map(({ file }) => resolved(project.root, file)))].slice(0, maxOwed);
  progress.filesOwed = owed.length > 0 ? owed : undefined;
  const access = wanted.length > 0 && Date.now() < deadline && (await connection.open().catch(() => undefined));
  if (!access) return undefined;
  const fetching = fetchForFiles(connection, access, project, wanted, (text) => ledger.has(text));
  const answer = await health.waitUntil(deadline)("file", fetching);
  if (answer instanceof Failure) {
    notices.failed("Recall for a file", answer);
    // A quick failure costs the next file little.
    if (health.hasHung("file")) progress.filesRestUntil = Date.now() + restMs;
    return undefined;
  }
  progress.filesOwed = undefined;
  settle(
    progress,
    answer.settled.map(({ card }) => entryMark(card)),
  );
  return answer.block;
}
