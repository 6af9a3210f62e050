// projects.json, which holds what the user chose with `pcgen enable`, `disable` and `scope --bind`.

import { isObject, parseJsonFile, stringAt } from "../base/json.ts";
import { native } from "../base/paths.ts";
import type { Json, JsonObject } from "../base/plan.ts";
import type { Port } from "../base/port.ts";
import { stateFolder, usualStateFolder } from "../base/state-folder.ts";
import { isSameServer, type ServerUrl } from "../base/url.ts";

const version = 1;
const folderPrefix = "folder:";

/** The name of a folder's entry. Windows ignores the case of a path. */
export const folderName = (path: string) =>
  folderPrefix + (/^[A-Za-z]:/.test(path) ? native(path).toLowerCase() : path);

/** The entry of a project's id, or of a folder. */
export interface Choice {
  /** Undefined when nothing was chosen. */
  readonly enabled?: boolean | undefined;
  /** By a Server's URL, the Scope that the project is bound to there. */
  readonly scopes?: { readonly [url: string]: string } | undefined;
  /** The project that it was made for, in the entry of a folder. */
  readonly project?: string | undefined;
}

/** The file cannot be used. It may have said "off", so memory then is. */
export class BadChoices extends Error {
  readonly fault: "not JSON" | "newer" | "no version" | "bad entry";

  constructor(fault: BadChoices["fault"]) {
    super(fault);
    this.fault = fault;
  }
}

export async function choicesPath(port: Port): Promise<string> {
  return `${await stateFolder(port)}/projects.json`;
}

export async function usualChoicesPath(port: Port): Promise<string> {
  return `${await usualStateFolder(port)}/projects.json`;
}

/** An edit by hand may spell a field in capitals, or twice. Then `false` wins. */
function fieldsOf(value: Json | undefined): JsonObject {
  const fields = Object.entries(isObject(value) ? value : {}).map(([key, part]) => [key.toLowerCase(), part] as const);
  return Object.fromEntries([...fields, ...fields.filter(([, part]) => part === false)]);
}

function projectsIn(text: string): JsonObject {
  const file = parseJsonFile(text);
  if (file === undefined) throw new BadChoices(text.trim() ? "not JSON" : "no version");
  const { version: found, projects } = fieldsOf(file);
  if (found !== version) throw new BadChoices(typeof found === "number" && found > version ? "newer" : "no version");
  if (projects != null && !isObject(projects)) throw new BadChoices("bad entry");
  return projects ?? {};
}

/** The file's entries. It throws `BadChoices` for a damaged file, and for a damaged entry once that is read. */
export class Choices {
  readonly #entries: Map<string, Json | Choice>;

  /** The text is undefined when there is no file. */
  constructor(text: string | undefined) {
    this.#entries = new Map(Object.entries(text === undefined ? {} : projectsIn(text)));
  }

  names(): string[] {
    return [...this.#entries.keys()];
  }

  get(name: string | undefined): Choice {
    const entry = (name && this.#entries.get(name)) ?? {};
    if (!isObject(entry)) throw new BadChoices("bad entry");
    const { enabled = null, scopes = null, project } = fieldsOf(entry);
    const isBindings =
      scopes === null || (isObject(scopes) && Object.values(scopes).every((id) => typeof id === "string"));
    if ((enabled !== null && typeof enabled !== "boolean") || !isBindings) throw new BadChoices("bad entry");
    return {
      enabled: enabled ?? undefined,
      scopes: (scopes ?? undefined) as Choice["scopes"],
      project: typeof project === "string" ? project : undefined,
    };
  }

  /** The folders that have an entry. */
  folders(): string[] {
    return this.names().flatMap((name) => (name.startsWith(folderPrefix) ? name.slice(folderPrefix.length) : []));
  }

  ofFolder(folder: string): Choice {
    return this.get(folderName(folder));
  }

  /** The project that an entry was made for. It does not throw for another project's damaged entry. */
  madeFor(name: string): string | undefined {
    return stringAt(this.#entries.get(name) as Json, "project");
  }

  change(name: string, changes: Choice): void {
    const { enabled, scopes = {}, project } = { ...this.get(name), ...changes };
    const hasScopes = Object.keys(scopes).length > 0;
    if (enabled === undefined && !hasScopes) this.#entries.delete(name);
    else this.#entries.set(name, { enabled, scopes: hasScopes ? scopes : undefined, project });
  }

  text(): string {
    return `${JSON.stringify({ version, projects: Object.fromEntries(this.#entries) }, null, 2)}\n`;
  }
}

export function boundScope({ scopes = {} }: Choice, server: ServerUrl): string | undefined {
  return Object.entries(scopes).find(([url]) => isSameServer(url, server))?.[1];
}

/** The bindings with a Scope for one Server or, with no id, with none. */
export function withBinding({ scopes = {} }: Choice, server: ServerUrl, id: string | undefined): Choice["scopes"] {
  const others = Object.entries(scopes).filter(([url]) => !isSameServer(url, server));
  return Object.fromEntries(id ? [...others, [server.base, id]] : others);
}
