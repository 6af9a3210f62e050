// `pcgen memory` with `--me`. None of these needs a project or a Server.

import { Problem } from "../core/base/problem.ts";
import { oneLine, sha256 } from "../core/base/text.ts";
import { inTurn } from "../core/base/turns.ts";
import { type Change, changeList, faultOf, gistOf, newFile, tidied } from "../core/preferences/change.ts";
import { itemsIn, type Preference } from "../core/preferences/markdown.ts";
import { bytesOf, excessOf, givenOf, maxBytes, preferencesPath, readSource } from "../core/preferences/preferences.ts";
import { holdsAny } from "../core/privacy/sought.ts";
import type { Connection } from "../core/server/connection.ts";

/** The file holds no ids, so they come from the words. */
const idOf = async ({ text }: Pick<Preference, "text">) => (await sha256(text)).slice(0, 8);

const entryOf = async (one: Preference) => ({
  id: await idOf(one),
  kind: "preference",
  text: one.text,
  state: "active",
});

async function factsOf(file: string, list: readonly Preference[]) {
  const given = givenOf(list);
  const entries = await Promise.all(list.map(async (one) => ({ ...(await entryOf(one)), given: given.includes(one) })));
  return { file, entries, bytes: bytesOf(list), max_bytes: maxBytes, excess: excessOf(list, file) };
}

async function withIds<T extends Pick<Preference, "text">>(
  list: readonly T[],
  starts: readonly string[],
): Promise<T[]> {
  const ids = await Promise.all(list.map(idOf));
  const meant = starts.map((start) => {
    const [id, ...others] = new Set(ids.filter((id) => start && id.startsWith(start.toLowerCase())));
    const quoted = JSON.stringify(oneLine(start, 40));
    if (!id)
      throw new Problem(`no preference's id starts with ${quoted}`, "'pcgen memory list --me' shows the ids.", true);
    if (others.length > 0)
      throw new Problem(`${others.length + 1} ids start with ${quoted}`, "Give more of the id.", true);
    return id;
  });
  return list.filter((_, at) => meant.includes(ids[at] ?? ""));
}

export async function preferences({ port }: Connection) {
  const path = await preferencesPath(port);
  return factsOf(path, itemsIn((await readSource(port, path)) ?? ""));
}

/** Those that an erase of this text would mean. */
export async function preferencesHolding(connection: Connection, text: string) {
  const [all, holds] = [await preferences(connection), holdsAny([text], false)];
  return { ...all, entries: all.entries.filter((one) => holds(one.text)) };
}

export async function preference(connection: Connection, id: string) {
  return (await withIds((await preferences(connection)).entries, [id]))[0];
}

/** Gives the file for an editor, and makes it if there is none. */
export async function preferencesFile({ port }: Connection) {
  const path = await preferencesPath(port);
  await inTurn(port, async () => (await port.readFile(path)) ?? port.writeFile(path, newFile));
  return path;
}

/** Adds a text, drops those with these ids, or does both as one change. */
export async function changePreferences({ port, secrets }: Connection, input: { text?: string; ids?: string[] }) {
  const add = input.text === undefined ? undefined : tidied(input.text);
  const fault = add !== undefined && faultOf(secrets, add);
  if (fault) throw new Problem(`the preference cannot be saved, as ${fault}`, "", true);
  const change: Change = { ...(add && { add }), drop: (list) => withIds(list, input.ids ?? []) };
  const { path, list, dropped, isChanged } = await changeList(port, change);
  const saved = add && list.find(({ text }) => gistOf(text) === gistOf(add));
  const entries = await Promise.all((saved ? [saved] : dropped).map(entryOf));
  return { entries: entries.map((entry) => ({ ...entry, changed: isChanged })), excess: excessOf(list, path) };
}
