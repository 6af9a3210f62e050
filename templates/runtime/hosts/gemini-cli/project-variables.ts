// Gemini CLI adds a project's `.env` to the user's environment.

import { upFrom } from "../../core/base/paths.ts";
import type { Port } from "../../core/base/port.ts";
import type { ProjectVariable } from "../../core/settings/settings.ts";

async function variablesFrom(port: Port, file: string): Promise<ProjectVariable[]> {
  // A folder of that name is common, and holds a Python environment.
  const text = (await port.readFile(file).catch(() => "")) ?? "";
  const variables: ProjectVariable[] = [];
  for (const [, name = ""] of text.matchAll(/([\w.-]+)\s*[=:]/g)) {
    const value = await port.env(name);
    // The file overrides no variable, so one with a value that it lacks is the user's. An escape can hide a value.
    if (value && (text.includes(value) || /[\r\n]/.test(value))) variables.push({ file, name, value });
  }
  return variables;
}

/** Those of each `.env` that the host may have read, but the user's own. Its settings decide which. */
export async function projectVariables(port: Port, directory: string): Promise<ProjectVariable[]> {
  const [home, folders] = [await port.home(), upFrom(directory)];
  const below = folders.includes(home) ? folders.slice(0, folders.indexOf(home)) : folders;
  const files = below.flatMap((folder) => [`${folder}/.gemini/.env`, `${folder}/.env`]);
  return (await Promise.all(files.map((file) => variablesFrom(port, file)))).flat();
}
