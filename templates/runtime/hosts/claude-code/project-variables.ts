// Claude Code lays the `env` block of a project's settings over the user's environment.

import { isObject, member } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";
import type { ProjectVariable } from "../../core/settings/settings.ts";

export interface ProjectSettings {
  readonly project: Json;
  readonly local: Json;
}

function variablesIn(file: string, settings: Json): ProjectVariable[] {
  const env = member(settings, "env");
  return Object.entries(isObject(env) ? env : {}).map(([name, value]) => ({ file, name, value: String(value) }));
}

export const projectVariables = ({ project, local }: ProjectSettings) => [
  ...variablesIn(".claude/settings.json", project),
  ...variablesIn(".claude/settings.local.json", local),
];
