// The part of OpenCode 1.x's plugin API that the adapter uses.

import type { JsonObject } from "../core/plan.ts";

export interface Client {
  readonly app: { log(request: { body: { service: string; level: string; message: string } }): Promise<unknown> };
  readonly tui: { showToast(request: { body: { title: string; message: string; variant: string } }): Promise<unknown> };
  readonly session: { get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> };
}

export interface Input {
  readonly client: Client;
  readonly directory: string;
}

/** One action for everything, or actions by permission name. The last rule that matches wins. */
export type Permissions = string | Record<string, unknown>;

export interface Config {
  permission?: Permissions;
  agent?: Record<string, { permission?: Permissions; [setting: string]: unknown } | undefined>;
}

export interface MessageInfo {
  readonly id: string;
  readonly sessionID: string;
  readonly role: string;
  readonly agent?: string;
  readonly model?: { readonly providerID: string; readonly modelID: string };
  /** True on the assistant's message that holds a compaction summary. */
  readonly summary?: unknown;
  tools?: Record<string, boolean>;
}

export interface Part {
  readonly id: string;
  readonly sessionID: string;
  readonly messageID: string;
  readonly type: string;
  readonly text?: string;
  readonly synthetic?: boolean;
  readonly ignored?: boolean;
}

export interface Message {
  readonly info: MessageInfo;
  readonly parts: Part[];
}

export interface ToolContext {
  readonly sessionID: string;
  readonly messageID: string;
  readonly agent: string;
  readonly abort: AbortSignal;
  ask(request: { permission: string; patterns: string[]; always: string[]; metadata: object }): Promise<void>;
}

export interface ToolDefinition {
  readonly description: string;
  readonly args: { readonly [name: string]: JsonObject };
  execute(args: unknown, context: ToolContext): Promise<string>;
}

export interface Hooks {
  tool?: Record<string, ToolDefinition>;
  config?(config: Config): unknown;
  dispose?(): unknown;
  "chat.message"?(input: unknown, output: { message: MessageInfo; parts: Part[] }): unknown;
  "chat.params"?(input: { sessionID: string; agent: string }, output: unknown): unknown;
  "tool.definition"?(input: { toolID: string }, output: { jsonSchema?: unknown }): unknown;
  "experimental.session.compacting"?(input: { sessionID: string }): unknown;
  "experimental.chat.messages.transform"?(input: unknown, output: { messages: Message[] }): unknown;
  "experimental.chat.system.transform"?(input: { sessionID?: string }, output: { system: string[] }): unknown;
}
