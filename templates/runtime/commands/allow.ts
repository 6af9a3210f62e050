// The variables of a project's own files, which `pcgen enable` shows and records.

import { Problem } from "../core/base/problem.ts";
import { allow } from "../core/project/allowed.ts";
import type { Connection } from "../core/server/connection.ts";

export async function variablesToAllow({ settings }: Connection) {
  // The rest of an address is shown whole, since a filter could hide where it leads.
  const withoutLogin = (value: string) => value.replace(/^(\w+:\/\/)?[^/\\?#]*@/, "$1[login]@");
  return settings.toAllow.map(({ file, name, value }) => ({
    file,
    name,
    value: /AUTHORIZATION$/i.test(name) && value ? "[a token]" : withoutLogin(value),
  }));
}

export async function allowVariables(connection: Connection): Promise<void> {
  const project = await connection.project();
  for (const variable of connection.settings.toAllow) {
    if (!(await allow(connection.port, project, variable)))
      throw new Problem("pcgen's state folder cannot be written", "Mend that, and run 'pcgen enable' again");
  }
}
