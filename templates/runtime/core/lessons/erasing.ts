// What `pcgen memory erase` takes from a project's lessons.

import type { Lessons, Shelf } from "./lessons.ts";

interface Sought {
  readonly isAll: boolean;
  holds(text: string): boolean;
  /** The digests of the prompts that go. A lesson drawn from one may say the text in other words. */
  readonly prompts: ReadonlySet<string>;
}

/** Gives the texts of the waiting and dropped lessons that go. */
export async function eraseFrom(lessons: Lessons, { isAll, holds, prompts }: Sought, dryRun: boolean) {
  const goes = (texts: readonly string[], sources: readonly string[]) =>
    isAll || texts.some(holds) || sources.some((digest) => prompts.has(digest));
  const take = (shelf: Shelf) => {
    const waiting = shelf.waiting.filter(({ text, when, said }) =>
      goes(
        [text, when, ...said.map(({ quote }) => quote)],
        said.map(({ prompt }) => prompt),
      ),
    );
    const dropped = shelf.dropped.filter((one) => goes([one.text, one.when], one.prompts));
    shelf.waiting = shelf.waiting.filter((one) => !waiting.includes(one));
    shelf.dropped = shelf.dropped.filter((one) => !dropped.includes(one));
    return [...waiting, ...dropped].map(({ text }) => text);
  };
  return dryRun ? take(await lessons.shelf()) : lessons.change(take);
}
