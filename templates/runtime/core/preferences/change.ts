// Changing the list, for `pc_prefer` and `pcgen memory --me` alike.

import type { Port } from "../base/port.ts";
import { Problem } from "../base/problem.ts";
import { byteLength, invisibleText, oneLine } from "../base/text.ts";
import { inTurn } from "../base/turns.ts";
import type { SecretFilter } from "../privacy/secrets.ts";
import { type Item, itemsIn, withItem, withoutItem, withWords } from "./markdown.ts";
import { maxBytes, preferencesPath, readSource } from "./preferences.ts";

export const newFile = `# Preferences

<!-- pcgen gives this list to your agents in every project, and to no Server. Keep it under ${maxBytes} bytes. -->

`;

/** As it is written into the list. */
export const tidied = (text: string) =>
  oneLine(text, Infinity)
    .normalize()
    .replace(/^[-*+•](?: |$)/, "");

/** Texts that differ only in letter case, spacing or their last stop are one preference. */
export const gistOf = (text: string) =>
  tidied(text)
    .toLowerCase()
    .replace(/[.!。]+$/, "");

/** Why a text cannot be a preference, in words that follow "as". */
export function faultOf(secrets: SecretFilter, text: string): string | undefined {
  if (byteLength(text) > maxBytes - "- ".length)
    return `it is longer than the ${maxBytes} bytes that the whole list may take`;
  if (!text) return "it is blank";
  if (secrets.finds(text)) return "it holds something private, or like a secret";
  if (invisibleText.test(text)) return "it holds invisible characters, which nobody can approve";
  const isReadBack = !text.includes("\ufffd") && itemsIn(`- ${text}\n- -->`)[0]?.text === text;
  return isReadBack ? undefined : "it would not be read back as it is. Put Markdown's own signs in backticks";
}

export interface Change {
  /** It has passed `faultOf`. */
  readonly add?: string;
  /** Picks what goes from the list as it is by then. It may throw. */
  readonly drop?: (list: readonly Item[]) => readonly Item[] | Promise<readonly Item[]>;
}

function changed(source: string, dropped: readonly Item[], add: string | undefined): string {
  const isThere = (text: string) => add && itemsIn(text).some((item) => gistOf(item.text) === gistOf(add));
  if (dropped.length === 1 && dropped[0]?.text === add) return source;
  const rest = dropped.toSorted((a, b) => b.start - a.start).reduce(withoutItem, source);
  if (!add || isThere(rest)) return rest;
  const [only] = dropped;
  const keepsItsPlace = dropped.length === 1 && only?.kind === "item" && !only.intro;
  const result = keepsItsPlace ? withWords(source, only, add) : withItem(rest, add);
  if (isThere(result)) return result;
  throw new Problem("a new item would be hidden in your list", "Close its open comment or code block.", true);
}

export async function changeList(port: Port, { add, drop }: Change) {
  const path = await preferencesPath(port);
  return inTurn(port, async () => {
    const source = (await readSource(port, path)) ?? newFile;
    const dropped = (await drop?.(itemsIn(source))) ?? [];
    const result = changed(source, dropped, add);
    if (result !== source)
      await port.writeFile(path, result).catch(() => {
        throw new Problem(`${path} cannot be written`, "Check who may write it, or the file that it links to.");
      });
    return { path, dropped, list: itemsIn(result), isChanged: result !== source };
  });
}
