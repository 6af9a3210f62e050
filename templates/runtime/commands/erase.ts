// The core's part in `pcgen memory erase`. The Server has no route for it, so pcgen edits a personal Server's files.

import { Failure } from "../core/base/failure.ts";
import { clearRecords } from "../core/base/records.ts";
import type { Connection } from "../core/server/connection.ts";
import { connected, projectOf } from "./project.ts";
import { waitingTexts } from "./prompts.ts";
import { nextScope } from "./scope.ts";

/** Where the project's words lie. It works with memory off or the Server stopped, since people then want them gone. */
export async function erasable(connection: Connection, isOfAllProjects: boolean) {
  const { project, chosen } = await projectOf(connection);
  const scope = await nextScope(connection, connected(connection).client, chosen).catch((error) => {
    // The database also has the Scope under the project's names.
    if (!(error instanceof Failure && error.isEarly)) throw error;
  });
  const { serverId, firstId = serverId, isFirstIdShared } = project;
  return {
    scope: scope?.id,
    from: scope?.from,
    names: [serverId, isFirstIdShared ? serverId : firstId],
    waiting: await waitingTexts(connection, isOfAllProjects),
  };
}

/** Clears the store, of those waiting prompts too. */
export function eraseWaiting({ port }: Connection, prompts: readonly string[]) {
  const keys = prompts.flatMap((parts) => parts.split(" "));
  return clearRecords(port, "erase", (_, key) => keys.includes(key));
}
