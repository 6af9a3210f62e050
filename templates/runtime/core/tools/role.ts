// The form of what a tool does beyond its one request.

import type { Call, Json, JsonObject, Tool } from "../base/plan.ts";
import type { Access, Reply } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";

/** A call that was permitted. */
export interface Permitted {
  readonly connection: Connection;
  readonly access: Access;
  readonly tool: Tool;
  readonly call: Call;
  readonly session: string;
  readonly args: JsonObject;
  /** The same for the same call in one session. */
  readonly digest: string;
  /** Takes the ids of entries that the call may have outdated, and that its arguments do not name. */
  readonly outdated: string[];
  /** Makes the tool's own request, with other values if they are given. */
  request(changes?: { readonly args?: JsonObject; readonly digest?: string }): Promise<Reply>;
}

export interface Role {
  /** Gives the arguments that are checked, shown and sent. It sends nothing, and may throw a `Refusal`. */
  prepare?(connection: Connection, args: JsonObject, tool: Tool): Promise<JsonObject>;
  /** What the Server would refuse, though its contract does not say so. */
  faults?(args: JsonObject, tool: Tool, connection: Connection): string[];
  preview?(args: JsonObject): string;
  run(call: Permitted): Promise<Reply>;
}

/** A permitted call of a tool that works on this machine. */
export type LocalCall = Pick<Permitted, "connection" | "access" | "session" | "args">;

/** Its calls are checked as all others are: the project's switch, the arguments, secrets, and then the permission step. */
export interface LocalTool extends Omit<Role, "run"> {
  /** What a person is asked to allow, in words that can follow "would". */
  readonly action: string;
  /** Gives the result's `data`. It may throw a `Refusal`, a `Problem` or a `Failure`. */
  run(call: LocalCall): Promise<Json>;
}

/** An answer of the plugin's own for the model. Unlike a `Failure`, it may quote the call. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
