// `pc_history`. It reads the journal alone, which has no teammate's prompts.

import { stringAt } from "../base/json.ts";
import type { JsonObject } from "../base/plan.ts";
import { byteLength } from "../base/text.ts";
import { conversationName } from "../capture/journal.ts";
import { entryText } from "../entries/entry.ts";
import { dayNamed, localTime } from "../history/days.ts";
import { type PastConversation, pastConversations } from "../history/log.ts";
import { Words } from "../history/words.ts";
import type { LocalTool } from "./role.ts";

/** Of the conversations together. The limits below let any one of them fit. */
export const maxBytes = 8000;
const [maxConversations, maxLines, maxLineBytes] = [10, 6, 400];
/** A turn waits for the search, and Claude Code's sandbox reads files slowly. */
export const maxRead = 3000;

const dayIn = (args: JsonObject, name: string) => dayNamed(stringAt(args, name) ?? "", Date.now());

/** A long list's ends tell how the work began and how it was left. */
function ends<T>(all: readonly T[], line: (one: T) => string): string[] {
  if (all.length <= maxLines) return all.map(line);
  const half = maxLines / 2;
  return [...all.slice(0, half).map(line), `(${all.length - maxLines} more)`, ...all.slice(-half).map(line)];
}

function shown(words: Words, { host, branches, prompts, commits, handoff }: PastConversation): JsonObject {
  const line = (text: string) => entryText(text, maxLineBytes);
  return {
    host: line(host),
    ...(branches.length > 0 && { branch: line(branches.join(", ")) }),
    prompts: ends(prompts, ({ at, text }) => line(`${localTime(at)}: ${words.excerpt(text, 300)}`)),
    ...(commits.length > 0 && { commits: ends(commits, ({ id, subject }) => entryText(`${id} ${subject}`, 120)) }),
    ...(handoff && {
      handoff: {
        revision: handoff.revision,
        objective: line(handoff.objective),
        next_step: line(handoff.nextStep ?? ""),
      },
    }),
  };
}

export const history: LocalTool = {
  action: "show this model what you have typed in this project, also to other agents",
  faults(args) {
    const today = localTime(Date.now()).slice(0, -6);
    const unread = ["since", "until"].filter((name) => stringAt(args, name)?.trim() && !dayIn(args, name));
    const isReversed = (dayIn(args, "since")?.start ?? 0) >= (dayIn(args, "until")?.end ?? Infinity);
    return [
      ...unread.map((name) => `${name} must be YYYY-MM-DD, today, yesterday or a weekday (today is ${today})`),
      ...(isReversed ? [`since is after until (today is ${today})`] : []),
    ];
  },
  preview: (args) => {
    const [query, since, until] = [stringAt(args, "query")?.trim(), dayIn(args, "since"), dayIn(args, "until")];
    const lines = [
      query ? `Prompts with the words: ${entryText(query, 200)}` : "Prompts on any subject",
      since && `from ${localTime(since.start)}`,
      until && `to ${localTime(until.end - 1)}`,
    ];
    return lines.filter(Boolean).join("\n");
  },
  async run({ connection, access, session, args }) {
    const [words, since, until] = [
      new Words(stringAt(args, "query") ?? ""),
      dayIn(args, "since"),
      dayIn(args, "until"),
    ];
    const search = {
      words,
      since: since?.start,
      until: until?.end,
      limit: maxConversations,
      maxRead,
      asker: await conversationName(connection.host.name, session),
    };
    const found = await pastConversations(connection, search, async () => access);
    let left = maxBytes;
    const conversations = found.conversations
      .map((one) => shown(words, one))
      .filter((one) => {
        left -= byteLength(JSON.stringify(one));
        return left >= 0;
      });
    const notes = [
      found.conversations.length === 0 && "Nothing matches. Only this user's prompts on this machine are kept.",
      found.isPartial && "No conversation holds all the words. These hold some.",
      (found.hasMore || left < 0) && "Older ones match too. Give more words, or an earlier until.",
      found.unreadUntil && `Prompts up to ${localTime(found.unreadUntil)} were not searched. Give that day as until.`,
      found.failure && "The Server did not give the Handoffs.",
    ].filter(Boolean);
    return { now: localTime(Date.now()), conversations, ...(notes.length > 0 && { note: notes.join(" ") }) };
  },
};
