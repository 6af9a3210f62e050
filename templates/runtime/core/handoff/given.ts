// A Handoff as the model is given it. The Server's reply repeats a citation and a check for each statement.

import { isArray, member, stringAt } from "../base/json.ts";
import type { Json, JsonObject } from "../base/plan.ts";
import { factsIn } from "./handoffs.ts";

const listAt = (value: Json | undefined, name: string) => {
  const list = member(value, name);
  return isArray(list) ? list : [];
};

/** Without the members that say nothing. */
export const filled = (members: { readonly [name: string]: Json | undefined }) =>
  Object.fromEntries(
    Object.entries(members).filter(([, value]) => (isArray(value) ? value.length > 0 : Boolean(value))),
  ) as JsonObject;

/** It has the names of pc_handoff's arguments. A reply of another form stays as it is. */
export function givenOf(reply: JsonObject): JsonObject {
  const { content, status } = reply;
  const objective = stringAt(content, "objective");
  if (!objective) return status === "empty" ? { status } : reply;
  const [claims, next] = [listAt(content, "state"), member(content, "next_action")];
  const { facts, branch } = factsIn(claims);
  const unavailable = listAt(reply, "evidence_checks")
    .filter((check) => member(check, "status") === "unavailable")
    .flatMap((check) => stringAt(claims[Number(member(check, "state_index") ?? -1)] ?? next, "text") ?? []);
  // No tool reads a Source.
  const cited = [...claims, next].flatMap((claim) =>
    listAt(claim, "citations").flatMap((one) => member(one, "artifact_ref") ?? []),
  );
  return filled({
    revision: member(reply, "selected_revision", "revision"),
    branch,
    status: member(content, "disposition"),
    objective,
    state: facts,
    next_step: stringAt(next, "text"),
    omissions: listAt(content, "omissions").flatMap((one) => stringAt(one, "text") ?? []),
    cites: [...new Map(cited.map((one) => [JSON.stringify(one), one])).values()],
    evidence_unavailable_for: unavailable,
  });
}
