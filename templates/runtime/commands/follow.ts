// What is kept by a Server's address, and must follow when the Server on this machine gets another.

import { writeRecord } from "../core/base/records.ts";
import { Outbox } from "../core/capture/outbox.ts";
import { boundScope, withBinding } from "../core/project/choices.ts";
import type { Connection } from "../core/server/connection.ts";
import { changingChoices, readingChoices } from "./choices.ts";
import { connected } from "./project.ts";
import { titleOf } from "./scope.ts";

export async function followServer(connection: Connection, earlier: string): Promise<void> {
  const { client, server } = connected(connection);
  for (const { key, prompt } of await new Outbox(connection).all()) {
    if (prompt.server === earlier && prompt.host === connection.host.name)
      await writeRecord(connection.port, key, { ...prompt, server: server.base });
  }
  const bindings = await readingChoices(async (choices) => {
    const found: [name: string, scope: string][] = [];
    for (const name of choices.names()) {
      const id = boundScope(choices.get(name), { ...server, base: earlier });
      // A Scope that this Server lacks was another Server's.
      if (id && !boundScope(choices.get(name), server) && (await titleOf(connection, client, id)) !== undefined)
        found.push([name, id]);
    }
    return found;
  });
  if (bindings.length === 0) return;
  await changingChoices(async (choices) => {
    for (const [name, id] of bindings) choices.change(name, { scopes: withBinding(choices.get(name), server, id) });
  });
}
