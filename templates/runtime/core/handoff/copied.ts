// Whether a branch's changes have reached a trunk as other commits, by a rebase or a squash. Git's own patch ids see no
// squash, and differ when the lines around a change do.

import type { Clone } from "./clone.ts";

/** A branch that changes more files is judged by these. */
const maxFiles = 40;
const maxPatchLength = 1_000_000;
const patch = [
  "-p",
  "-U0",
  "--no-renames",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--full-index",
  "--no-prefix",
];

/** The lines that a patch adds to or takes from each file on balance, which holds however Git has lined them up. */
function changesIn(diff: string): string[] {
  return diff.split(/^diff --git /m).flatMap((file) => {
    const [name, ...lines] = file.split("\n");
    const start = lines.findIndex((line) => line.startsWith("@@"));
    // A binary or empty file, or a new mode, shows only in the heading.
    if (start < 0)
      return lines.flatMap(
        (line) => /(?<=^index \w+\.\.)\w+|^new mode .*/.exec(line)?.map((is) => `${name} ${is}`) ?? [],
      );
    const balance = new Map<string, number>();
    for (const line of lines.slice(start).filter((line) => line[0] === "+" || line[0] === "-"))
      balance.set(line.slice(1), (balance.get(line.slice(1)) ?? 0) + (line[0] === "+" ? 1 : -1));
    return [...balance].flatMap(([line, count]) => (count === 0 ? [] : `${name} ${count > 0 ? "+" : "-"}${line}`));
  });
}

/** True when the trunks have made every change that the branch made since it left them. */
export async function isCopied(clone: Clone, trunks: readonly string[], tip: string): Promise<boolean> {
  const base = (await clone.git("merge-base", tip, ...trunks))?.trim();
  const names = base && (await clone.git("diff-tree", "-r", "-z", "--name-only", "--no-renames", base, tip));
  if (!base || !names) return false;
  const files = names.split("\0").filter(Boolean).slice(0, maxFiles);
  const [ours, theirs] = await Promise.all([
    clone.git("diff-tree", "-r", ...patch, base, tip, "--", ...files),
    clone.git("log", "--no-merges", "--format=", ...patch, ...trunks, "--not", tip, "--", ...files),
  ]);
  if (!ours || !theirs || ours.length + theirs.length > maxPatchLength) return false;
  const [wanted, made] = [changesIn(ours), new Set(changesIn(theirs))];
  return wanted.length > 0 && wanted.every((change) => made.has(change));
}
