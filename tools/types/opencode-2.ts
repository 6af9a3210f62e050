// Our typings for OpenCode 2.x, against @opencode/plugin.

import type { Plugin } from "@opencode/plugin/promise/plugin";
import type { SessionHooks } from "@opencode/plugin/promise/session";
import type { Definition } from "@opencode/plugin/tui/plugin";
import type entry from "../../templates/runtime/hosts/opencode/index.ts";
import type notices from "../../templates/runtime/hosts/opencode/tui.ts";
import type { SessionEvents } from "../../templates/runtime/hosts/opencode/v2/api.ts";
import type { Given, None, Sent } from "./compare.ts";

/** The data of our own event, which is read only once the event's type has matched. */
type OurEvent = `tui.setup(0).data.listen(0)(0).details.data.${"level is not published" | "message may be missing"}`;

export type Checks = [
  None<Sent<"plugin", Omit<typeof entry, "server">, Plugin>>,
  // `session.hook` is generic, so its events are compared by name.
  None<Given<"hooks", SessionEvents, SessionHooks>>,
  None<Sent<"tui", typeof notices, Definition, OurEvent>>,
];
