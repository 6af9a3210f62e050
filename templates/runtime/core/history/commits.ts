// The person's commits, and the conversation that each was made in.

import { oneLine } from "../base/text.ts";
import type { Listed } from "../capture/journal.ts";
import type { Connection } from "../server/connection.ts";

/** A commit that comes this long after a prompt is no longer that prompt's work. */
const afterPromptMs = 3_600_000;
const [maxRead, timeoutMs] = [5000, 5000];

export interface Commit {
  readonly id: string;
  readonly at: number;
  readonly subject: string;
}

/** On any branch, the oldest first. They go by the author's date, which a rebase keeps. None when Git fails. */
export async function ownCommits(connection: Connection, since: number): Promise<Commit[]> {
  const { root, gitFolder } = await connection.lastProject();
  const git = async (...args: string[]) =>
    (await connection.port.run("git", ["-C", root, ...args], timeoutMs).catch(() => undefined))?.output ?? "";
  const author = gitFolder && /<.*>/.exec(await git("var", "GIT_AUTHOR_IDENT"))?.[0];
  if (!author) return [];
  const which = ["--branches", "HEAD", "--ignore-missing", "--no-merges", `--since=@${Math.floor(since / 1000)}`];
  const whose = ["--fixed-strings", "--regexp-ignore-case", "--no-use-mailmap", `--author=${author}`];
  const form = ["--no-show-signature", "--encoding=UTF-8", "--format=%h %at %s", `--max-count=${maxRead}`];
  const lines = (await git("log", ...whose, ...form, ...which, "--")).split("\n").filter(Boolean);
  const commits = lines.reverse().map((line) => {
    const [id = "", seconds = ""] = line.split(" ", 2);
    // Git's times are whole seconds.
    return { id, at: 1000 * Number(seconds) + 999, subject: line.slice(id.length + seconds.length + 2) };
  });
  return commits.sort((a, b) => a.at - b.at);
}

/** The newest of the prompts, which are in order, that was typed by a time. */
function lastBy(prompts: readonly Listed[], time: number): Listed | undefined {
  let [low, high] = [0, prompts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((prompts[middle]?.at ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return prompts[low - 1];
}

/** Those made soon after one of a conversation's prompts. After its last, they count only until another conversation's. */
export function madeDuring(commits: readonly Commit[], own: readonly Listed[], all: readonly Listed[]): Commit[] {
  return commits.filter(({ at }) => {
    const before = lastBy(own, at);
    return before && at - before.at < afterPromptMs && (before !== own.at(-1) || before.id === lastBy(all, at)?.id);
  });
}

export const shownCommit = ({ secrets }: Connection, { id, subject }: Commit) => ({
  id,
  subject: oneLine(secrets.redact(subject), 200),
});
