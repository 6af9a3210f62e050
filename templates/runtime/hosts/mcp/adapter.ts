// What a host that starts pcgen supplies, and one prompt's way through the core on such a host.

import type { JsonObject } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";
import { pause } from "../../core/base/time.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import type { Noted } from "../../core/conversation/noted.ts";
import type { ProjectVariable } from "../../core/settings/settings.ts";

/** The host's side of a conversation, for the length of one event. */
export interface Conversation {
  readonly id: string;
  readonly memory: Memory;
  readonly noted: Noted;
  /** What the user has yet to be told, which then counts as shown. */
  notices(): string | undefined;
}

export interface Adapter {
  /** How the user makes the host read its environment again. */
  readonly restart: string;
  /** Each prompt starts a process, and the host's `pcgen mcp` sends what those have captured. */
  readonly hasBriefHooks?: boolean;
  /** An argument that the host adds to every tool, and passes on. */
  readonly ownArgument?: string;
  /** What the host has laid over the user's environment from the project's files. */
  projectVariables?(port: Port, directory: string): Promise<ProjectVariable[]>;
  /** Answers an event in the host's own form. */
  hook(event: JsonObject, conversation: Conversation): Promise<object>;
}

export interface Turn {
  readonly text: string;
  /** A command is a query, and is not captured. */
  readonly isCommand: boolean;
  /** The most that the host passes on whole. */
  readonly maxBytes?: number;
}

/** The text to add to a prompt that the host has accepted. */
export async function takePrompt({ id, memory, noted }: Conversation, turn: Turn): Promise<string> {
  const since = Date.now();
  const prompt = { session: id, message: crypto.randomUUID(), text: turn.text };
  const isOn = await memory.isOn();
  const words = memory.hear(prompt, isOn);
  if (!isOn) return "";
  const added = noted.recall(memory, words, since, turn.maxBytes);
  // The capture is filed while the Server works.
  await pause(0);
  if (!turn.isCommand) memory.capture({ ...prompt, text: words });
  return added;
}

/** Codex and Gemini CLI take the same form. */
export function answer({ notices }: Conversation, hookEventName: string, additionalContext: string): object {
  const hookSpecificOutput = additionalContext ? { hookEventName, additionalContext } : undefined;
  return { systemMessage: notices(), hookSpecificOutput };
}
