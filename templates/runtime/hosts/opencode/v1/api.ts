// The part of OpenCode 1.x's plugin API that the adapter uses. `make lint` holds it to the published types.

import type { JsonObject } from "../../../core/base/plan.ts";
import type { Level } from "../../../core/base/port.ts";
import type { Toast } from "../toast.ts";

/** A failure resolves too, with no `data`. */
type Reply<T> = Promise<{ readonly data?: T; readonly error?: unknown }>;
type ById = { path: { id: string } };

export interface Rule {
  readonly permission: string;
  readonly pattern: string;
  readonly action: string;
}

interface Provider {
  readonly id: string;
  readonly models: Record<string, { variants?: object; limit?: { context?: number; input?: number; output?: number } }>;
}

interface PromptBody {
  readonly agent: string;
  readonly model: { readonly providerID: string; readonly modelID: string };
  readonly variant: string | undefined;
  readonly tools: Record<string, boolean>;
  readonly parts: { readonly type: "text"; readonly text: string }[];
}

export interface Client {
  readonly app: {
    log(request: { body: { service: string; level: Level; message: string } }): Promise<unknown>;
    agents(): Reply<{ name: string; permission: Rule[] }[]>;
  };
  /** Awaiting this while the plugin loads hangs the host. */
  readonly config: { providers(): Reply<{ providers: Provider[] }> };
  readonly tui: { showToast(request: { body: Toast }): Promise<unknown> };
  readonly session: {
    get(request: ById): Reply<{ parentID?: string; permission?: Rule[] }>;
    list(): Reply<{ id: string; parentID?: string; time: { created: number } }[]>;
    messages(request: ById): Reply<Message[]>;
    create(request: { body: { parentID: string; title: string } }): Reply<{ id: string }>;
    prompt(request: ById & { body: PromptBody }): Promise<unknown>;
    abort(request: ById): Reply<boolean>;
    delete(request: ById): Reply<boolean>;
  };
}

export interface Input {
  readonly client: Client;
  readonly directory: string;
}

/** One action for everything, or actions by permission name. The last rule that matches wins. */
export type Permissions = string | Record<string, unknown>;

export interface Config {
  readonly small_model?: string;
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
  readonly time?: { readonly created: number };
  tools?: Record<string, boolean>;
  system?: string;
  // The rest are on the assistant's messages.
  readonly providerID?: string;
  readonly modelID?: string;
  readonly error?: { name: string; data?: { message?: string; statusCode?: number } };
  readonly tokens?: { input: number; output: number; reasoning: number; cache: { read: number; write: number } };
}

export interface Part {
  readonly id: string;
  readonly sessionID: string;
  readonly messageID: string;
  readonly type: string;
  readonly text?: string;
  readonly synthetic?: boolean;
  readonly ignored?: boolean;
  readonly filename?: string;
  /** A command's task for a subagent. */
  readonly prompt?: string;
  readonly tool?: string;
  readonly state?: {
    status: string;
    input?: unknown;
    output?: string;
    error?: string;
    time?: { start?: number; compacted?: number };
  };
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

interface HostEvent {
  readonly type: string;
  readonly properties: {
    sessionID?: string;
    info?: { id: string; sessionID?: string };
    status?: { type: string; message?: string };
  };
}

export interface Hooks {
  tool?: Record<string, ToolDefinition>;
  config?(config: Config): unknown;
  dispose?(): unknown;
  event?(input: { event: HostEvent }): unknown;
  "chat.message"?(
    input: unknown,
    output: { message: Pick<MessageInfo, "id" | "sessionID" | "model" | "tools">; parts: Part[] },
  ): unknown;
  "chat.params"?(input: { sessionID: string; agent: string }, output: unknown): unknown;
  "tool.definition"?(input: { toolID: string }, output: { jsonSchema?: unknown }): unknown;
  "experimental.session.compacting"?(input: { sessionID: string }): unknown;
  "experimental.chat.messages.transform"?(input: unknown, output: { messages: Message[] }): unknown;
  "experimental.chat.system.transform"?(input: { sessionID?: string }, output: { system: string[] }): unknown;
}
