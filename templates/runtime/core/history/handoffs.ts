// Which Handoff a conversation made. The Server keeps no author, so the journal notes the revision, and none of its words.

import { digestOf } from "../base/text.ts";
import { conversationName, Journal } from "../capture/journal.ts";
import type { Connection } from "../server/connection.ts";

/** Never throws, since the Handoff is saved whatever becomes of this. */
export async function noteHandoff(connection: Connection, session: string, revision: number | null): Promise<void> {
  if (revision === null || !connection.settings.capturePrompts) return;
  try {
    const journal = await Journal.of(connection.port, (await connection.project()).id);
    const conversation = await conversationName(connection.host.name, session);
    await journal.addHandoff({ conversation, scope: digestOf(await connection.scopeName()), revision });
  } catch {
    connection.port.log("warn", "A Handoff could not be noted in the history.");
  }
}

/** The newest revision that each conversation made in the Scope that the project has now. */
export async function revisionsMade(connection: Connection, journal: Journal): Promise<Map<string, number>> {
  const scope = digestOf(await connection.scopeName());
  const made = (await journal.handoffs()).filter((one) => one.scope === scope).sort((a, b) => a.revision - b.revision);
  return new Map(made.map(({ conversation, revision }) => [conversation, revision]));
}
