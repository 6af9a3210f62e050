// projects.json, which holds what the user chose with `pcgen enable`, `disable` and `scope --bind`.
// Plugins of earlier releases read it too, so it stays at version 1.

import { isObject, member, parseJsonFile } from "./json.ts";
import type { Json, JsonObject } from "./plan.ts";
import { otherVariables, type Port } from "./port.ts";
import { locate } from "./project.ts";
import { isSameServer, type ServerUrl } from "./url.ts";

const version = 1;

/** One project's entry. */
export interface Choices {
  /** Undefined when the policy decides. */
  readonly enabled?: boolean | undefined;
  /** By a Server's URL, the Scope that the project is bound to there. */
  readonly scopes?: { readonly [url: string]: string } | undefined;
}

/** Why the file cannot be used. It may have said "off", so memory then is. */
export type ChoicesFault = "not JSON" | "newer" | "no version" | "bad entry";

export async function stateFolder(port: Pick<Port, "env" | "home">): Promise<string> {
  const state = await port.env(otherVariables.stateHome);
  // A relative path would lie inside the project, where a cloned repository could supply the file.
  const absolute = state && /^([A-Za-z]:)?[\\/]/.test(state);
  return `${absolute ? state : `${await port.home()}/.local/state`}/pcgen`;
}

export async function choicesPath(port: Port): Promise<string> {
  return `${await stateFolder(port)}/projects.json`;
}

/** An edit by hand may spell a field in capitals. */
function fieldsOf(value: Json | undefined): JsonObject {
  return Object.fromEntries(
    Object.entries(isObject(value) ? value : {}).map(([key, part]) => [key.toLowerCase(), part]),
  );
}

function projectsIn(text: string | undefined): JsonObject | ChoicesFault {
  if (text === undefined) return {};
  const file = parseJsonFile(text);
  if (file === undefined) return text.trim() ? "not JSON" : "no version";
  const { version: found, projects } = fieldsOf(file);
  if (found !== version) return typeof found === "number" && found > version ? "newer" : "no version";
  return isObject(projects) ? projects : projects == null ? {} : "bad entry";
}

/** The first release's `disable` kept a remote's letters outside ASCII, which a project's id has encoded. */
function wasSwitchedOff(projects: JsonObject, project: string): boolean {
  const isThisOne = (id: string) => /^git:.*[^ -~]/.test(id) && `git:${locate(`https://${id.slice(4)}`)}` === project;
  return Object.entries(projects).some(([id, entry]) => isThisOne(id) && fieldsOf(entry).enabled === false);
}

/** A project's entry in the file's text, which is undefined when there is no file. */
export function choicesIn(text: string | undefined, project: string): Choices | ChoicesFault {
  const projects = projectsIn(text);
  if (typeof projects === "string") return projects;
  const entry = member(projects, project) ?? {};
  const { enabled = null, scopes = null } = fieldsOf(entry);
  const isBindings =
    scopes === null || (isObject(scopes) && Object.values(scopes).every((id) => typeof id === "string"));
  if (!isObject(entry) || (enabled !== null && typeof enabled !== "boolean") || !isBindings) return "bad entry";
  const earlier = enabled === null && wasSwitchedOff(projects, project) ? false : undefined;
  return { enabled: enabled ?? earlier, scopes: (scopes ?? undefined) as Choices["scopes"] };
}

/** The text of a sound file, with one project's entry replaced. */
export function withChoices(text: string | undefined, project: string, { enabled, scopes = {} }: Choices): string {
  const entry = { enabled, scopes: Object.keys(scopes).length > 0 ? scopes : undefined };
  const isEmpty = entry.enabled === undefined && entry.scopes === undefined;
  const projects = { ...(projectsIn(text) as JsonObject), [project]: isEmpty ? undefined : entry };
  return `${JSON.stringify({ version, projects }, null, 2)}\n`;
}

export function boundScope({ scopes = {} }: Choices, server: ServerUrl): string | undefined {
  return Object.entries(scopes).find(([url]) => isSameServer(url, server))?.[1];
}

/** Binds the project to a Scope on one Server or, with no id, to none. */
export function withBinding(choices: Choices, server: ServerUrl, id: string | undefined): Choices {
  const others = Object.entries(choices.scopes ?? {}).filter(([url]) => !isSameServer(url, server));
  return { ...choices, scopes: Object.fromEntries(id ? [...others, [server.base, id]] : others) };
}
