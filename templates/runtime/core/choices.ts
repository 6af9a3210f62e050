import { isObject, member, parseJsonFile } from "./json.ts";
import { otherVariables, type Port } from "./port.ts";
import { isSameServer, type ServerUrl } from "./url.ts";

/** What the user chose for one project with `pcgen enable`, `disable` and `scope --bind`. */
export interface Choices {
  readonly enabled?: boolean | undefined;
  readonly scopeId?: string | undefined;
  /** What is wrong with the file. It may have said "off", so memory then is. */
  readonly fault?: string;
}

export async function stateFolder(port: Pick<Port, "env" | "home">): Promise<string> {
  const state = await port.env(otherVariables.stateHome);
  // A relative path would lie inside the project, where a cloned repository could supply the file.
  const absolute = state && /^([A-Za-z]:)?[\\/]/.test(state);
  return `${absolute ? state : `${await port.home()}/.local/state`}/pcgen`;
}

export async function readChoices(port: Port, project: string, server: ServerUrl): Promise<Choices> {
  const path = `${await stateFolder(port)}/projects.json`;
  const text = await port.readFile(path).catch(() => "");
  if (text === undefined) return {};
  const file = parseJsonFile(text);
  const enabled = member(file, "projects", project, "enabled") ?? undefined;
  const scopes = member(file, "projects", project, "scopes");
  const scopeId = Object.entries(isObject(scopes) ? scopes : {}).find(([url]) => isSameServer(url, server))?.[1];
  if (
    member(file, "version") === 1 &&
    (enabled === undefined || typeof enabled === "boolean") &&
    (scopeId === undefined || typeof scopeId === "string")
  ) {
    return { enabled, scopeId };
  }
  return { enabled: false, fault: `${path} is damaged or from a newer pcgen, so memory is off. Mend or delete it.` };
}
