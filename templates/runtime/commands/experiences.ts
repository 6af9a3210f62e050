// The approved Experiences, which are recalled as entries are, but which no request can change or forget.

import type { Connection } from "../core/server/connection.ts";
import { numberIn, stringIn } from "../core/server/lookup.ts";
import { openScope } from "./open-scope.ts";

const readAtOnce = 10;

/** Each with its lesson, the newest first. The list has no texts, so each takes a request. */
export async function experiences(connection: Connection) {
  const { experiences: list, experienceAt } = connection.plan.lookups;
  if (!list || !experienceAt) return [];
  const [scope, unread] = [await openScope(connection), [] as { id: string; revision: number }[]];
  await scope.eachItem("experiences", (item) =>
    unread.push({ id: stringIn(item, list, "id") ?? "", revision: numberIn(item, list, "revision") ?? 1 }),
  );
  const read = async (address: (typeof unread)[number]) => {
    const { data } = await scope.send("experienceAt", address);
    const text = connection.secrets.hideToken(stringIn(data, experienceAt, "text") ?? "");
    const savedAt = stringIn(data, experienceAt, "savedAt") ?? "";
    return { id: address.id, kind: "experience", text, state: "active", saved_at: savedAt };
  };
  const all = [];
  while (unread.length > 0) all.push(...(await Promise.all(unread.splice(0, readAtOnce).map(read))));
  return all.sort((a, b) => (a.saved_at < b.saved_at ? 1 : -1));
}
