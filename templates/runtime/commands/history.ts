// The commands that show what else the Server holds of a project, and `pcgen status`.

import { Failure } from "../core/base/failure.ts";
import { Problem } from "../core/base/problem.ts";
import { Outbox } from "../core/capture/outbox.ts";
import { erasedText } from "../core/entries/entry.ts";
import { currentBranch, type Handoff, handoffFor, latestHandoff, revisionsUpTo } from "../core/handoff/handoffs.ts";
import type { Connection } from "../core/server/connection.ts";
import { stringIn } from "../core/server/lookup.ts";
import { openEntries, openScope } from "./open-scope.ts";
import { Unfinished } from "./problem.ts";
import { connected } from "./project.ts";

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
    await (await openScope(connection)).eachItem("sources", (item, lookup) => {
      const [host, text] = [
        /^(.+)-user-prompt:/.exec(stringIn(item, lookup, "id") ?? "")?.[1],
        stringIn(item, lookup, "text"),
      ];
      if (!host || !text || text === erasedText) return;
      result.total++;
      if (result.captured.push({ host, text: connection.secrets.hideToken(text) }) > limit) result.captured.shift();
    });
    return result;
  } catch (error) {
    throw new Unfinished(result, error);
  }
}

/** The newest first. */
export async function handoffs(connection: Connection, limit: number) {
  const scope = await openScope(connection);
  const [lookup, { access }] = [scope.lookup("handoff"), scope];
  const latest = access && (await latestHandoff(access, lookup));
  const unread = access ? (await revisionsUpTo(connection, access, latest)).slice(0, limit) : [];
  const found = [];
  while (unread.length > 0) found.push(...(await Promise.all(unread.splice(0, readAtOnce).map((one) => one.read()))));
  const whole = found.flatMap((one) => shown(one) ?? []);
  return { handoffs: whole, total: (latest?.revision ?? 0) - (found.length - whole.length) };
}

/** The address of the project's page. The dashboard is no part of the contract, so its path is fixed. */
export async function dashboard(connection: Connection) {
  const [{ client, server }, scope, path] = [
    connected(connection),
    await (await openScope(connection)).scopeId(),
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
  const entries = await openEntries(connection);
  const { access } = entries.requests;
  const [kinds, latest] = await Promise.all([
    entries.countByKind(),
    access && latestHandoff(access, connection.plan.lookups.handoff),
  ]);
  const handoff =
    access &&
    latest &&
    (await handoffFor(await currentBranch(connection), latest, () => revisionsUpTo(connection, access, latest)));
  return { entries_by_kind: Object.fromEntries(kinds), handoff: shown(handoff) };
}
