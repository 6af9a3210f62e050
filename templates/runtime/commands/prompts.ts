// Reading the prompts that the Server holds, and those that wait for it.

import { type Item, Outbox } from "../core/capture/outbox.ts";
import { erasedText } from "../core/entries/entry.ts";
import type { Connection } from "../core/server/connection.ts";
import { stringIn } from "../core/server/lookup.ts";
import type { ScopeRequests } from "../core/server/scope-requests.ts";

/** Reads the Scope's prompts, the oldest first. */
export function eachPrompt(scope: ScopeRequests, read: (prompt: { id: string; host: string; text: string }) => void) {
  return scope.eachItem("sources", (item, lookup) => {
    const [id = "", text] = [stringIn(item, lookup, "id"), stringIn(item, lookup, "text")];
    const host = /^(.+)-user-prompt:/.exec(id)?.[1];
    if (host && text && text !== erasedText) read({ id, host, text });
  });
}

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

export async function waitingTexts(connection: Connection, isOfAllProjects: boolean) {
  const [{ id }, all] = [await connection.project(), await new Outbox(connection).all()];
  return wholePrompts(all.filter(({ prompt }) => isOfAllProjects || prompt.project.id === id));
}
