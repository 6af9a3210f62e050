// The part of OpenCode 2.x's plugin API that the adapter uses. `make lint` holds it to the published types.

import type { Options } from "../../../core/settings/settings.ts";

export interface ContentPart {
  readonly type: string;
  readonly text?: string | null;
}

/** A part of a request. A tool's call and its result have the same id. */
export interface RequestPart extends ContentPart {
  readonly id?: string;
  readonly name?: string;
  readonly input?: unknown;
  readonly result?: { readonly type: string; readonly value: unknown };
}

export interface PromptEvent {
  readonly sessionID: string;
  readonly messageID: string;
  readonly prompt: { readonly text: string };
}

/** One step's model request. It is built anew for each step, and what a hook adds is not stored. */
export interface ContextEvent {
  readonly sessionID: string;
  readonly agent: string;
  readonly model: { readonly providerID: string; readonly id: string };
  readonly system: ContentPart[];
  readonly messages: { readonly id?: string; readonly role: string; readonly content: RequestPart[] }[];
  readonly tools: Record<string, unknown>;
}

export interface ResponseEvent {
  readonly sessionID: string;
  response: Response;
}

export interface ModelRef {
  readonly providerID: string;
  readonly id: string;
  readonly variant?: string;
}

interface ModelInfo extends Omit<ModelRef, "variant"> {
  readonly enabled?: boolean;
  readonly variants?: readonly { id: string }[];
  readonly limit?: { context?: number; input?: number; output?: number };
}

export interface StoredPart extends ContentPart {
  readonly name?: string;
  readonly state?: { status: string; input?: unknown; content?: ContentPart[]; error?: { message: string } };
}

/** Which fields it has depends on its type. */
export interface StoredMessage extends ContentPart {
  readonly id: string;
  readonly files?: readonly { name?: string }[];
  readonly model?: ModelRef;
  readonly content?: readonly StoredPart[];
  readonly summary?: string;
  readonly command?: string;
  readonly output?: { output?: string };
}

export interface SessionEvents {
  prompt: PromptEvent;
  context: ContextEvent;
  compaction: ContextEvent;
  generate: Omit<ContextEvent, "system" | "tools"> & { system: ContentPart[]; tools: Record<string, unknown> };
  "http.request": { readonly sessionID: string };
  "http.response": ResponseEvent;
}

export interface Call {
  readonly sessionID: string;
  readonly messageID: string;
  readonly id: string;
  readonly agent: string;
  readonly signal: AbortSignal;
}

export interface ToolDefinition {
  readonly name: string;
  readonly description: string;
  readonly input: object;
  readonly options: { readonly codemode: boolean };
  execute(input: unknown, call: Call): Promise<{ content: string }>;
}

export interface Rule {
  readonly action: string;
  readonly resource: string;
  readonly effect: "allow" | "ask" | "deny";
}

export interface Agents {
  list(): readonly { readonly id: string }[];
  update(id: string, edit: (agent: { permissions: Rule[] }) => void): void;
}

export interface PermissionRequest {
  readonly sessionID: string;
  readonly agent: string;
  readonly action: string;
  readonly resources: readonly string[];
  readonly save: readonly string[];
  readonly metadata: Record<string, string>;
  readonly source: { readonly type: "tool"; readonly messageID: string; readonly id: string };
}

interface RpcDefinition {
  readonly id: string;
  readonly methods: Record<string, { readonly input: object; readonly output: object }>;
  readonly events: Record<string, { readonly schema: object }>;
}

export interface Rpc {
  readonly events: { emit(name: string, data: object): Promise<void> };
}

interface Events {
  "session.inbox.delivered": { sessionID: string; inboxID: string };
  /** An interface has shown the person the end of a turn. */
  "session.viewed": { sessionID: string };
}

export interface Context {
  readonly location: { readonly directory: string };
  readonly options?: Options;
  readonly agent: { transform(edit: (agents: Agents) => void): Promise<unknown> };
  readonly event: {
    subscribe<Type extends keyof Events>(which: { types: [Type] }): AsyncIterable<{ data: Events[Type] }>;
  };
  readonly model: { list(): Promise<{ data: readonly ModelInfo[] }> };
  readonly permission: { assert(request: PermissionRequest): Promise<void> };
  readonly rpc: { register(definition: RpcDefinition, handlers: Record<string, () => Promise<unknown>>): Promise<Rpc> };
  readonly session: {
    get(request: { sessionID: string }): Promise<{ readonly parentID?: string }>;
    context(request: { sessionID: string }): Promise<readonly StoredMessage[]>;
    create(request: { title: string; parentID?: string; model: ModelRef }): Promise<{ id: string }>;
    generate(request: { sessionID: string; prompt: string }): Promise<{ text: string }>;
    remove(request: { sessionID: string }): Promise<unknown>;
    hook<Name extends keyof SessionEvents>(name: Name, hook: (event: SessionEvents[Name]) => unknown): Promise<unknown>;
  };
  readonly tool: {
    transform(edit: (tools: { add(tool: ToolDefinition): void }) => void): Promise<unknown>;
    hook(name: "execute.before", hook: (event: { readonly tool: string; input: unknown }) => void): Promise<unknown>;
  };
}
