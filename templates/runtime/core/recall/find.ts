// One prompt's requests, and what is made of their answers.

import { Failure } from "../base/failure.ts";
import { type Entry, isOwnMemory } from "../entries/entry.ts";
import { labelled } from "../entries/stale.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { type Wait, waitFully } from "../server/health.ts";
import { newerFirst, withAge } from "./age.ts";
import { blockOf, fitting } from "./block.ts";
import { type Found, nearInMeaning, worthGiving } from "./gate.ts";
import { inPlace } from "./in-place.ts";
import { languageOf } from "./language.ts";
import { entriesIn, fetchPrepared, verbatimBlock } from "./prepared.ts";
import { isFollowUp, type Query, queryFor } from "./query.ts";
import { findHits } from "./search.ts";

/** What the Server is asked about a subject: no secret, and no more than the contract admits. */
export async function queryOf({ secrets, plan, port }: Connection, subject: string): Promise<Query> {
  const prompt = secrets.redactEnds(subject, plan.limits.query);
  return queryFor(prompt, await languageOf(port, prompt));
}

/** Asks for the prepared context and searches, both at once. Throws a `Failure` when neither is answered. */
async function lookFor(connection: Connection, access: Access, query: Query, maxBytes: number, wait: Wait) {
  const [content, searched] = await Promise.all([
    wait("prepare", fetchPrepared(connection, access, query.prompt, maxBytes)),
    connection.settings.isVerbatim ? undefined : wait("search", findHits(connection, access, query)),
  ]);
  const hits = searched instanceof Failure ? undefined : searched;
  if (content instanceof Failure && !hits) throw content;
  const all = [...(hits?.byWords ?? []), ...(hits?.byMeaning ?? [])];
  // The prepared context names no kind, and cuts a text to its budget, which takes the fields with it.
  const prepared = entriesIn(content instanceof Failure ? "" : content).flatMap((entry) => {
    if (!isOwnMemory(entry)) return entry;
    return all.find(({ id }) => id === entry.id) ?? (hits && entry.original?.endsWith("…") ? [] : entry);
  });
  const found: Found = { hits, prepared };
  return { found, failure: [content, searched].find((answer) => answer instanceof Failure) };
}

/** What a prompt is given. For a follow-up that is nothing, and its one request only shows how the Server is. */
export async function fetchRecall(connection: Connection, access: Access, query: Query, maxBytes: number, wait: Wait) {
  if (connection.settings.isVerbatim || isFollowUp(query)) {
    const content = await wait("prepare", fetchPrepared(connection, access, query.prompt, maxBytes));
    if (content instanceof Failure) throw content;
    return { block: verbatimBlock(connection.settings.isVerbatim ? content : ""), failure: undefined };
  }
  const { found, failure } = await lookFor(connection, access, query, maxBytes, wait);
  const entries = worthGiving(query, await inPlace(connection, query.prompt, found, wait));
  const noted = await labelled(connection, entries.map(withAge), wait);
  return { block: blockOf(newerFirst(fitting(noted, maxBytes))), failure };
}

/** All that recall's requests find for a search, wherever it holds, the best first. Throws a `Failure` when all fail. */
export async function findEntries(
  connection: Connection,
  access: Access,
  subject: string,
  maxBytes: number,
): Promise<Entry[]> {
  const query = await queryOf(connection, subject);
  const { found } = await lookFor(connection, access, query, maxBytes, waitFully);
  const { hits, prepared } = found;
  const all = [...worthGiving(query, found), ...prepared, ...(hits?.byWords ?? []), ...nearInMeaning(hits)];
  return [...new Map(all.map((entry) => [entry.id ?? entry.text, entry])).values()];
}
