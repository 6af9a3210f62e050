// The part of main.ts that a hook needs, as a script of its own. A turn waits while it is loaded.

import "./engine/globals.ts";
import { enterBy } from "./commands/entry.ts";
import type { JsonObject } from "./core/base/plan.ts";
import { hookOnce, type PluginInput } from "./hosts/mcp/plugin.ts";

enterBy((input: PluginInput & { readonly argument: JsonObject }) => hookOnce(input, input.argument));
