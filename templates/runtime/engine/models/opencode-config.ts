// What the two majors of OpenCode share.

import { member, parseJsonFile } from "../../core/base/json.ts";
import type { ModelName } from "../../core/capture/journal.ts";
import type { HostModel } from "../../model/host-model.ts";
import { foldersUpFrom, objectOf, settingsIn, variable } from "./places.ts";

export interface Major extends Pick<HostModel, "generate"> {
  /** The user's own choice, as PROVIDER/ID. */
  readonly smallModel?: string | undefined;
  connected(signal: AbortSignal): Promise<ModelName[]>;
}

/** The variables that lay a config over the user's own, which may lie in the same variable. */
export const envWith = (config: object) => ({
  OPENCODE_CONFIG_CONTENT: JSON.stringify({
    ...objectOf(parseJsonFile(variable("OPENCODE_CONFIG_CONTENT"))),
    ...config,
  }),
  OPENCODE_DISABLE_PROJECT_CONFIG: "1",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_PERMISSION: null,
});

/** A project's config can give a provider's name to another address, and a child does not read that config. */
export function isSetByProject(provider: string, directory: string): boolean {
  return foldersUpFrom(directory)
    .flatMap((folder) => [`${folder}/opencode`, `${folder}/.opencode/opencode`])
    .flatMap((path) => [settingsIn(`${path}.json`), settingsIn(`${path}.jsonc`)])
    .some((config) => member(config, "provider", provider) ?? member(config, "providers", provider));
}
