// The core's part in `pcgen memory erase`. The Server has no route for it, so pcgen edits a personal Server's files.

import type { Link } from "../../core/link.ts";
import { dropSubjects } from "../../core/noted.ts";
import { Outbox } from "../../core/outbox.ts";
import { connected, projectOf } from "./project.ts";
import { nextScope } from "./scope.ts";

/** Where the project's words lie. It works with memory off too, since that is when people want them gone. */
export async function erasable(link: Link, isOfAllProjects: boolean) {
  const { project, chosen } = await projectOf(link);
  const scope = await nextScope(link, connected(link).client, chosen);
  const waiting = (await new Outbox(link).all()).filter(
    ({ prompt }) => isOfAllProjects || prompt.project.id === project.id,
  );
  return {
    scope: scope.id,
    name: project.serverId,
    from: scope.from,
    waiting: Object.fromEntries(waiting.map(({ key, prompt }) => [key, prompt.text])),
  };
}

/** Removes those waiting prompts, and the start of each conversation's newest prompt. */
export async function eraseWaiting(link: Link, keys: readonly string[]) {
  for (const key of keys) await link.port.store.remove(key);
  await dropSubjects(link.port);
}
