// Telling the agent when a constraint that it has saved leaves a briefing no room for all.

import { isArray, isObject, member } from "../base/json.ts";
import { checkCeiling } from "../recall/briefing-excess.ts";
import type { Role } from "./role.ts";

export const withCeiling = (role: Role): Role => ({
  ...role,
  async run(call) {
    const reply = await role.run(call);
    const { more } = call.args;
    const isRule = [call.args, ...(isArray(more) ? more : [])].some((entry) => member(entry, "kind") === "constraint");
    const excess = isRule && (await checkCeiling(call.connection, call.access).catch(() => undefined));
    if (!excess || !isObject(reply.data)) return reply;
    const warning = `Tell the user that ${excess.problem}. They can ${excess.remedy}.`;
    return { ...reply, data: { warning, ...reply.data } };
  },
});
