// What a host that starts pcgen supplies.

import type { Json, JsonObject } from "../../core/base/plan.ts";
import type { PlainRows, Row } from "../../core/capture/unconfirmed.ts";

export type HookEvent =
  | {
      readonly kind: "prompt";
      readonly text: string;
      /** What its row in the transcript will hold. Without one, a mark is added to the prompt. */
      readonly mark?: string | undefined;
      readonly plainRows?: PlainRows;
    }
  | { readonly kind: "compaction" | "tool" }
  /** `prompt` is the one that began the turn, where the host tells. */
  | { readonly kind: "turnEnd"; readonly prompt?: string | undefined };

export interface Adapter {
  /** How the user makes the host read its environment again. */
  readonly restart: string;
  /** Each event starts a process, and the host's `pcgen mcp` sends what those have captured. */
  readonly hasBriefHooks?: boolean;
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
  /** Undefined for a row that is no prompt. */
  promptIn(row: Json | undefined): Row | undefined;
}
