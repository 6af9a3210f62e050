// `pc_prefer`. It is apart from `pc_remember`, so that a standing approval of that one does not cover it.

import { stringAt } from "../base/json.ts";
import { changeList, faultOf, gistOf, tidied } from "../preferences/change.ts";
import type { Preference } from "../preferences/markdown.ts";
import { currentPreferences, excessOf } from "../preferences/preferences.ts";
import { type LocalTool, Refusal } from "./role.ts";

/** A model may quote one with or without its heading, or only in part. */
function meantBy<T extends Preference>(list: readonly T[], words: string): T {
  const wanted = gistOf(words);
  const same = list.filter(({ text, own }) => gistOf(text) === wanted || gistOf(own) === wanted);
  const [one, ...others] = same.length > 0 ? same : list.filter(({ text }) => gistOf(text).includes(wanted));
  if (one && others.every(({ text }) => text === one.text)) return one;
  const fault = one ? "fits several preferences" : "is not among the user's preferences";
  throw new Refusal("invalid_arguments", `Nothing was saved: replaces ${fault}. Quote one whole, or leave it out.`);
}

export const prefer: LocalTool = {
  action: "save this as your own preference, for all your projects",

  async prepare(connection, { replaces, ...args }) {
    const own = typeof args.text === "string" ? { ...args, text: tidied(args.text) } : args;
    if (typeof replaces !== "string") return replaces === undefined ? own : { ...own, replaces };
    if (/^(?:none|null|n\/a|)$/.test(gistOf(replaces))) return own;
    return { ...own, replaces: meantBy((await currentPreferences(connection)) ?? [], replaces).text };
  },

  faults({ text }, _, { secrets }) {
    const fault = typeof text === "string" && faultOf(secrets, text);
    return fault ? [`text cannot be saved, as ${fault}`] : [];
  },

  preview: ({ text, replaces }) => `In all your projects: ${text}${replaces ? `\nIn place of: ${replaces}` : ""}`,

  async run({ connection, args }) {
    const replaces = stringAt(args, "replaces");
    const { path, list, isChanged } = await changeList(connection.port, {
      add: String(args.text),
      drop: (all) => (replaces ? [meantBy(all, replaces)] : []),
    });
    const excess = excessOf(list, path);
    return { changed: isChanged, file: path, ...(excess && { tell_the_user: excess }) };
  },
};
