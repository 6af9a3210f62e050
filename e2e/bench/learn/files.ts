// The two files that the benchmark reads. docs/contributing/testing.md describes them.

import { readFile } from "node:fs/promises";
import { isArray, member, numberAt, parseJsonFile, stringAt } from "../../../templates/runtime/core/base/json.ts";
import type { Json } from "../../../templates/runtime/core/base/plan.ts";

export interface Label {
  readonly prompt: number;
  readonly level: "must" | "may";
  readonly text: string;
}

export interface Conversation {
  readonly id: string;
  readonly project: string;
  readonly prompts: readonly string[];
  /** Undefined when nobody has labelled it. */
  readonly lessons: readonly Label[] | undefined;
  /** What some model has answered. */
  readonly answer: string | undefined;
}

function labelOf(item: Json, prompts: number): Label {
  const [prompt = -1, level, text] = [numberAt(item, "prompt"), stringAt(item, "level"), stringAt(item, "text")];
  if (Number.isInteger(prompt) && prompt >= 0 && prompt < prompts && text && (level === "must" || level === "may"))
    return { prompt, level, text };
  throw new Error('each lesson needs a "text", the number of a "prompt", and the "level" must or may');
}

function conversationOf(item: Json, needs: "lessons" | "answer"): Conversation {
  const [id, prompts, labels] = [stringAt(item, "id"), member(item, "prompts"), member(item, "lessons")];
  if (!id || !isArray(prompts) || !prompts.every((text) => typeof text === "string"))
    throw new Error('it needs an "id", and a list of texts in "prompts"');
  const lessons = isArray(labels) ? labels.map((label) => labelOf(label, prompts.length)) : undefined;
  const read = { id, project: stringAt(item, "project") ?? id, prompts, lessons, answer: stringAt(item, "answer") };
  if (read[needs] === undefined) throw new Error(`it needs "${needs}"`);
  return read;
}

export async function readConversations(path: string, needs: "lessons" | "answer"): Promise<Conversation[]> {
  const list = parseJsonFile(await readFile(path, "utf8"));
  if (!isArray(list) || list.length === 0) throw new Error(`${path} must be a JSON list of conversations`);
  return list.map((item, at) => {
    try {
      return conversationOf(item, needs);
    } catch (error) {
      throw new Error(`${path}: conversation ${at + 1}: ${(error as Error).message}`);
    }
  });
}
