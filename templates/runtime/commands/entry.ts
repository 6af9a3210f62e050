import { call, settle } from "../engine/calls.ts";
import { describe, Unfinished } from "./problem.ts";

const outcomeOf = (error: unknown) =>
  error instanceof Unfinished ? { value: error.value, error: describe(error.cause) } : { error: describe(error) };

/** Has the engine start a script with `run`, and end it with what that gives or throws. */
export function enterBy<Input>(run: (input: Input) => Promise<unknown>): void {
  Object.assign(globalThis, {
    engineSettle: settle,
    engineMain: (input: string) =>
      void run(JSON.parse(input)).then(
        (value) => call("finish", { value }),
        (error) => call("finish", outcomeOf(error)),
      ),
  });
}
