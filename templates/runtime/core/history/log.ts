// This project's past conversations, for `pcgen log` and `pc_history`.

import { Failure } from "../base/failure.ts";
import { Journal, type JournalPrompt, type Listed } from "../capture/journal.ts";
import { erasedText } from "../entries/entry.ts";
import { type Handoff, handoffAt } from "../handoff/handoffs.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { madeDuring, ownCommits, shownCommit } from "./commits.ts";
import { revisionsMade } from "./handoffs.ts";
import type { Words } from "./words.ts";

/** Claude Code's sandbox answers many reads at once much sooner than one by one. */
const readAtOnce = 200;
/** A prompt that is older did not lead to a search. */
const turnMs = 3_600_000;

export interface Search {
  readonly words: Words;
  /** In milliseconds. A prompt counts from `since` on, and before `until`. */
  readonly since?: number | undefined;
  readonly until?: number | undefined;
  /** The most conversations to give. */
  readonly limit: number;
  /** The conversation that asks. Its prompt that has led to the search holds the words, and answers nothing. */
  readonly asker?: string | undefined;
  /** The most prompts to look through, from the newest. */
  readonly maxRead?: number;
}

export type Found = JournalPrompt & Listed;

export interface PastConversation {
  readonly host: string;
  readonly session: string;
  /** The times and the branches are those of its prompts within the search's times. */
  readonly startedAt: number;
  readonly endedAt: number;
  readonly branches: readonly string[];
  readonly promptCount: number;
  /** Those that hold a word, or all when there are no words or only the branch holds them. The oldest first. */
  readonly prompts: readonly Found[];
  readonly commits: readonly { readonly id: string; readonly subject: string }[];
  readonly handoff?: Handoff | undefined;
}

/** Each conversation's prompts, the conversation with the newest prompt first. */
function byConversation(prompts: readonly Listed[]): Listed[][] {
  const groups = new Map<string, Listed[]>();
  for (const prompt of prompts.toReversed()) {
    const group = groups.get(prompt.conversation);
    if (group) group.push(prompt);
    else groups.set(prompt.conversation, [prompt]);
  }
  return [...groups.values()].map((group) => group.reverse());
}

/** Reads the conversations in turn, a few ahead. */
export async function* readConversations(journal: Journal, prompts: readonly Listed[]): AsyncGenerator<Found[]> {
  const unread = byConversation(prompts).reverse();
  while (unread.length > 0) {
    const batch: Listed[][] = [];
    for (let count = 0; count < readAtOnce && unread.length > 0; count += batch.at(-1)?.length ?? 0)
      batch.push(unread.pop() ?? []);
    const listed = batch.flat();
    const records = await journal.readAll(listed.map(({ id }) => id));
    let next = 0;
    for (const group of batch) {
      // Two processes may each have found the same message in a transcript.
      const byMessage = new Map<string, Found>();
      for (const one of group) {
        const record = records[next++];
        if (record && !byMessage.has(record.message)) byMessage.set(record.message, Object.assign(record, one));
      }
      if (byMessage.size > 0) yield [...byMessage.values()];
    }
  }
}

function matchOf(words: Words, all: readonly Found[]) {
  const branches = [...new Set(all.map(({ branch }) => branch))].filter(Boolean);
  // One look at the whole conversation spares most prompts their own.
  const held = words.count > 0 ? words.heldBy([...branches, ...all.map(({ text }) => text)].join("\n")).length : 0;
  return { all, branches, held };
}

/** Those that hold all the words. Only if there is none, those that hold the most of them. */
async function findMatches(journal: Journal, listed: readonly Listed[], { words, limit }: Search) {
  let [best, matches] = [Math.min(1, words.count), [] as ReturnType<typeof matchOf>[]];
  for await (const prompts of readConversations(journal, listed)) {
    const match = matchOf(words, prompts);
    if (match.held > best) [best, matches] = [match.held, []];
    if (match.held === best && matches.length <= limit) matches.push(match);
    if (best === words.count && matches.length > limit) break;
  }
  const isPartial = matches.length > 0 && best < words.count;
  return { matches: matches.slice(0, limit), hasMore: matches.length > limit, isPartial };
}

/**
 * The newest first. `reach` is asked for the Server only when one of them made a Handoff. If that fails, they are given
 * without their Handoffs, beside the failure.
 */
export async function pastConversations(
  connection: Connection,
  search: Search,
  reach: () => Promise<Access | undefined>,
) {
  const { words, since = 0, until = Infinity, asker, maxRead = Infinity } = search;
  const journal = await Journal.of(connection.port, (await connection.project()).id);
  const everyPrompt = await journal.list(since);
  const asking =
    asker && everyPrompt.findLast(({ conversation, at }) => conversation === asker && at > Date.now() - turnMs);
  const inTime = everyPrompt.filter((one) => one.at < until && one !== asking);
  const { matches, ...found } = await findMatches(journal, inTime.slice(-maxRead), search);
  const rest = { ...found, unreadUntil: inTime.at(-maxRead - 1)?.at };
  if (matches.length === 0) return { ...rest, conversations: [], failure: undefined };

  const start = Math.min(...matches.map(({ all }) => all[0]?.at ?? 0));
  const [commits, revisions] = await Promise.all([ownCommits(connection, start), revisionsMade(connection, journal)]);
  let access: ReturnType<typeof reach> | undefined;
  let failure: Failure | undefined;
  const handoffOf = async (conversation: string) => {
    const revision = revisions.get(conversation);
    if (revision === undefined) return undefined;
    access ??= reach();
    const reached = await access;
    const handoff = reached && (await handoffAt(connection, reached, revision));
    return handoff?.objective === erasedText ? undefined : handoff;
  };
  const describe = async ({ all, branches }: (typeof matches)[number]): Promise<PastConversation> => {
    const [{ host, session, at, conversation }] = all as [Found];
    const holding = all.filter(({ text }) => words.heldBy(text).length > 0);
    return {
      host,
      session,
      startedAt: at,
      endedAt: all.at(-1)?.at ?? at,
      branches,
      promptCount: all.length,
      prompts: holding.length > 0 ? holding : all,
      commits: madeDuring(commits, all, everyPrompt).map((commit) => shownCommit(connection, commit)),
      handoff: await handoffOf(conversation).catch((error) => {
        failure = Failure.from(error);
        return undefined;
      }),
    };
  };
  const conversations = await Promise.all(matches.map(describe));
  return { ...rest, conversations, failure: failure as Failure | undefined };
}
