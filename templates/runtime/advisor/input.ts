// What the agent passes to the tool. Not every host checks a call against the schema.

import type { Mode } from "../core/base/advisor-rules.ts";
import { isObject } from "../core/base/json.ts";
import type { Tool } from "../core/base/plan.ts";
import { codePoints } from "../core/base/text.ts";
import { ModelError } from "../model/error.ts";
import type { Trigger } from "./records.ts";

export interface Input {
  readonly question: string;
  readonly mode?: Mode;
  readonly trigger?: Trigger;
  readonly effort?: string;
}

/** A tool's arguments. Those that it does not take are ignored. */
export interface ToolInputs {
  readonly schema: Tool["shown"];
  read(args: unknown): Input;
}

export function questionOnly(description: string): ToolInputs {
  return {
    schema: { type: "object", properties: { question: { type: "string", description } }, required: ["question"] },
    read(args) {
      const question = isObject(args) && typeof args.question === "string" ? args.question.trim() : "";
      if (question) return { question };
      throw new ModelError("invalid_input", "The question is empty. Say what you tried and what you need.");
    },
  };
}

const usualTrigger = { general: "other", plan: "before_approach", debug: "stuck", review: "pre_complete" } as const;
const modes: readonly Mode[] = ["general", "plan", "debug", "review"];
const triggers: readonly Trigger[] = ["before_approach", "stuck", "pre_complete", "followup", "other"];
const maxQuestionChars = 32_000;

/** A question, a mode and a trigger, and an effort where the agent has some to choose from. */
export function questionWithChoices(questionHelp: string, efforts: readonly string[]): ToolInputs {
  const plain = questionOnly(questionHelp);
  const choice = (description: string, names: readonly string[]) => ({ type: "string", enum: names, description });
  const properties = {
    ...plain.schema.properties,
    mode: choice("The kind of advice.", modes),
    trigger: choice("Why you ask now.", triggers),
    ...(efforts.length > 0 && { effort: choice("How hard the advisor thinks. Leave it out for the usual.", efforts) }),
  };
  function read(args: unknown): Input {
    const given = isObject(args) ? args : {};
    function oneOf<T extends string>(key: string, names: readonly T[]): T | undefined {
      const name = names.find((name) => name === given[key]);
      if (name !== undefined || (given[key] ?? "") === "") return name;
      const type = key === "effort" ? "invalid_effort" : "invalid_input";
      throw new ModelError(type, `${key} must be one of ${names.join(", ")}.`);
    }
    const { question } = plain.read(args);
    if (codePoints(question) > maxQuestionChars) {
      const message = `question must be at most ${maxQuestionChars} characters. The advisor already sees the transcript.`;
      throw new ModelError("invalid_input", message);
    }
    const mode = oneOf("mode", modes) ?? "general";
    const trigger = oneOf("trigger", triggers) ?? usualTrigger[mode];
    return { question, mode, trigger, effort: efforts.length > 0 ? oneOf("effort", efforts) : undefined };
  }
  return { schema: { ...plain.schema, properties }, read };
}
