// claudetto's goal file, which the advisor is shown when a project has one.

import type { Goal } from "../../advisor/short-prompt.ts";
import { isArray, member, parseJsonFile, stringAt } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";
import type { Port } from "../../core/base/port.ts";

const list = (value: Json | undefined) => (isArray(value) ? value : []);

const words = (value: Json | undefined, name: string) => stringAt(value, name) ?? "";

function describe(check: Json | undefined): string {
  const subject = words(check, "command") || words(check, "path") || words(check, "claim");
  const wanted = words(check, "text");
  return `${words(check, "kind") || "check"}: ${subject}${wanted && ` must hold ${JSON.stringify(wanted)}`}`;
}

/** A missing or damaged file is no goal. */
export async function readGoal(port: Pick<Port, "readFile">, root: string): Promise<Goal> {
  const goal = parseJsonFile((await port.readFile(`${root}/.claudetto/goal.json`).catch(() => "")) ?? "");
  const [steps, current] = [list(member(goal, "steps")), member(goal, "step")];
  const step = typeof current === "number" ? steps[current] : undefined;
  const checks = list(member(step, "checks"));
  const failing = list(step && member(goal, "results")).flatMap((result, index) =>
    member(result, "pass") === false ? `- ${describe(checks[index])}\n${words(result, "output")}`.trimEnd() : [],
  );
  const titles = steps.map(
    (one, index) => `${index + 1}. ${words(one, "title")}${index === current ? " (current)" : ""}`,
  );
  return { failing: failing.join("\n"), steps: titles.join("\n") };
}
