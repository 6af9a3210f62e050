// What the advisor is shown, within a number of bytes.

import { firstBytes, newestLines } from "../../advisor/cut.ts";
import { byteLength } from "../../core/text.ts";
import type { Row, ToolUse } from "./api.ts";
import type { Goal } from "./goal.ts";

export interface Sources {
  readonly question: string;
  readonly goal: Goal;
  readonly rows: readonly Row[];
  /** The call being answered, which the rows hold already. */
  readonly callId: string;
  /** Project Memory on the question, framed, within `limit` bytes. */
  memory(limit: number): Promise<string>;
  redact(text: string): string;
}

function renderUse({ tool, input, text, isError }: ToolUse, redact: Sources["redact"]): string {
  // JSON's escapes would hide a secret's shape from the filter.
  const args = JSON.stringify(input, (_, value) => (typeof value === "string" ? redact(value) : value));
  return `[call] ${tool} ${args}${text === undefined ? "" : `\n[${isError ? "error" : "result"}] ${text}`}`;
}

/** Renders only as many of the newest messages as can fit. */
function conversation({ rows, callId, redact }: Sources, limit: number): string {
  const entries: string[] = [];
  let size = 0;
  for (const { role, text, toolUses } of rows.toReversed()) {
    const uses = toolUses.filter((use) => use.tool_use_id !== callId).map((use) => renderUse(use, redact));
    const entry = redact([...(text ? [`[${role}] ${text}`] : []), ...uses].join("\n"));
    if (entry) entries.push(entry);
    size += entry.length;
    if (size > limit) break;
  }
  return newestLines(entries.reverse().join("\n"), limit);
}

/** Each part takes what the ones before it left. Memory has at most `memoryBytes`, and half of what is left for it. */
export async function buildContext(sources: Sources, maxBytes: number, memoryBytes: number): Promise<string> {
  let left = maxBytes;
  const part = (heading: string, body: (limit: number) => string) => {
    const start = `# ${heading}\n`;
    const limit = left - start.length - 2;
    const text = limit > 0 ? body(limit) : "";
    const whole = text && `${start}${text}\n\n`;
    left -= byteLength(whole);
    return whole;
  };
  const startOf = (text: string) => (limit: number) => firstBytes(sources.redact(text), limit);
  const question = part("Question", startOf(sources.question));
  const failing = part("Failing checks of the current step", startOf(sources.goal.failing));
  const steps = part("Steps of the goal", startOf(sources.goal.steps));
  const recalled = await sources.memory(Math.min(memoryBytes, Math.floor(left / 2)));
  const memory = part("Project memory", () => recalled);
  const end = part("End of the conversation", (limit) => conversation(sources, limit));
  return question + failing + steps + memory + end;
}
