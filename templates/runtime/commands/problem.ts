import { Failure } from "../core/base/failure.ts";
import { Problem } from "../core/base/problem.ts";
import { EngineError } from "../engine/calls.ts";

/** A command that failed halfway, with what it had found out by then. */
export class Unfinished extends Error {
  readonly value: unknown;

  constructor(value: unknown, cause: unknown) {
    super("unfinished", { cause });
    this.value = value;
  }
}

/** An error as pcgen reads it. A failed request is given as facts, which pcgen words as it does for its own. */
export function describe(error: unknown) {
  if (error instanceof Problem) return { cause: error.message, remedy: error.remedy, badInput: error.badInput };
  if (error instanceof EngineError) return { cause: error.message };
  if (!(error instanceof Failure)) return { cause: `the plugin's core failed: ${error}` };
  if (error.kind === "no_project")
    return { cause: error.message, remedy: "Mend that. Until then, memory is off in this folder" };
  return {
    cause: error.message,
    request: { kind: error.kind, status: error.answer?.status, code: error.answer?.code, transport: error.transport },
  };
}
