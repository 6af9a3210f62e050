// Codex's transcripts name a provider by an id, to which the user's settings give an address.

import { member, stringAt } from "../../core/base/json.ts";
import type { JsonObject } from "../../core/base/plan.ts";
import { call } from "../calls.ts";
import { filesIn, home, named, variable } from "./places.ts";

const profileEnding = ".config.toml";
const builtIn = /^(openai|ollama|lmstudio|amazon-bedrock.*)$/;

export interface CodexProvider {
  readonly id: string;
  /** Such as `openai` or `azure@example.com`. */
  readonly name: string;
  readonly isBuiltIn: boolean;
  /** The profile that alone defines it. */
  readonly profile: string | undefined;
  /** The user's own settings, without any profile. */
  readonly config: JsonObject;
}

function addressIn(config: JsonObject, id: string): string | undefined {
  return id === "openai"
    ? stringAt(config, "openai_base_url")
    : stringAt(member(config, "model_providers", id), "base_url");
}

function addressFromVariables(id: string): string {
  if (id === "openai") return variable("OPENAI_BASE_URL");
  const port = variable("CODEX_OSS_PORT");
  return /^(ollama|lmstudio)$/.test(id) ? variable("CODEX_OSS_BASE_URL") || (port && `http://localhost:${port}`) : "";
}

function find(wanted: string | undefined): CodexProvider | undefined {
  const folder = variable("CODEX_HOME") || `${home()}/.codex`;
  const read = (path: string) => call<JsonObject>("readToml", path);
  const [config, system] = [read(`${folder}/config.toml`), read("/etc/codex/config.toml")];
  const id = wanted ?? stringAt(config, "model_provider") ?? stringAt(system, "model_provider") ?? "openai";
  const isBuiltIn = builtIn.test(id);
  const own = addressIn(config, id) ?? addressIn(system, id) ?? (isBuiltIn ? addressFromVariables(id) : undefined);
  const others = filesIn(folder)
    .filter((file) => file.endsWith(profileEnding))
    .map((file) => ({ file, address: addressIn(read(`${folder}/${file}`), id) }))
    .filter(({ address }) => address !== undefined);
  const address = own ?? others[0]?.address;
  // No transcript tells which profile was used.
  if (address === undefined || others.some((other) => other.address !== address)) return undefined;
  const name = named(id, address);
  const profile = own === undefined ? others[0]?.file.slice(0, -profileEnding.length) : undefined;
  return name ? { id, name, isBuiltIn, profile, config } : undefined;
}

/** What an id stands for now, or the default provider. Undefined when that is in doubt. */
export function codexProvider(id?: string): CodexProvider | undefined {
  try {
    return find(id);
  } catch {
    // Codex does not start on such settings either.
    return undefined;
  }
}

/** The provider of that name, if a request from here can still reach it. */
export function codexProviderNamed(name: string): CodexProvider | undefined {
  const found = codexProvider(name.replace(/@[^@]*$/, ""));
  return found?.name === name ? found : undefined;
}
