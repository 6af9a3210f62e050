// What a host supplies to the advisor.

import type { Port } from "../core/base/port.ts";
import type { Memory } from "../core/conversation/memory.ts";
import type { HostName } from "../core/settings/settings.ts";
import type { Conversation, SessionLog } from "./conversation.ts";
import type { AdvisorError } from "./error.ts";
import type { Input, ToolInputs } from "./input.ts";
import type { ChosenModel } from "./models.ts";
import type { CallRecord } from "./records.ts";

/** One call of the tool. A host may add what its own methods need. */
export interface Call {
  readonly args: unknown;
  readonly session: string;
  /** What the host can say of the call from the start. */
  readonly forRecord: CallRecord;
  readonly signal?: AbortSignal;
  /** The permission step, where the host leaves that to the tool. It throws a refusal. */
  ask?(): Promise<void>;
}

/** What a prompt is made from. */
export interface Material extends Input, Conversation {
  readonly model: ChosenModel;
  /** Project Memory on the question, labelled untrusted, within `limit` bytes. Else "". */
  memory(limit: number): Promise<string>;
  /** Removes secrets and disarms the prompt's own tags. Text goes through it before it is cut. */
  clean(text: string): string;
}

export interface Prompt {
  readonly prompt: string;
  readonly transcriptChars: number;
}

export interface ModelRequest {
  /** The session that asks. */
  readonly parent: string;
  readonly model: ChosenModel;
  readonly prompt: string;
  /** After this fires, nothing more may be sent. */
  readonly signal: AbortSignal;
}

/** `model` is the one that answered, where the host resolves an alias. */
export interface Answer extends Pick<CallRecord, "model" | "inputTokens" | "outputTokens"> {
  readonly text: string;
  /** A failure of which the model or the cost is known. Any other is thrown. */
  readonly error?: AdvisorError;
}

export interface Backend<HostCall extends Call = Call> {
  readonly host: HostName;
  readonly inputs: ToolInputs;
  project(): Promise<{ readonly root: string; readonly port: Port; readonly memory: Memory }>;
  /** The advisor's model, or why there is none. `ModelChooser` finds it in a host's list. */
  model(): Promise<ChosenModel | AdvisorError>;
  session(id: string): Promise<SessionLog>;
  /** `readConversation` does this for a host whose sessions name their parent. */
  conversation(call: HostCall): Promise<Conversation>;
  /** Lays the material out with `fullPrompt` or `shortPrompt`. */
  prompt(material: Material): Promise<Prompt>;
  /** One request with no tools, which is never repeated. */
  generate(request: ModelRequest, call: HostCall): Promise<Answer>;
  /** Adds a line to the records. */
  record(line: string, session: string, kind: "call" | "session"): void | Promise<void>;
}
