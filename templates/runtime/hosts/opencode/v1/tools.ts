import type { Tool } from "../../../core/base/plan.ts";
import { permissionFor } from "../../../core/tools/replace.ts";
import type { OpenCodePlugin } from "../plugin.ts";
import type { Config, Hooks, Permissions, ToolDefinition } from "./api.ts";

/** Puts our rules first, where any rule of the user's outranks them, and moves none of theirs. */
function withDefaults(theirs: Permissions | undefined, names: readonly string[], action: string): Permissions {
  const rules = typeof theirs === "string" ? { "*": theirs } : (theirs ?? {});
  // Their rule for a tool may cover only some calls, so ours stays, under a key that does not collide with it.
  const key = (name: string) => (Object.hasOwn(rules, name) ? `${name}*` : name);
  return { ...Object.fromEntries(names.map((name) => [key(name), action])), ...rules };
}

/** OpenCode's built-in rule allows everything, so without these `ask` would never prompt. */
function askByDefault(config: Config, tools: readonly Tool[]): void {
  const asking = tools.filter(({ asks }) => asks).map(({ name }) => name);
  config.permission = withDefaults(config.permission, asking, "ask");
  // A top-level rule outranks an agent's built-in ones, and would hand the read-only agent our tools.
  const explore = config.agent?.explore;
  config.agent = {
    ...config.agent,
    explore: { ...explore, permission: withDefaults(explore?.permission, asking, "deny") },
  };
}

function define(plugin: OpenCodePlugin, tool: Tool, isGuarded: () => boolean): ToolDefinition {
  return {
    description: tool.description,
    args: tool.shown.properties,
    execute: (args, context) =>
      plugin.run(tool, {
        args,
        session: context.sessionID,
        signal: context.abort,
        async ask(preview) {
          if (!isGuarded()) throw new Error("Nothing was sent: the permission prompt could not be set up.");
          await context.ask({
            permission: permissionFor(tool, args),
            patterns: [preview || "*"],
            always: ["*"],
            metadata: { preview },
          });
        },
      }),
  };
}

export function toolHooks(plugin: OpenCodePlugin): Hooks {
  const { tools } = plugin.plan;
  let guarded = false;
  return {
    tool: Object.fromEntries(tools.map((tool) => [tool.name, define(plugin, tool, () => guarded)])),
    config(config) {
      askByDefault(config, tools);
      guarded = true;
    },
    // From `args` alone, OpenCode would make every argument required.
    "tool.definition"({ toolID }, output) {
      const tool = tools.find(({ name }) => name === toolID);
      if (tool) output.jsonSchema = tool.shown;
    },
  };
}
