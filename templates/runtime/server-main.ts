// The command `server` as a script of its own, since nearly every other first runs it once for each host.

import "./engine/globals.ts";
import { enterBy } from "./commands/entry.ts";
import { connectionFor, type Input } from "./commands/input.ts";
import { server } from "./commands/server.ts";

enterBy(async (input: Input) => server(await connectionFor(input)));
