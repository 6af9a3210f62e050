// What a person or an agent is told when the rules no longer fit a briefing.

import { oneLine } from "../base/text.ts";
import type { Content } from "../entries/content.ts";
import { entryText } from "../entries/entry.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { waitFully } from "../server/health.ts";
import { folderOf } from "./briefing.ts";
import { BriefingRequests } from "./briefing-requests.ts";
import { ceilingOf, excessOf, remedyOf } from "./briefing-rules.ts";

interface Known {
  /** They count as if they were saved. */
  readonly unsaved?: readonly Content[];
  /** False spares a request. */
  readonly hasConstraints?: boolean;
}

/** Undefined while all fit, and when the Server does not tell. */
export async function checkCeiling(connection: Connection, access: Access | undefined, known: Known = {}) {
  if (connection.settings.briefBytes === 0) return undefined;
  const { unsaved = [], hasConstraints } = known;
  const saved = access && (await new BriefingRequests(connection, access, waitFully).rules(hasConstraints));
  const drafts = unsaved.map((draft) => ({ ...draft, text: entryText(draft.text) }));
  const rules = { pinned: saved?.pinned ?? [], constraints: [...(saved?.constraints ?? []), ...drafts] };
  const ceiling = ceilingOf(connection);
  const excess = excessOf(rules, await folderOf(connection), ceiling);
  if (!excess) return undefined;
  const place = excess.folder && ` in ${oneLine(excess.folder, 200)}`;
  return {
    ...excess,
    ceiling_bytes: ceiling,
    problem: `${excess.rules} constraints and pinned entries take ${excess.bytes} bytes${place}, and a briefing holds ${ceiling} bytes of them, so the oldest are left out`,
    remedy: remedyOf(connection),
  };
}
