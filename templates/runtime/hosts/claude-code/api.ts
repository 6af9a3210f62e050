// The part of Claude Code's hooks API that the adapter uses, as 2.1.358 has it.

import type { Json, JsonObject } from "../../core/base/plan.ts";

export interface ToolUse {
  readonly tool_use_id: string;
  readonly tool: string;
  readonly input: JsonObject;
  /** The result, once there is one. */
  readonly text?: string;
  readonly isError?: true;
}

/** A message without the context that hooks added to it. */
export interface Row {
  readonly role: "user" | "assistant";
  readonly text: string;
  readonly toolUses: readonly ToolUse[];
}

/** A message as the model is sent it. */
export interface ApiMessage {
  readonly role: "user" | "assistant";
  readonly content: readonly {
    readonly type: string;
    readonly text?: string;
    /** These two are a tool's result. */
    readonly tool_use_id?: string;
    readonly content?: string | readonly { readonly text?: string }[];
  }[];
}

export interface ToolSpec {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: object;
  readonly isDeferred: false;
  readonly isReadOnly?: true;
  readonly isConcurrencySafe?: true;
}

export interface CompletionRequest {
  readonly model: string;
  readonly effort: string;
  readonly maxTokens?: number;
  readonly system: readonly { readonly text: string; readonly cache: true }[];
  readonly prompt: string;
}

export type Completion = {
  readonly model?: string;
  readonly usage: {
    readonly input_tokens: number;
    readonly output_tokens: number;
    readonly cache_read_input_tokens: number;
    readonly cache_creation_input_tokens: number;
  };
} & (
  | { readonly isAnswered: true; readonly text: string }
  | { readonly isAnswered: false; readonly reason: "api-error"; readonly status: number | null; readonly error: string }
  | { readonly isAnswered: false; readonly reason: "empty-reply" | "aborted" }
);

interface HttpStream extends AsyncIterable<{ readonly text: string }> {
  readonly result: Promise<{ readonly status: number; readonly headers: { readonly [name: string]: string } }>;
}

/**
 * The only way out of the sandbox. Claude Code reads its uses from the source: it must be named `$`, each call
 * spelled `$.noun.method(…)`, and it may be passed only to a function declaration. Closures over it go anywhere.
 */
export interface Engine {
  readonly env: {
    get(name: string): Promise<string | undefined>;
    set(name: string, value: string): Promise<unknown>;
  };
  readonly fs: {
    read(path: string): Promise<string>;
    read(path: string, options: { as: "bytes" }): Promise<{ readonly base64: string }>;
    write(path: string, text: string): Promise<void>;
    stat(path: string, options?: { resolve: true }): Promise<{ readonly mtimeMs: number; readonly realPath?: string }>;
    rename(from: string, to: string): Promise<void>;
    remove(path: string): Promise<void>;
    list(path: string): Promise<readonly { readonly name: string; readonly kind: string; readonly mtimeMs: number }[]>;
  };
  readonly http: { stream(url: string, init: object, options: { signal: AbortSignal }): HttpStream };
  readonly model: { complete(request: CompletionRequest, options: { signal: AbortSignal }): Promise<Completion> };
  readonly plugin: { readonly root: string };
  readonly process: {
    run(
      argv: readonly string[],
      init: { timeoutMs: number },
    ): Promise<{ exitCode: number; stdout: string; stderr: string }>;
  };
  readonly session: {
    id(): Promise<string>;
    root(): Promise<string>;
    /** Follows a shell's `cd`. */
    cwd(): Promise<string>;
    model(): Promise<string>;
    messages(which: { as: "api" }): Promise<readonly ApiMessage[]>;
    messages(which: { agentId?: string; last?: number }): Promise<readonly Row[] | { readonly deny: string }>;
    /** The model reads the row as a plugin's note, with its next request. */
    append(row: { message: { type: "user"; content: ApiMessage["content"] } }): Promise<unknown>;
    usage(which: { breakdown: "summary" }): Promise<{
      readonly context: { readonly breakdown?: { readonly memoryFiles: readonly { path: string; type: string }[] } };
    }>;
    waitUntil(work: Promise<unknown>): void;
  };
  readonly settings: { read(which: { source: "project" | "local" }): Promise<Json> };
  readonly tool: { register(tool: ToolSpec): Promise<unknown> };
  readonly ui: {
    log(text: string, options: { to: "transcript" | "debug" }): void;
    invalidate(event: "tool.offer"): void;
  };
}

export interface Submission {
  readonly text: string;
  readonly origin: { readonly kind: string };
  /** Present when the text is a slash command's line. */
  readonly command?: unknown;
  readonly isMeta?: true;
}

export interface Verdict {
  readonly decision: "allow" | "ask" | "deny";
  readonly reason?: string;
  /** Any of these says that somebody chose the decision. With none it is Claude Code's default. */
  readonly rule?: string;
  readonly hook?: string;
  readonly plugin?: string;
  readonly ceiling?: string;
}

/** The tool's arguments lie beside these fields, or under `$shadowed` if they have the same name. */
export interface ToolRun {
  readonly tool: string;
  readonly tool_use_id: string;
  readonly agentId?: string;
  readonly requestMeta?: unknown;
  readonly $shadowed?: JsonObject;
}

export type ToolAnswer = { readonly result: string } | { readonly deny: string };

/** A result that the model reads `context` after. */
export interface Annotated {
  readonly deny?: string;
  readonly context?: readonly string[];
}

/** Each event's input and result. */
interface Events {
  "session.start": [{ readonly isInteractive: boolean }, unknown];
  /** An editor or an app has begun to show the session. */
  "session.attach": [object, unknown];
  "session.compact": [{ readonly agentId?: string; readonly messages: readonly Row[] }, unknown];
  "session.append": [
    { readonly agentId?: string; readonly message: { readonly type: string } & Pick<ApiMessage, "content"> },
    unknown,
  ];
  "session.end": [{ readonly reason: string }, unknown];
  "prompt.submit": [Submission, unknown];
  /** Runs the user's own hooks, below `prompt.submit`. */
  "classic.UserPromptSubmit": [
    { readonly prompt: string },
    { readonly block?: string; readonly preventContinuation?: true },
  ];
  "prompt.compose": [
    { readonly tools: readonly string[] },
    { readonly sections: readonly { readonly id: string; readonly text: string; readonly scope: string }[] },
  ];
  "tool.offer": [
    { readonly tool: string; readonly subagentType?: string },
    { readonly isOffered: boolean; readonly breakPromptCache?: boolean },
  ];
  "tool.check": [{ readonly tool: string; readonly input: unknown }, Verdict];
  "tool.call": [ToolRun, Annotated & { readonly isError?: true }];
  "prompt.mention": [{ readonly path: string; readonly agentId?: string }, Annotated];
  "tool.run": [ToolRun, ToolAnswer];
  "turn.complete": [{ readonly agentId?: string }, unknown];
}

type Hook<Name extends keyof Events> = (
  $: Engine,
  event: Events[Name][0],
  next: ((event: Events[Name][0]) => Promise<Events[Name][1]>) & { readonly signal: AbortSignal },
) => Promise<Events[Name][1]>;

export interface On {
  <Name extends keyof Events>(event: Name, hook: Hook<Name>): void;
  <Name extends keyof Events>(event: Name, matcher: object, hook: Hook<Name>): void;
}
