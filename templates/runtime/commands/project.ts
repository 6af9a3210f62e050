// What the commands share: the project, its Server, and its prompts that wait.

import { Problem } from "../core/base/problem.ts";
import { within } from "../core/base/time.ts";
import { Capture } from "../core/capture/capture.ts";
import { boundScope } from "../core/project/choices.ts";
import { switchOf } from "../core/project/switch.ts";
import type { Connection } from "../core/server/connection.ts";
import { readingChoices } from "./choices.ts";
import type { ShownScope } from "./scope.ts";

export function badSettings({ settings }: Connection, remedy = ""): Problem {
  return new Problem(settings.warnings.map(({ message }) => message).join("\n"), remedy, true);
}

export function connected(connection: Connection) {
  const { client, settings } = connection;
  if (!client || !settings.server) throw badSettings(connection);
  return { client, server: settings.server };
}

/** The project's fields in a command's result, and the Scope that the user chose for it. */
export async function projectOf(connection: Connection) {
  const project = await connection.project();
  const { server } = connection.settings;
  const choice = await readingChoices((choices) => switchOf(connection.port, choices, project));
  const { enabled = !connection.plan.optIn, offAt, offBy } = choice;
  const chosen = await connection.chosenScope(choice);
  const isOutranked = chosen?.from === "variable" && server && boundScope(choice, server) !== undefined;
  const facts = { project: project.id, root: project.root, enabled, off_at: offAt, off_by: offBy };
  return { project, chosen, isOutranked, facts };
}

/** Sends the prompts that wait for this Server, now that it has answered, and tells how many are left. */
export async function sendWaiting(connection: Connection): Promise<number> {
  const capture = new Capture(connection);
  capture.follow(true);
  await within(connection.settings.httpBudgetMs, capture.settle());
  capture.stop();
  return capture.outbox.size;
}

export function scopeFacts({ secrets }: Connection, scope: ShownScope | undefined) {
  return { scope_id: scope?.id, scope_title: secrets.hideToken(scope?.title ?? ""), scope_from: scope?.from };
}
