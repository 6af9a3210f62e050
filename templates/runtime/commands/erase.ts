// The core's part in `pcgen memory erase`. The Server has no route for it, so pcgen edits a personal Server's files.

import { Failure } from "../core/base/failure.ts";
import { clearRecords } from "../core/base/records.ts";
import { type Item, Outbox } from "../core/capture/outbox.ts";
import type { Connection } from "../core/server/connection.ts";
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
export async function erasable(connection: Connection, isOfAllProjects: boolean) {
  const { project, chosen } = await projectOf(connection);
  const scope = await nextScope(connection, connected(connection).client, chosen).catch((error) => {
    // The database also has the Scope under the project's names.
    if (!(error instanceof Failure && error.isEarly)) throw error;
  });
  const waiting = (await new Outbox(connection).all()).filter(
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

/** Clears the store, of those waiting prompts too. */
export function eraseWaiting({ port }: Connection, prompts: readonly string[]) {
  const keys = prompts.flatMap((parts) => parts.split(" "));
  return clearRecords(port, "erase", (_, key) => keys.includes(key));
}
