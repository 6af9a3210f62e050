// Which of a provider's models reads what was typed, on the hosts that connect to many providers.

import type { ModelName } from "../core/capture/journal.ts";

const haiku = /^claude-(?:haiku-([\d-]+?)|([\d-]+)-haiku)(?:-\d{8}|-latest)?$/;
const mini = /^gpt-([\d.]+)-(?:mini|luna)$/;
const flash = /^gemini-([\d.]+)-flash$/;

/** The cheap models of the providers that serve only their own. A router would pass another's model to another company. */
const families = new Map([
  ["anthropic", haiku],
  ["openai", mini],
  ["openai-codex", mini],
  ["google", flash],
  ["google-vertex", flash],
]);

/** The ids of these providers' own models. Any other shows that the name stands for something else, such as a proxy. */
const firstParty = /^(claude-|gpt-|o\d|gemini-)/;

/**
 * The connected model that reads what was typed to `typedTo`: the user's own choice of a small model if it has the same
 * provider, else that provider's newest cheap one, else the model itself. Undefined if there is none of these.
 */
export function cheapModel(
  typedTo: ModelName | undefined,
  connected: readonly ModelName[],
  smallModel?: string,
): ModelName | undefined {
  const provider = typedTo?.provider;
  if (!provider) return undefined;
  const ids = connected.filter((model) => model.provider === provider).map(({ id }) => id);
  const family = firstParty.test(typedTo.id) ? families.get(provider) : undefined;
  const versionOf = (id: string) => family?.exec(id)?.slice(1).join("").replaceAll("-", ".") ?? "";
  // Of two names for one version, the shorter is the one without a date.
  const [newest] = ids
    .filter(versionOf)
    .sort((a, b) => compareVersions(versionOf(b), versionOf(a)) || a.length - b.length);
  const id = ids.find((id) => `${provider}/${id}` === smallModel) ?? newest ?? ids.find((id) => id === typedTo.id);
  return id === undefined ? undefined : { provider, id };
}

function compareVersions(a: string, b: string): number {
  const [[major = 0, minor = 0], [otherMajor = 0, otherMinor = 0]] = [
    a.split(".").map(Number),
    b.split(".").map(Number),
  ];
  return major - otherMajor || minor - otherMinor;
}
