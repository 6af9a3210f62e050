// What the agent passes to the `advisor` tool.

import { isObject } from "../core/json.ts";
import type { Tool } from "../core/plan.ts";
import { codePoints } from "../core/text.ts";
import { AdvisorError } from "./error.ts";
import type { Trigger } from "./metrics.ts";
import type { Mode } from "./rules.ts";

export interface Input {
  readonly question: string;
  readonly mode: Mode;
  readonly trigger: Trigger;
  readonly effort: string | undefined;
}

const usualTrigger = { general: "other", plan: "before_approach", debug: "stuck", review: "pre_complete" } as const;
const modes: readonly Mode[] = ["general", "plan", "debug", "review"];
const triggers: readonly Trigger[] = ["before_approach", "stuck", "pre_complete", "followup", "other"];
const maxQuestionChars = 32_000;

export function inputSchema(questionHelp: string, efforts: readonly string[]): Tool["shown"] {
  const choice = (description: string, names: readonly string[]) => ({ type: "string", enum: names, description });
  return {
    type: "object",
    properties: {
      question: { type: "string", description: questionHelp },
      mode: choice("The kind of advice.", modes),
      trigger: choice("Why you ask now.", triggers),
      ...(efforts.length > 0 && {
        effort: choice("How hard the advisor thinks. Leave it out for the usual.", efforts),
      }),
    },
    required: ["question"],
  };
}

/** OpenCode 1.x checks nothing against the schema. */
export function readInput(args: unknown, efforts: readonly string[]): Input {
  const given = isObject(args) ? args : {};
  function oneOf<T extends string>(key: string, names: readonly T[]): T | undefined {
    const name = names.find((name) => name === given[key]);
    if (name !== undefined || (given[key] ?? "") === "") return name;
    const type = key === "effort" ? "invalid_effort" : "invalid_input";
    throw new AdvisorError(type, `${key} must be one of ${names.join(", ")}.`);
  }
  const question = typeof given.question === "string" ? given.question.trim() : "";
  if (!question) throw new AdvisorError("invalid_input", "question must be a concrete question, and not blank.");
  if (codePoints(question) > maxQuestionChars) {
    const message = `question must be at most ${maxQuestionChars} characters. The advisor already sees the transcript.`;
    throw new AdvisorError("invalid_input", message);
  }
  const mode = oneOf("mode", modes) ?? "general";
  const trigger = oneOf("trigger", triggers) ?? usualTrigger[mode];
  return { question, mode, trigger, effort: efforts.length > 0 ? oneOf("effort", efforts) : undefined };
}
