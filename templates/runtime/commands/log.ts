// `pcgen log`.

import { partsOf, sourceId } from "../core/capture/capture.ts";
import { Journal } from "../core/capture/journal.ts";
import { pastConversations, readConversations } from "../core/history/log.ts";
import { Words } from "../core/history/words.ts";
import type { Connection } from "../core/server/connection.ts";
import { openScope } from "./open-scope.ts";
import { Unfinished } from "./problem.ts";
import { projectOf } from "./project.ts";
import { eachPrompt } from "./prompts.ts";

const maxExcerpt = 200;

interface Question {
  readonly words: string;
  readonly since?: number;
  readonly until?: number;
  readonly limit: number;
  readonly all: boolean;
}

const shown = ({ secrets }: Connection, words: Words, stored: string) => {
  const text = secrets.hideToken(stored);
  return { text, excerpt: words.excerpt(text, maxExcerpt) };
};

/** The newest of the Server's prompts that hold all the words, and that the journal lacks. The newest first. */
async function onlyOnServer(connection: Connection, words: Words, limit: number) {
  const [scope, { id }] = [await openScope(connection), await connection.project()];
  const [journal, scopeId, known] = [await Journal.of(connection.port, id), await scope.scopeId(), new Set<string>()];
  const isSought = (text: string) => words.heldBy(text).length === words.count;
  for await (const prompts of readConversations(journal, await journal.list())) {
    for (const prompt of prompts.filter(({ text }) => isSought(text)))
      for (const part of partsOf(prompt)) known.add(await sourceId(scopeId, { ...prompt, ...part }));
  }
  const found: { host: string; text: string }[] = [];
  let total = 0;
  await eachPrompt(scope, (prompt) => {
    if (known.has(prompt.id) || !isSought(prompt.text)) return;
    total++;
    if (found.push(prompt) > limit) found.shift();
  });
  return { total, prompts: found.reverse().map(({ host, text }) => ({ host, ...shown(connection, words, text) })) };
}

/** The journal is read with memory off too, and then the Server is asked nothing. */
export async function log(connection: Connection, { all, ...question }: Question) {
  const [words, { facts }] = [new Words(question.words), await projectOf(connection)];
  const reach = async () => (facts.enabled ? (await openScope(connection)).access : undefined);
  const found = await pastConversations(connection, { ...question, words }, reach);
  const conversations = found.conversations.map(({ host, session, branches, commits, handoff, ...rest }) => ({
    host,
    id: session,
    started_at: new Date(rest.startedAt),
    ended_at: new Date(rest.endedAt),
    branches,
    prompt_count: rest.promptCount,
    prompts: rest.prompts.map(({ id, at, branch, model, text }) => ({
      id,
      at: new Date(at),
      branch,
      provider: model?.provider,
      model: model?.id,
      ...shown(connection, words, text),
    })),
    commits,
    handoff: handoff && { revision: handoff.revision, objective: handoff.objective, next_step: handoff.nextStep },
  }));
  const result = {
    conversations,
    has_more: found.hasMore,
    is_partial: found.isPartial,
    handoffs_missing: found.failure?.message,
  };
  if (!all) return result;
  try {
    return { ...result, server: await onlyOnServer(connection, words, question.limit) };
  } catch (error) {
    throw new Unfinished(result, error);
  }
}
