// What the hosts' settings have in common.

import { isObject, parseJsonFile } from "../../core/base/json.ts";
import type { JsonObject } from "../../core/base/plan.ts";
import { call } from "../calls.ts";

export const variable = (name: string) => call<string>("env", name);

export const home = () => call<string>("home", null);

/** Empty when it is missing, or is a folder. */
export function textOf(path: string): string {
  try {
    return call<string | undefined>("readFile", path) ?? "";
  } catch {
    return "";
  }
}

export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const settingsIn = (path: string) => objectOf(parseJsonFile(textOf(path)));

export const filesIn = (folder: string) =>
  call<{ name: string }[]>("list", { folder, prefix: "", from: "" }).map(({ name }) => name);

/** A project's folder and those above it, short of the home folder. */
export function foldersUpFrom(directory: string): string[] {
  const above = directory.replace(/[\\/][^\\/]*$/, "");
  return !directory || directory === home() || above === directory ? [] : [directory, ...foldersUpFrom(above)];
}

/** A provider's name, with the host that stands in for it, if one does. The rest of an address may hold a credential. */
export function named(provider: string, address: string | undefined): string | undefined {
  try {
    return address ? `${provider}@${new URL(address).host}` : provider;
  } catch {
    return undefined;
  }
}
