// What a Handoff's Source id says of it. One list request shows the ids of a hundred Handoffs, and none of their words.
// It is a stored format: handoff-BRANCH-v2-PURPOSE-REPLACES-CONVERSATION-CHECKOUT-COMMIT-DIGEST. Version 1 has only BRANCH.

import type { Json } from "../base/plan.ts";
import { sha256 } from "../base/text.ts";

export interface Label {
  /** A digest of its branch's name. */
  readonly mark: string;
  /** A "close" has no words of its own. Undefined for a Handoff of an earlier pcgen or of another program. */
  readonly purpose?: "work" | "finish" | "close" | undefined;
  /** The revision that it ends. */
  readonly replaces?: number | undefined;
  /** Digests of the conversation that wrote it, and of the worktree that it ran in. */
  readonly conversation?: string | undefined;
  readonly checkout?: string | undefined;
  /** The branch's newest commit, if the main branch lacked that. */
  readonly commit?: string | undefined;
}

const form = /"handoff-([\da-f]{12})-(?:v2-(work|finish|close)-(\d*)-([\da-f]*)-([\da-f]*)-([\da-f]*)-)?/;

export const markOf = async (name: string) => (await sha256(name)).slice(0, 12);

export const sourceIdOf = ({ mark, purpose, replaces, conversation, checkout, commit }: Label, digest: string) =>
  ["handoff", mark, "v2", purpose, replaces, conversation, checkout, commit, digest].join("-");

/** From the part of a reply that cites the Source. */
export async function labelIn(citing: Json): Promise<Label> {
  const [, mark, purpose, replaces, conversation, checkout, commit] = form.exec(JSON.stringify(citing)) ?? [];
  return {
    mark: mark ?? (await markOf("")),
    purpose: purpose as Label["purpose"],
    replaces: Number(replaces) || undefined,
    conversation: conversation || undefined,
    checkout: checkout || undefined,
    commit: commit || undefined,
  };
}
