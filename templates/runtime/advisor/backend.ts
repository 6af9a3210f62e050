// What a host supplies to the advisor.

import type { Port } from "../core/base/port.ts";
import type { Memory } from "../core/conversation/memory.ts";
import type { HostName } from "../core/settings/settings.ts";
import type { ModelError } from "../model/error.ts";
import type { HostModel } from "../model/host-model.ts";
import type { Conversation, SessionLog } from "./conversation.ts";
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

export interface Backend<HostCall extends Call = Call> {
  readonly host: HostName;
  readonly inputs: ToolInputs;
  project(): Promise<{ readonly root: string; readonly port: Port; readonly memory: Memory }>;
  /** The advisor's model, or why there is none. `ModelChooser` finds it in a host's list. */
  model(): Promise<ChosenModel | ModelError>;
  session(id: string): Promise<SessionLog>;
  /** `readConversation` does this for a host whose sessions name their parent. */
  conversation(call: HostCall): Promise<Conversation>;
  /** Lays the material out with `fullPrompt` or `shortPrompt`. */
  prompt(material: Material): Promise<Prompt>;
  hostModel(call: HostCall): Pick<HostModel, "generate">;
  /** Adds a line to the records. */
  record(line: string, session: string, kind: "call" | "session"): void | Promise<void>;
}
