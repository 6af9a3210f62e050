// What the commands share: the project, its Server, and its prompts that wait.

import { Capture } from "../../core/capture.ts";
import type { Link } from "../../core/link.ts";
import { scopeBoundTo } from "../../core/switch.ts";
import { within } from "../../core/time.ts";
import { readingChoices } from "./choices.ts";
import { Problem } from "./problem.ts";
import type { ShownScope } from "./scope.ts";

export function badSettings({ settings }: Link, remedy = ""): Problem {
  return new Problem(settings.warnings.map(({ message }) => message).join("\n"), remedy, true);
}

export function connected(link: Link) {
  const { client, settings } = link;
  if (!client || !settings.server) throw badSettings(link);
  return { client, server: settings.server };
}

/** The project's fields in a command's result, and the Scope that the user chose for it. */
export async function projectOf(link: Link) {
  const project = await link.project();
  const { server } = link.settings;
  return readingChoices(async (choices) => {
    const { enabled, offAt } = await link.switchOf(choices, project);
    const chosen = await link.chosenScope(choices, project);
    const isOutranked = chosen?.from === "variable" && server && scopeBoundTo(choices, project, server) !== undefined;
    return { project, chosen, isOutranked, facts: { project: project.id, root: project.root, enabled, off_at: offAt } };
  });
}

/** Sends the prompts that wait for this Server, now that it has answered, and tells how many are left. */
export async function sendWaiting(link: Link): Promise<number> {
  const capture = new Capture(link);
  capture.follow(true);
  await within(link.settings.httpBudgetMs, capture.settle());
  capture.stop();
  return capture.outbox.size;
}

export function scopeFacts({ secrets }: Link, scope: ShownScope | undefined) {
  return { scope_id: scope?.id, scope_title: secrets.hideToken(scope?.title ?? ""), scope_from: scope?.from };
}
