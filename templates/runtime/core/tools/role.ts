// The form of what a tool does beyond its one request.

import type { Call, JsonObject, Tool } from "../base/plan.ts";
import type { Access, Reply } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";

/** A call that was permitted. */
export interface Permitted {
  readonly connection: Connection;
  readonly access: Access;
  readonly tool: Tool;
  readonly call: Call;
  readonly args: JsonObject;
  /** The same for the same call in one session. */
  readonly digest: string;
  /** Makes the tool's own request, with other values if they are given. */
  request(changes?: { readonly args?: JsonObject; readonly digest?: string }): Promise<Reply>;
}

export interface Role {
  /** Gives the arguments that are checked, shown and sent. It sends nothing. */
  prepare?(connection: Connection, args: JsonObject): Promise<JsonObject>;
  /** What the Server would refuse, though its contract does not say so. */
  faults?(args: JsonObject, tool: Tool, connection: Connection): string[];
  preview?(args: JsonObject, tool: Tool): string;
  run(call: Permitted): Promise<Reply>;
}

/** An answer of the plugin's own for the model. Unlike a `Failure`, it may quote the call. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
