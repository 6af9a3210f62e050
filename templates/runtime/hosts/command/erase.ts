// The core's part in `pcgen memory erase`. The Server has no route for it, so pcgen edits a personal Server's files.

import { Failure } from "../../core/failure.ts";
import type { Link } from "../../core/link.ts";
import { dropSubjects } from "../../core/noted.ts";
import { type Item, Outbox } from "../../core/outbox.ts";
import { connected, projectOf } from "./project.ts";
import { nextScope } from "./scope.ts";

/** Each prompt's text, by the keys of its parts. A later part's message is the first one's with a number. */
function wholePrompts(items: readonly Item[]): Record<string, string> {
  const wholes: Item[][] = [];
  for (const item of items) {
    const { session, message } = item.prompt;
    const isNextOf = (parts: Item[]) =>
      parts[0]?.prompt.session === session && message === `${parts[0].prompt.message}.${parts.length + 1}`;
    const whole = wholes.findLast(isNextOf);
    if (whole) whole.push(item);
    else wholes.push([item]);
  }
  return Object.fromEntries(
    wholes.map((parts) => [parts.map(({ key }) => key).join(" "), parts.map(({ prompt }) => prompt.text).join("")]),
  );
}

/** Where the project's words lie. It works with memory off or the Server stopped, since people then want them gone. */
export async function erasable(link: Link, isOfAllProjects: boolean) {
  const { project, chosen } = await projectOf(link);
  const scope = await nextScope(link, connected(link).client, chosen).catch((error) => {
    // The database also has the Scope under the project's names.
    if (!(error instanceof Failure && error.isEarly)) throw error;
  });
  const waiting = (await new Outbox(link).all()).filter(
    ({ prompt }) => isOfAllProjects || prompt.project.id === project.id,
  );
  const { serverId, firstId = serverId, isFirstIdShared } = project;
  return {
    scope: scope?.id,
    from: scope?.from,
    names: [serverId, isFirstIdShared ? serverId : firstId],
    waiting: wholePrompts(waiting),
  };
}

/** Removes those waiting prompts, and the start of each conversation's newest prompt. */
export async function eraseWaiting(link: Link, prompts: readonly string[]) {
  for (const key of prompts.flatMap((keys) => keys.split(" "))) await link.port.store.remove(key);
  await dropSubjects(link.port);
}
