// The tools that work on this machine, and call no operation of the Server. The default policy gives each its wording
// and its arguments, which are all texts.

import type { Tool } from "../base/plan.ts";
import { history } from "./history.ts";
import { prefer } from "./prefer.ts";
import type { LocalTool } from "./role.ts";

const byName: { readonly [name: string]: LocalTool } = {
  pc_prefer: prefer,
  pc_history: history,
};

/** A policy may give the name to a tool of its own, which has calls. */
export const localToolOf = ({ name, calls }: Tool) => (calls.length === 0 ? byName[name] : undefined);

/** What a person is asked to allow, in words that can follow "would". */
export const actionOf = (tool: Tool) =>
  localToolOf(tool)?.action ?? `${tool.write ? "save to" : "read"} this project's memory`;
