// When a conversation is given the person's preferences: at its start, after it has lost them, and when they have changed.

import type { Preference } from "../preferences/markdown.ts";
import { currentPreferences } from "../preferences/preferences.ts";
import type { Block } from "../recall/block.ts";
import { preferencesBlock } from "../recall/preferences-block.ts";
import type { Ledger } from "./ledger.ts";
import type { Memory } from "./memory.ts";

/** A summary may repeat a preference in any words, so none becomes a query from here on. */
export async function preferencesFor({ connection, sentPrompts }: Memory, ledger: Ledger) {
  const list = await currentPreferences(connection);
  if (list?.length && ledger.messagesBefore) sentPrompts.withhold();
  return list;
}

/** The block that the conversation lacks, if any. It is noted as given. */
export function takeOwed(ledger: Ledger, list: readonly Preference[] | undefined): Block[] {
  const newest = ledger.progress.preferences;
  if (!list || (list.length === 0 && !newest)) return [];
  const block = preferencesBlock(list);
  if (newest === block.key && (list.length === 0 || ledger.has(block.key))) return [];
  ledger.progress.preferences = block.key;
  return [block];
}
