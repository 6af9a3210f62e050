// The Server's Candidates: drafts of its own model, or of any client, that wait for a person.

import { Failure } from "../base/failure.ts";
import { isArray, isObject } from "../base/json.ts";
import type { Json } from "../base/plan.ts";
import { Problem } from "../base/problem.ts";
import { numberIn, stringIn, valueIn } from "../server/lookup.ts";
import type { ScopeRequests } from "../server/scope-requests.ts";

export interface Candidate {
  readonly id: string;
  /** A decision holds for this version alone. */
  readonly version: number;
  /** Such as "experience" or "skill". */
  readonly kind: string;
  readonly fields: readonly Field[];
}

interface Field {
  readonly name: string;
  readonly text: string;
}

/** Every value, whatever its shape: each family has its own, and a newer Server may add to them. */
function fieldsOf(value: Json | undefined, name: string): Field[] {
  if (value === undefined || value === null || value === "") return [];
  if (isArray(value)) return value.flatMap((item) => fieldsOf(item, name));
  if (!isObject(value)) return [{ name: name || "text", text: String(value) }];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, name ? `${name}.${key}` : key));
}

export async function pendingCandidates(scope: ScopeRequests): Promise<Candidate[]> {
  const [found, { secrets }] = [[] as Candidate[], scope.connection];
  await scope.eachItem("candidates", (item, lookup) => {
    const [id, version] = [stringIn(item, lookup, "id"), numberIn(item, lookup, "revision")];
    if (!id || version === undefined) throw new Failure("invalid_reply");
    const fields = (["text", "target", "reason"] as const)
      .flatMap((part) => fieldsOf(valueIn(item, lookup, part), part === "text" ? "" : part))
      .map(({ name, text }) => ({ name, text: secrets.hideToken(text) }));
    found.push({ id, version, kind: stringIn(item, lookup, "kind") ?? "", fields });
  });
  return found;
}

/** False when somebody has revised or decided it since that version was read. */
export async function decide(
  scope: ScopeRequests,
  action: "approve" | "reject",
  { id, version, fields }: Candidate,
): Promise<boolean> {
  // A Skill's proposal has only the text of its SKILL.md.
  if (action === "approve" && fields.some(({ name, text }) => name === "package.file_count" && Number(text) > 1))
    throw new Problem(
      "this Skill has further files, which pcgen cannot show",
      "Read them first, and approve it with the Server's own tools.",
      true,
    );
  try {
    await scope.send(action, { id, revision: version, reason: "Rejected in pcgen review." });
    return true;
  } catch (error) {
    const { isConflict, code } = Failure.from(error);
    if (!isConflict && code !== "candidate_not_found") throw error;
    // What it would change may be what has moved on, and then no second look helps.
    if ((await pendingCandidates(scope)).some((one) => one.id === id && one.version === version)) throw error;
    return false;
  }
}
