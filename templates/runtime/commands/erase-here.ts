// What `pcgen memory erase` takes from this machine, whoever runs the Server.

import { Journal, type Owner } from "../core/capture/journal.ts";
import { eraseFrom } from "../core/lessons/erasing.ts";
import { digestOfPrompt, Lessons, lessonsOf } from "../core/lessons/lessons.ts";
import { holdsAny } from "../core/privacy/sought.ts";
import type { Connection } from "../core/server/connection.ts";
import { Marks } from "../learning/readings.ts";
import { withholdPast } from "../past/erased.ts";
import { readingChoices } from "./choices.ts";
import { openEntries } from "./open-scope.ts";
import { waitingTexts } from "./prompts.ts";

/** Enough to tell a prompt. A whole project's would not fit the engine. */
const maxShown = 500;
const readAtOnce = 200;

/** As `localserver.Erasure`. With ids, the texts are all that those entries have had. */
interface Erasure {
  readonly scope: string;
  readonly ids: readonly string[] | null;
  readonly texts: readonly string[] | null;
  readonly project: boolean;
  readonly everywhere: boolean;
}

const testFor = ({ ids, texts }: Erasure) => holdsAny(texts ?? [], Boolean(ids?.length));

/** This project's, and those of the projects whose prompts lie in the same Scope, and so go from the Server too. */
async function meantAmong<Kept extends { owner(): Promise<Owner> }>(
  connection: Connection,
  { scope, everywhere }: Erasure,
  sharers: readonly string[],
  [own, all]: [Kept, Kept[]],
) {
  const { id } = await connection.project();
  const shares = async (owner: Owner) => {
    const choice = await readingChoices(async (choices) => choices.get(owner.id));
    return sharers.includes(owner.serverId) || (await connection.chosenScope(choice, owner.scopeId))?.id === scope;
  };
  const meant = [own];
  for (const other of all) {
    const owner = await other.owner();
    if (owner.id !== id && (everywhere || (await shares(owner)))) meant.push(other);
  }
  return meant;
}

/** Gives what goes from the journals and the lessons. Where only a prompt's branch holds the text, the prompt stays without it. */
export async function eraseHistory(
  connection: Connection,
  { erasure, sharers, dryRun }: { erasure: Erasure; sharers: readonly string[] | null; dryRun: boolean },
) {
  const [{ port }, project] = [connection, await connection.project()];
  const journals = await meantAmong(connection, erasure, sharers ?? [], [
    await Journal.of(port, project.id),
    await Journal.all(port),
  ]);
  const [holds, prompts, branches] = [testFor(erasure), [] as string[], new Set<string>()];
  const [digests, conversations, changes] = [new Set<string>(), new Set<string>(), [] as (() => Promise<void>)[]];
  for (const journal of journals) {
    for (const unread = await journal.list(); unread.length > 0; ) {
      const listed = unread.splice(0, readAtOnce);
      for (const [at, prompt] of (await journal.readAll(listed.map(({ id }) => id))).entries()) {
        const { id = "", conversation = "" } = listed[at] ?? {};
        const goes = prompt && (erasure.project || holds(prompt.text));
        if (goes) prompts.push(prompt.text.slice(0, maxShown).toWellFormed());
        if (goes) digests.add(digestOfPrompt(prompt.text));
        if (goes) conversations.add(conversation);
        // One that cannot be read may hold the text.
        if (goes || !prompt) changes.push(() => journal.remove(id));
        else if (holds(prompt.branch)) {
          branches.add(prompt.branch);
          changes.push(() => journal.change(id, { branch: "" }));
        }
      }
    }
    if (erasure.project) changes.push(() => journal.clear());
  }
  const marks = await Marks.load(port);
  for (const conversation of conversations) changes.push(() => marks.forget(conversation, digests));
  const eraseLessons = async () => {
    const sought = { isAll: erasure.project, holds, prompts: digests };
    const texts: string[] = [];
    const shelves: [Lessons, Lessons[]] = [await lessonsOf(connection), await Lessons.all(port)];
    for (const lessons of await meantAmong(connection, erasure, sharers ?? [], shelves))
      texts.push(...(await eraseFrom(lessons, sought, dryRun)));
    return texts;
  };
  const owners = await Promise.all(journals.map((journal) => journal.owner()));
  const projects = erasure.everywhere ? undefined : [...new Set([project.id, ...owners.flatMap(({ id }) => id || [])])];
  // First, so that nothing is learned from the hosts' files once the lessons are clean.
  const past = await withholdPast(connection, { projects, holds: erasure.project ? () => true : holds }, dryRun);
  // Before the prompts go, by which a second run would find them. And after, for one that was being learned.
  const lessons = await eraseLessons();
  for (const change of dryRun ? [] : [...changes, eraseLessons]) await change();
  return { prompts, branches: [...branches], lessons, past };
}

/** For a Server that cannot be erased from: the erasure with its ids' texts, and the waiting prompts that it means. */
export async function erasableHere(connection: Connection, asked: Erasure) {
  const entries = asked.ids?.length ? await openEntries(connection) : undefined;
  const named = (await entries?.named(asked.ids ?? [])) ?? [];
  const versions = [...named, ...((await entries?.earlierContents(named)) ?? [])];
  const erasure = { ...asked, texts: entries ? versions.map(({ text }) => text) : asked.texts };
  const [holds, all] = [testFor(erasure), Object.entries(await waitingTexts(connection, asked.everywhere))];
  return { erasure, waiting: Object.fromEntries(all.filter(([, text]) => asked.project || holds(text))) };
}
