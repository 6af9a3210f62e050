// What a host that starts pcgen supplies.

import type { SessionLog } from "../../advisor/conversation.ts";
import type { Json, JsonObject } from "../../core/base/plan.ts";
import type { PlainRows, Row } from "../../core/capture/unconfirmed.ts";

export type HookEvent =
  | {
      readonly kind: "prompt";
      readonly text: string;
      /** What its row in the transcript will hold. Without one, a mark is added to the prompt. */
      readonly mark?: string | undefined;
      readonly plainRows?: PlainRows;
      /** Its id, where the host tells. */
      readonly model?: string | undefined;
    }
  | { readonly kind: "compaction" }
  /** A tool has run, and opened these files. `agent` is the subagent that called it, where the host tells. */
  | { readonly kind: "tool"; readonly paths: readonly string[]; readonly agent?: string | undefined }
  /** Where it does not: a subagent is about to start, or has ended. */
  | { readonly kind: "delegation"; readonly hasEnded: boolean }
  /** `prompt` is the one that began the turn, where the host tells. */
  | { readonly kind: "turnEnd"; readonly prompt?: string | undefined };

export interface Adapter {
  /** How the user makes the host read its environment again. */
  readonly restart: string;
  /** It starts `pcgen mcp` only for a person's conversation, and in that one's folder. */
  readonly startsOnlyForPerson?: boolean;
  /** For a host that names no conversation in a tool's call: what each of its `pcgen mcp` knows it by. */
  process?(): { readonly id: string; readonly hasOneConversation: boolean } | undefined;
  /** An argument that the host adds to every tool, and passes on. */
  readonly ownArgument?: string;
  /** Whether the host's own question shows all of these arguments. */
  showsWhole?(args: JsonObject): boolean;
  /** For a host that cannot scroll while it asks, but takes questions of ours: what a small terminal has room for. */
  readonly rows?: { readonly aboveApproval: number; readonly inQuestion: number };
  /** The most that the host passes on whole. */
  readonly maxBytes?: number;
  /** What each row of that kind in the transcript holds. */
  readonly signs: {
    readonly prompt: string;
    readonly undo: string;
    readonly removal?: string;
    readonly compaction?: string;
  };
  /** Undefined for an event that is not of the person's conversation. */
  eventOf(input: JsonObject): HookEvent | undefined;
  /** Who is sent the prompts of a conversation. Undefined when that is in doubt. */
  providerOf(directory: string, transcript: string): string | undefined;
  /** The conversation in the newest rows of a transcript, for the advisor. */
  sessionIn(rows: readonly Json[]): Omit<SessionLog, "id">;
  /** Undefined for a row that is no prompt. */
  promptIn(row: Json | undefined): Row | undefined;
}
