// The script that pcgen's engine runs: the core, set up as one host's plugin would set it up.

import "./engine/globals.ts";
import { type Call, runCommand } from "./commands/commands.ts";
import { enterBy } from "./commands/entry.ts";
import { connectionFor, type Input, planIn } from "./commands/input.ts";
import { serveLearning } from "./commands/learn.ts";
import { type Question, request } from "./commands/request.ts";
import type { JsonObject } from "./core/base/plan.ts";
import { hookOnce } from "./hosts/mcp/plugin.ts";
import { type Client, serve } from "./hosts/mcp/serve.ts";

type Work =
  | Call
  | { readonly command: "hook"; readonly argument: JsonObject }
  | { readonly command: "learn" }
  | { readonly command: "serve"; readonly argument: Client };

async function run(input: (Input & Work) | { command: "request"; argument: Question }): Promise<unknown> {
  if (input.command === "request") return request(input.argument);
  if (input.command === "hook") return hookOnce(input, input.argument);
  if (input.command === "serve") return serve({ ...input, plan: planIn(input) }, input.argument);
  const connection = await connectionFor(input);
  return input.command === "learn" ? serveLearning(connection) : runCommand(connection, input);
}

enterBy(run);
