// The lines that `pcgen report` reads. They hold sizes and names, never a question, a transcript or advice.

import type { Mode } from "../core/base/advisor-rules.ts";
import type { Port } from "../core/base/port.ts";
import { stateFolder } from "../core/base/state-folder.ts";
import type { HostName } from "../core/settings/settings.ts";
import type { ErrorType } from "../model/error.ts";

export type Trigger = "before_approach" | "stuck" | "pre_complete" | "followup" | "other";

/** One call of the tool. What is left out is written as ocAdvisor writes it when it does not know. */
export interface CallRecord {
  /** The session that a person started, when a subagent asks. */
  rootSessionId?: string;
  callerModel?: string;
  callerAgent?: string;
  directory?: string;
  mode?: Mode;
  trigger?: Trigger;
  questionChars?: number;
  /** The advisor's. */
  model?: string;
  effort?: string;
  outcome?: "advisor_response" | "skipped_model" | "skipped_cap" | "error" | "no_transcript" | "no_session";
  errorType?: ErrorType;
  latencyMs?: number;
  /** Cached tokens included. */
  inputTokens?: number;
  /** Reasoning included. */
  outputTokens?: number;
  transcriptChars?: number;
  priorConsultations?: number;
}

const version = 1;

/** ocAdvisor's fields in its order, then ours. */
export function callLine(host: HostName, sessionId: string, call: CallRecord): string {
  const line = {
    ts: new Date().toISOString(),
    sessionId,
    callerModel: call.callerModel ?? null,
    callerAgent: call.callerAgent ?? null,
    directory: call.directory ?? null,
    mode: call.mode ?? "general",
    trigger: call.trigger ?? "other",
    questionChars: call.questionChars ?? 0,
    effort: call.effort ?? null,
    outcome: call.outcome ?? "error",
    errorType: call.errorType ?? null,
    latencyMs: call.latencyMs ?? 0,
    inputTokens: call.inputTokens ?? null,
    outputTokens: call.outputTokens ?? null,
    transcriptChars: call.transcriptChars ?? 0,
    priorConsultations: call.priorConsultations ?? 0,
    via: `${host}-session`,
    version,
    host,
    model: call.model ?? null,
    rootSessionId: call.rootSessionId ?? sessionId,
  };
  return `${JSON.stringify(line)}\n`;
}

/** From this many tool calls by other models than the advisor, a session is work that could have used advice. */
export const substantialToolCalls = 10;

/** Says that a session has reached `substantialToolCalls`. Saying so again does no harm. */
export function sessionLine(host: HostName, sessionId: string): string {
  return `${JSON.stringify({ ts: new Date().toISOString(), version, record: "session", host, sessionId })}\n`;
}

/** `pcgen report` reads every `.jsonl` file in this folder, besides ocAdvisor's file. */
export async function recordsFolder(port: Port): Promise<string> {
  return `${await stateFolder(port)}/advisor`;
}
