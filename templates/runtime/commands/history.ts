// The commands that show what else the Server holds of a project, and `pcgen status`.

import { Failure } from "../core/base/failure.ts";
import { Outbox } from "../core/capture/outbox.ts";
import { erasedText } from "../core/entries/entry.ts";
import { currentBranch, type Handoff, handoffFor, latestHandoff, revisionsUpTo } from "../core/handoff/handoffs.ts";
import type { Connection } from "../core/server/connection.ts";
import { stringIn } from "../core/server/lookup.ts";
import { Problem, Unfinished } from "./problem.ts";
import { connected } from "./project.ts";
import { Shelf } from "./shelf.ts";

const readAtOnce = 10;

function shown(handoff: Handoff | undefined) {
  if (!handoff || handoff.objective === erasedText) return undefined;
  const { nextStep, savedAt, ...rest } = handoff;
  return { ...rest, next_step: nextStep, saved_at: savedAt };
}

export async function waitingPrompts(connection: Connection) {
  const { id } = await connection.project();
  const here = (await new Outbox(connection).all()).filter(({ prompt }) => prompt.project.id === id);
  return here.map(({ prompt: { host, text } }) => ({ host, text }));
}

/** The newest prompts, the oldest of them first. It gives those that wait even when the Server fails. */
export async function prompts(connection: Connection, limit: number) {
  const result = {
    waiting: await waitingPrompts(connection),
    captured: [] as { host: string; text: string }[],
    total: 0,
  };
  try {
    const shelf = await Shelf.open(connection);
    const lookup = shelf.lookup("sources");
    for await (const item of shelf.items("sources")) {
      const [host, text] = [
        /^(.+)-user-prompt:/.exec(stringIn(item, lookup, "id") ?? "")?.[1],
        stringIn(item, lookup, "text"),
      ];
      if (!host || !text || text === erasedText) continue;
      result.total++;
      if (result.captured.push({ host, text: connection.secrets.hideToken(text) }) > limit) result.captured.shift();
    }
    return result;
  } catch (error) {
    throw new Unfinished(result, error);
  }
}

/** The newest first. */
export async function handoffs(connection: Connection, limit: number) {
  const shelf = await Shelf.open(connection);
  const [lookup, { access }] = [shelf.lookup("handoff"), shelf];
  const latest = access && (await latestHandoff(access, lookup));
  const unread = access ? (await revisionsUpTo(connection, access, latest)).slice(0, limit) : [];
  const found = [];
  while (unread.length > 0) found.push(...(await Promise.all(unread.splice(0, readAtOnce).map((one) => one.read()))));
  const whole = found.flatMap((one) => shown(one) ?? []);
  return { handoffs: whole, total: (latest?.revision ?? 0) - (found.length - whole.length) };
}

/** The address of the project's page. The dashboard is no part of the contract, so its path is fixed. */
export async function dashboard(connection: Connection) {
  const [{ client, server }, { scope }, path] = [
    connected(connection),
    await Shelf.open(connection),
    "/dashboard/home",
  ];
  const answer = await client.send({ operation: "", method: "GET", path }, {}).catch(Failure.from);
  if (answer instanceof Failure && answer.kind === "unknown_route") {
    throw new Problem(
      `${server.base} has its dashboard switched off, or has none`,
      "Start the Server with POWERCONTEXT_SERVER_DASHBOARD_ENABLED=true, as 'pcgen server start' does.",
    );
  }
  if (answer instanceof Failure && !answer.answer && answer.kind !== "oversized") throw answer;
  return { url: server.base + path, scope };
}

/** What the Scope holds, for `pcgen status`. */
export async function holdings(connection: Connection) {
  const shelf = await Shelf.open(connection);
  const { access } = shelf;
  const [all, latest] = await Promise.all([
    shelf.all(),
    access && latestHandoff(access, connection.plan.lookups.handoff),
  ]);
  const kinds = new Map<string, number>();
  for (const { kind, isForgotten } of all) if (!isForgotten) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  const handoff =
    access &&
    latest &&
    (await handoffFor(await currentBranch(connection), latest, () => revisionsUpTo(connection, access, latest)));
  return { entries_by_kind: Object.fromEntries(kinds), handoff: shown(handoff) };
}
