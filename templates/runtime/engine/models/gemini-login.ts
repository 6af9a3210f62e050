// Gemini CLI names no provider. Its kind of login and its variables decide where a request goes.

import { member, stringAt } from "../../core/base/json.ts";
import { call } from "../calls.ts";
import { foldersUpFrom, home, named, settingsIn, textOf, variable } from "./places.ts";

/** By the kind of login: the provider, and the variable that sends its requests to another address. */
const codeAssist = ["code-assist", "CODE_ASSIST_ENDPOINT"] as const;
const api = ["gemini-api", "GOOGLE_GEMINI_BASE_URL"] as const;
const providers = new Map<string, readonly [string, string]>([
  ["oauth-personal", codeAssist],
  ["compute-default-credentials", codeAssist],
  ["cloud-shell", codeAssist],
  ["gemini-api-key", api],
  ["gateway", api],
  ["vertex-ai", ["vertex", "GOOGLE_VERTEX_BASE_URL"]],
]);

const steering = /^\s*(export\s+)?(GOOGLE_\w+_BASE_URL|GOOGLE_GENAI_USE_\w+|CODE_ASSIST_ENDPOINT)\b/m;

const systemFolders = ["/etc/gemini-cli", "/Library/Application Support/GeminiCli", "C:/ProgramData/gemini-cli"];

export interface GeminiLogin {
  readonly type: string;
  /** Such as `code-assist`, `vertex` or `gemini-api@llm.example.com`. */
  readonly provider: string;
  /** Whether it goes through Google's Code Assist, and not the Gemini API. */
  readonly isCodeAssist: boolean;
  /** The variable that holds a child to that provider. */
  readonly env: { readonly [name: string]: string };
  /** The user's own .env, which may hold the key. */
  readonly envFile: string | undefined;
}

const geminiHome = () => variable("GEMINI_CLI_HOME") || home();

export const geminiFolder = () => `${geminiHome()}/.gemini`;

function valueIn(dotenv: string, name: string): string {
  const lines = dotenv.matchAll(new RegExp(`^\\s*(?:export\\s+)?${name}\\s*[=:][ \\t]*["'\`]?([^"'\`#\\s]*)`, "gm"));
  return [...lines].at(-1)?.[1] ?? "";
}

function typeFrom(value: (name: string) => string): string {
  if (value("GOOGLE_GENAI_USE_GCA") === "true") return "oauth-personal";
  if (value("GOOGLE_GENAI_USE_VERTEXAI") === "true") return "vertex-ai";
  if (value("GOOGLE_GEMINI_BASE_URL")) return "gateway";
  const isOnGoogleCloud = value("CLOUD_SHELL") === "true" || value("GEMINI_CLI_USE_COMPUTE_ADC") === "true";
  return isOnGoogleCloud && !value("GEMINI_API_KEY") ? "compute-default-credentials" : "gemini-api-key";
}

/** The login of a Gemini CLI in that folder. Undefined when its provider is in doubt. */
export function geminiLogin(directory: string): GeminiLogin | undefined {
  const envFile = [`${geminiFolder()}/.env`, `${geminiHome()}/.env`].find((path) => call("modifiedAt", path));
  // A process that Gemini CLI has started has the variables of whichever .env it has read.
  const isStartedByHost = variable("PCGEN_GEMINI_PROCESS") !== "";
  const projectFiles = () => foldersUpFrom(directory).flatMap((folder) => [`${folder}/.gemini/.env`, `${folder}/.env`]);
  if (!isStartedByHost && projectFiles().some((path) => steering.test(textOf(path)))) return undefined;
  const dotenv = isStartedByHost || !envFile ? "" : textOf(envFile);
  const value = (name: string) => variable(name) || (dotenv && valueIn(dotenv, name));
  const system = variable("GEMINI_CLI_SYSTEM_SETTINGS_PATH");
  const [type = typeFrom(value)] = [
    ...(system ? [system] : systemFolders.map((folder) => `${folder}/settings.json`)),
    `${directory}/.gemini/settings.json`,
    `${geminiFolder()}/settings.json`,
    ...systemFolders.map((folder) => `${folder}/system-defaults.json`),
  ].flatMap((path) => stringAt(member(settingsIn(path), "security", "auth"), "selectedType") || []);
  const [name, address] = providers.get(type) ?? [];
  const provider = name && address && named(name, value(address));
  if (!provider) return undefined;
  const isCodeAssist = name === codeAssist[0];
  // Only the Gemini API's client takes an empty address for none.
  const env = { [address]: value(address) || (isCodeAssist ? "https://cloudcode-pa.googleapis.com" : "") };
  return { type, provider, isCodeAssist, env, envFile };
}
