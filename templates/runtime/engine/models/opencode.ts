// OpenCode's two majors have one name, and no command in common.

import type { ModelName } from "../../core/capture/journal.ts";
import { cheapModel } from "../../model/cheap.ts";
import type { HostModel } from "../../model/host-model.ts";
import { briefly, outputOf } from "./child.ts";
import { openCode1 } from "./opencode-1.ts";
import { openCode2 } from "./opencode-2.ts";
import { isSetByProject, type Major } from "./opencode-config.ts";

async function installed(signal: AbortSignal): Promise<Major> {
  const version = await outputOf({ program: "opencode", args: ["--version"] }, signal);
  return /(\d+)\.\d+\.\d+/.exec(version)?.[1] === "1" ? openCode1(signal) : openCode2;
}

export function openCodeModel(directory: string): HostModel {
  let major: Major | undefined;
  let models: ModelName[] | undefined;
  return {
    async readerFor(typedTo) {
      if (!typedTo?.provider || isSetByProject(typedTo.provider, directory)) return undefined;
      major ??= await briefly(installed);
      models ??= await briefly(major.connected);
      return cheapModel(typedTo, models, major.smallModel);
    },

    async generate(request) {
      major ??= await installed(request.signal);
      return major.generate(request);
    },
  };
}
