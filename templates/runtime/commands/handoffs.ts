// `pcgen memory handoffs`, and the Handoff in `pcgen status`.

import { Problem } from "../core/base/problem.ts";
import { erasedText } from "../core/entries/entry.ts";
import { branchLine, commitHandoff, type Handoff, listRevisions, type Revision } from "../core/handoff/handoffs.ts";
import { sourceIdOf } from "../core/handoff/label.ts";
import { endingsOf, hasEnded, offerOf, tasksOf } from "../core/handoff/tasks.ts";
import type { Access } from "../core/server/client.ts";
import type { Connection } from "../core/server/connection.ts";
import { openScope } from "./open-scope.ts";
import { Unfinished } from "./problem.ts";

const readAtOnce = 10;
const maxPages = 100;
const maxGitMs = 20_000;

function shown(handoff: Handoff, state = "open", by?: number) {
  const { nextStep, savedAt, label: _, ...rest } = handoff;
  return { ...rest, next_step: nextStep, saved_at: savedAt, state, replaced_by: by };
}

async function openHistory(connection: Connection) {
  const scope = await openScope(connection);
  scope.lookup("handoff");
  const all = scope.access ? await listRevisions(connection, scope.access, maxPages) : [];
  return { scope, all, endings: endingsOf(all), revisions: all.filter(({ purpose }) => purpose !== "close") };
}

/** The newest first. */
export async function handoffs(connection: Connection, { limit, open }: { limit: number; open: boolean }) {
  const { all, endings, revisions } = await openHistory(connection);
  const { merged } = await tasksOf(connection, all, maxGitMs);
  const show = async (one: Revision) => {
    const [handoff, ending] = [await one.read(), endings.get(one.revision)];
    if (!handoff || handoff.objective === erasedText || (open && hasEnded(handoff))) return [];
    const state = hasEnded(handoff) ? "finished" : (ending?.state ?? (merged.includes(one) ? "merged" : "open"));
    return [shown(handoff, state, ending?.by)];
  };
  const unread = revisions.filter((one) => !open || !(endings.has(one.revision) || merged.includes(one)));
  const found: ReturnType<typeof shown>[] = [];
  while (unread.length > 0 && found.length < limit) {
    const next = unread.splice(0, Math.min(readAtOnce, limit - found.length));
    found.push(...(await Promise.all(next.map(show))).flat());
  }
  const unlisted = open ? 0 : (all.at(-1)?.revision ?? 1) - 1;
  return { handoffs: found, total: found.length + unread.length + Math.max(unlisted, 0) };
}

/** Ends each for the whole team, by a further revision. Nothing is written if one of them is unknown. */
export async function closeHandoffs(connection: Connection, numbers: readonly number[]) {
  const { scope, endings, revisions } = await openHistory(connection);
  const named: Handoff[] = [];
  for (const number of new Set(numbers)) {
    const handoff = await revisions.find(({ revision }) => revision === number)?.read();
    if (!handoff || handoff.objective === erasedText)
      throw new Problem(`this project has no Handoff ${number}`, "'pcgen memory handoffs --open' lists them.", true);
    const by = endings.get(number)?.by;
    if (by && !numbers.includes(by))
      throw new Problem(
        `Handoff ${number} was replaced by ${by}`,
        "'pcgen memory handoffs --open' lists the open ones.",
        true,
      );
    named.push(handoff);
  }
  const result = { closed: [] as ReturnType<typeof shown>[], already_ended: [] as number[] };
  for (const handoff of named) {
    const { revision, objective, branch, label } = handoff;
    if (!scope.access || endings.has(revision) || hasEnded(handoff)) {
      result.already_ended.push(revision);
      continue;
    }
    const source_id = sourceIdOf({ mark: label.mark, purpose: "close", replaces: revision }, "pcgen");
    const facts = [`Handoff ${revision} was closed with pcgen.`, ...(branch ? [branchLine(branch)] : [])];
    const state = facts.map((text) => ({ text, basis: "declared", evidence: [] }));
    const prepare = async () => (await scope.send("closeHandoff", { source_id, objective, state })).data;
    await commitHandoff(connection, scope.access, prepare).catch((error) => {
      throw new Unfinished(result, error);
    });
    result.closed.push(shown(handoff, "closed"));
  }
  return result;
}

/** The first that a briefing here offers, and how many more are open. */
export async function offeredHandoff(connection: Connection, access: Access | undefined) {
  const revisions = access ? await listRevisions(connection, access) : [];
  const offer = revisions.length > 0 ? await offerOf(await tasksOf(connection, revisions), 1) : undefined;
  const [first] = offer?.handoffs ?? [];
  return { handoff: first && shown(first), more_handoffs: offer?.more };
}
