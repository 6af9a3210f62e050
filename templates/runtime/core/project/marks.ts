// The file that `pcgen disable` leaves in a folder, so that it stays off through a move, and for another user.
// It can only turn memory off, so a download may bring one.

import type { Port } from "../base/port.ts";

export interface Mark {
  readonly folder: string;
  readonly path: string;
}

/** A repository's lies in `.git`, where all worktrees share it and no commit takes it. */
export const markOf = (folder: string, gitFolder?: string): Mark => ({
  folder,
  path: gitFolder ? `${gitFolder}/pcgen-off` : `${folder}/.pcgen-off`,
});

/** Both that a folder can have, as it may have become a repository. */
export const marksOf = (folder: string) => [markOf(folder), markOf(folder, `${folder}/.git`)];

/** One that cannot be read counts. */
export async function present(port: Port, marks: readonly Mark[]): Promise<Mark[]> {
  const texts = await Promise.all(marks.map(({ path }) => port.readFile(path).catch(() => "")));
  return marks.filter((_, i) => texts[i] !== undefined);
}
