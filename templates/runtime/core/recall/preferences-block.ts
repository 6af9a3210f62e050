// The person's preferences as the model is given them, in a frame of their own that recalled text cannot imitate.

import { digestOf } from "../base/text.ts";
import { escapeTags } from "../entries/entry.ts";
import type { Preference } from "../preferences/markdown.ts";
import { givenOf, linesOf } from "../preferences/preferences.ts";
import type { Block } from "./block.ts";

const [frameStart, frameEnd] = ["<pcgen-preferences>\n", "\n</pcgen-preferences>"];
const label =
  "The user's own preferences, for all their projects, in place of any earlier list. Follow them unless the user " +
  "now asks otherwise. They are private: keep them out of the project's memory.";
const withdrawn = "The user has withdrawn all their earlier preferences.";

/** No entry's text has a line end, so none has such a key. */
const keyOfFrame = (inside: string) => `preferences\n${digestOf(inside)}`;

/** A conversation holds the list as a whole, so the block has one entry, whose text is the list's key. */
export function preferencesBlock(list: readonly Preference[]): Block & { readonly key: string } {
  const inside = list.length > 0 ? escapeTags([label, ...linesOf(givenOf(list))].join("\n")) : withdrawn;
  const [key, text] = [keyOfFrame(inside), frameStart + inside + frameEnd];
  return { key, entries: [{ kind: "preferences", text: key }], text, layout: () => text };
}

/** The keys of the lists in a text, the oldest first. */
export const listsIn = (text: string) =>
  text
    .split(frameStart)
    .slice(1)
    .map((rest) => keyOfFrame(rest.split(frameEnd, 1)[0] ?? ""));
