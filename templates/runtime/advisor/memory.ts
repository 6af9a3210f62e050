// What the advisor is told of Memory: the project's rules, and what matches its question.

import { byteLength } from "../core/base/text.ts";
import type { Memory } from "../core/conversation/memory.ts";
import { distinct, type Entry } from "../core/entries/entry.ts";
import { fitting, framed, lineOf } from "../core/recall/block.ts";
import { folderOf } from "../core/recall/briefing.ts";
import { BriefingRequests } from "../core/recall/briefing-requests.ts";
import { rulesIn } from "../core/recall/briefing-rules.ts";
import { verbatimFrame } from "../core/recall/prepared.ts";

/** The least that a Server accepts as a budget. */
const minContentBytes = 512;

async function findRules({ connection, recalls }: Memory): Promise<Entry[]> {
  const { settings, health } = connection;
  const access = !settings.isVerbatim && !recalls.isStalled && (await connection.open());
  if (!access) return [];
  const requests = new BriefingRequests(connection, access, health.waitUntil(Date.now() + settings.httpBudgetMs));
  return rulesIn(await folderOf(connection), await requests.rules());
}

/** The matches are sure of a third of the room. Of too many rules, those that match are kept first. */
function together(rules: readonly Entry[], matches: readonly Entry[], limit: number): string {
  const frame = (entries: readonly Entry[], lost: number) =>
    framed([...entries.map(lineOf), ...(lost > 0 ? [`Constraints and pinned entries left out: ${lost}.`] : [])]);
  const room = limit - byteLength(frame([], rules.length));
  const matching = rules.filter(({ text }) => matches.some((match) => match.text === text));
  const others = distinct([...rules, ...matches]).slice(rules.length);
  const chosen = new Set(fitting(distinct([...matching, ...fitting(others, room / 3), ...rules, ...others]), room));
  return frame(
    [...rules, ...others].filter((entry) => chosen.has(entry)),
    rules.filter((rule) => !chosen.has(rule)).length,
  );
}

export async function memoryOn(memory: Memory, question: string, limit: number): Promise<string> {
  // That frame is the larger of the two.
  const room = limit - byteLength(verbatimFrame(""));
  if (room < minContentBytes) return "";
  const [matches, rules] = await Promise.all([
    memory.recall(question, Date.now(), room),
    findRules(memory).catch(() => []),
  ]);
  const clean = (entries: readonly Entry[] = []) =>
    entries.map((entry) => ({ ...entry, text: memory.redact(entry.text) }));
  const text = rules.length > 0 ? together(distinct(clean(rules)), clean(matches?.entries), limit) : matches?.text;
  const block = memory.redact(text ?? "");
  // Escaping and redacting can lengthen it, and a cut would take the frame's end.
  return byteLength(block) <= limit ? block : "";
}
