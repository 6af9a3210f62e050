// Claude Code names a model but not its provider, which its environment decides.

import type { ModelName } from "../core/capture/journal.ts";

/** Each provider's switch, and the variable that sends its requests to another address. */
const switched = [
  ["bedrock", "CLAUDE_CODE_USE_BEDROCK", "ANTHROPIC_BEDROCK_BASE_URL"],
  ["vertex", "CLAUDE_CODE_USE_VERTEX", "ANTHROPIC_VERTEX_BASE_URL"],
  ["foundry", "CLAUDE_CODE_USE_FOUNDRY", "ANTHROPIC_FOUNDRY_BASE_URL"],
  ["mantle", "CLAUDE_CODE_USE_MANTLE", "ANTHROPIC_BEDROCK_MANTLE_BASE_URL"],
  ["anthropic-aws", "CLAUDE_CODE_USE_ANTHROPIC_AWS", "ANTHROPIC_AWS_BASE_URL"],
  ["anthropic-google-cloud", "CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD", "ANTHROPIC_GOOGLE_CLOUD_BASE_URL"],
] as const;

/** All that `claudeProvider` reads. */
export const providerVariables = ["ANTHROPIC_BASE_URL", ...switched.flatMap(([, ...names]) => names)] as const;

export const providerSwitches = switched.map(([, name]) => name);

type Variables = { readonly [name: string]: string | undefined };

const switchedOn = (variables: Variables) =>
  switched.filter(([, name]) => /^(1|true|yes|on)$/i.test(variables[name]?.trim() ?? ""));

/** With the switches set so, `claudeProvider` reads only this variable besides. */
export const addressVariable = (switches: Variables) => switchedOn(switches)[0]?.[2] ?? "ANTHROPIC_BASE_URL";

/** Only the host and port, as the rest of an address may hold a credential. */
function hostOf(address: string): string | undefined {
  try {
    return new URL(address).host || undefined;
  } catch {
    return undefined;
  }
}

/** Such as `anthropic`, `bedrock`, `llm.example.com` or `vertex@llm.example.com`. Undefined when it is in doubt. */
export function claudeProvider(variables: Variables): string | undefined {
  const [chosen, ...others] = switchedOn(variables);
  if (others.length > 0) return undefined;
  const address = variables[addressVariable(variables)]?.trim();
  if (!address) return chosen?.[0] ?? "anthropic";
  const host = hostOf(address);
  if (chosen) return host && `${chosen[0]}@${host}`;
  return host === "api.anthropic.com" ? "anthropic" : host;
}

/** The model that reads what was typed to `typedTo`, for a Claude Code that now has this provider. */
export function claudeReader(provider: string | undefined, typedTo: ModelName | undefined): ModelName | undefined {
  if (!provider || provider !== typedTo?.provider) return undefined;
  // An address that serves other models than Claude's, such as a local one, has no Haiku.
  const isOtherModel = /[.:]/.test(provider) && !/claude|opus|sonnet|haiku|fable/i.test(typedTo.id);
  return isOtherModel ? typedTo : { provider, id: "haiku" };
}
