// The policy's `advisor` section, as it reaches the runtime.

export type Mode = "general" | "plan" | "debug" | "review";

export interface Limits {
  /** Zero means no cap. */
  readonly maxCallsPerTurn: number;
  readonly maxCallsPerSession: number;
  /** Covers the model call alone. */
  readonly timeoutMs: number;
}

interface SharedRules extends Limits {
  /** The most that project Memory adds to a request, its label included. Zero leaves it out. */
  readonly memoryBytes: number;
  /** Tells the agent what the tool is for. */
  readonly description: string;
  /** Tells the agent what to put in `question`. */
  readonly questionHelp: string;
  /** The advisor's own system prompt. */
  readonly system: string;
}

/** For the `advisor` tool, which is shown the whole session. */
export interface AdvisorToolRules extends SharedRules {
  /** Each is `provider/model` or `provider/model#variant`. The first that is connected is used. */
  readonly models: readonly string[];
  /** Zero means that only the model's context window bounds the transcript. */
  readonly maxTranscriptChars: number;
  /** Whether the agent may choose among `efforts`. */
  readonly agentEffort: boolean;
  readonly efforts: readonly string[];
  /** Joined to the agent's system prompt while the tool is offered. */
  readonly instruction: string;
  /** What the advisor is asked for in each mode. */
  readonly modes: { readonly [mode in Mode]: string };
}

/** For the `advise` tool, which is shown a short context. */
export interface AdviseToolRules extends SharedRules {
  /** An alias or a model id. */
  readonly model: string;
  readonly effort: "low" | "medium" | "high" | "xhigh" | "max";
  readonly maxTokens: number;
  readonly maxContextBytes: number;
}

/** For that tool on the hosts that start pcgen, whose command lines cannot bound an answer. */
export interface StartedAdviseRules extends Omit<AdviseToolRules, "maxTokens"> {
  /** Joined to the MCP server's instructions. */
  readonly instruction: string;
}

export interface AdvisorRules {
  /** The policy's switch, or what `pcgen setup --advisor` chose. */
  readonly enabled: boolean;
  readonly opencode: AdvisorToolRules;
  readonly pi: AdvisorToolRules;
  readonly "claude-code": AdviseToolRules;
  readonly codex?: StartedAdviseRules;
  readonly "gemini-cli"?: StartedAdviseRules;
}
