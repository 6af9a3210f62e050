// The commands that show what else the Server holds of a project, and `pcgen status`.

import { Failure } from "../core/base/failure.ts";
import { Problem } from "../core/base/problem.ts";
import { Outbox } from "../core/capture/outbox.ts";
import type { Content } from "../core/entries/content.ts";
import { checkCeiling } from "../core/recall/briefing-excess.ts";
import type { Connection } from "../core/server/connection.ts";
import { lastCheck } from "./check.ts";
import { offeredHandoff } from "./handoffs.ts";
import { openEntries, openScope } from "./open-scope.ts";
import { Unfinished } from "./problem.ts";
import { connected } from "./project.ts";
import { eachPrompt } from "./prompts.ts";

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
    await eachPrompt(await openScope(connection), ({ host, text }) => {
      result.total++;
      if (result.captured.push({ host, text: connection.secrets.hideToken(text) }) > limit) result.captured.shift();
    });
    return result;
  } catch (error) {
    throw new Unfinished(result, error);
  }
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
  const [kinds, offered] = await Promise.all([entries.countByKind(), offeredHandoff(connection, access)]);
  const excess = await checkCeiling(connection, access, { hasConstraints: kinds.has("constraint") });
  return {
    entries_by_kind: Object.fromEntries(kinds),
    ...offered,
    briefing_excess: excess,
    last_check: await lastCheck(connection),
  };
}

/** Null while a briefing holds all constraints and pinned entries, with these that are yet to be saved. */
export async function excess(connection: Connection, unsaved: readonly Content[]) {
  return (await checkCeiling(connection, (await openScope(connection)).access, { unsaved })) ?? null;
}
