import type { Memory } from "../core/memory.ts";
import { frame } from "../core/prepared.ts";
import { byteLength } from "../core/text.ts";

/** The least that a Server accepts as a budget. */
const minContentBytes = 512;

/** What the project's Memory holds on a question, labelled untrusted, within `limit` bytes. Else "". */
export async function memoryOn(memory: Memory, question: string, limit: number): Promise<string> {
  const room = limit - byteLength(frame(""));
  if (room < minContentBytes) return "";
  const block = memory.redact((await memory.recall(question, Date.now(), room))?.block ?? "");
  // Escaping and redacting can lengthen it, and a cut would take the frame's end.
  return byteLength(block) <= limit ? block : "";
}
