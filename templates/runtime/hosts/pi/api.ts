// The part of Pi's extension API that the plugin uses.

import type { Json } from "../../core/base/plan.ts";

export type Part =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "toolCall"; readonly id: string; readonly name: string; readonly arguments: unknown }
  | { readonly type: "image" | "thinking" };

/** Which fields a message has depends on its role. */
export interface Message {
  readonly role: string;
  readonly timestamp: number;
  readonly content?: string | readonly Part[];
  readonly summary?: string;
  readonly provider?: string;
  readonly model?: string;
  readonly toolCallId?: string;
  readonly isError?: boolean;
}

export interface Reply extends Message {
  readonly stopReason: string;
  readonly errorMessage?: string;
  readonly usage: { readonly [count in "input" | "output" | "cacheRead" | "cacheWrite"]: number };
}

export interface Model {
  readonly provider: string;
  readonly id: string;
  readonly reasoning: boolean;
  readonly thinkingLevelMap?: { readonly [level: string]: string | null | undefined };
  readonly contextWindow: number;
  readonly maxTokens: number;
}

export interface Context {
  readonly cwd: string;
  readonly mode: "tui" | "rpc" | "json" | "print";
  readonly hasUI: boolean;
  readonly model: Model | undefined;
  readonly ui: {
    notify(text: string, level: "info" | "warning"): void;
    confirm(title: string, text: string, options: { signal?: AbortSignal | undefined }): Promise<boolean>;
  };
  readonly sessionManager: {
    getSessionId(): string;
    getSessionFile(): string | undefined;
    getBranch(): readonly { readonly type: string; readonly message?: Message; readonly summary?: string }[];
  };
  readonly modelRegistry: {
    getAvailable(): readonly Model[];
    find(provider: string, id: string): Model | undefined;
    streamSimple(
      model: Model,
      context: { systemPrompt: string; messages: readonly Message[] },
      options: { reasoning?: string | undefined; signal: AbortSignal; maxRetries: number; maxTokens?: number },
    ): { result(): Promise<Reply> };
  };
}

export interface Input {
  readonly text: string;
  readonly source: "interactive" | "rpc" | "extension";
  /** Set when it was typed during a run. */
  readonly streamingBehavior?: string;
}

interface Events {
  session_start: object;
  input: Input;
  before_agent_start: { readonly systemPromptOptions: { readonly sections: { [name: string]: string } } };
  message_start: { readonly message: Message };
  context: { readonly messages: readonly Message[] };
  session_compact: object;
  agent_settled: object;
  session_shutdown: object;
}

export interface ToolSpec {
  readonly name: string;
  readonly label: string;
  readonly description: string;
  readonly parameters: Json;
  readonly executionMode?: "sequential" | undefined;
  /** Runs before Pi holds the arguments to `parameters`. */
  prepareArguments?(args: unknown): unknown;
  execute(
    id: string,
    args: unknown,
    signal: AbortSignal | undefined,
    onUpdate: unknown,
    context: Context,
  ): Promise<{ content: readonly Part[]; details: object }>;
}

export interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  registerTool(tool: ToolSpec): void;
  getAllTools(): readonly { readonly name: string }[];
  getActiveTools(): string[];
  setActiveTools(names: string[]): void;
}

export function textIn({ content = "", summary }: Message): string {
  if (typeof content === "string") return summary ?? content;
  return content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}
