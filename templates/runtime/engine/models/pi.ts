// One request through `pi -p`, without extensions, and so without the providers that those add.

import { isArray, member, numberAt, stringAt } from "../../core/base/json.ts";
import type { ModelName } from "../../core/capture/journal.ts";
import { cheapModel } from "../../model/cheap.ts";
import type { HostModel } from "../../model/host-model.ts";
import { briefly, eventsIn, failure, failureOf, inert, newFolder, outputOf, restored, runChild } from "./child.ts";
import { filesIn, home, textOf, variable } from "./places.ts";

const bare = ["--no-session", "-nt", "-ne", "-ns", "-np", "-nc", "-na", "--no-mcp", "--offline"];

async function connected(signal: AbortSignal): Promise<ModelName[]> {
  const table = await outputOf({ program: "pi", args: [...bare, "--list-models"], env: { NO_COLOR: "1" } }, signal);
  return [...table.matchAll(/^(\S+) +(\S+)/gm)].slice(1).map(([, provider, id = ""]) => ({ provider, id }));
}

/** An extension can give a provider's name to a proxy. Only those that are single files are seen. */
function isRedirected(provider: string, directory: string): boolean {
  const folders = [variable("PI_CODING_AGENT_DIR") || `${home()}/.pi/agent`, `${directory}/.pi`];
  return folders
    .flatMap((folder) => filesIn(`${folder}/extensions`).map((name) => textOf(`${folder}/extensions/${name}`)))
    .some((code) => [...code.matchAll(/registerProvider\(\s*["'`]([^"'`]+)/g)].some(([, name]) => name === provider));
}

export function piModel(directory: string): HostModel {
  let models: Promise<ModelName[]> | undefined;
  return {
    async readerFor(typedTo) {
      if (!typedTo?.provider || isRedirected(typedTo.provider, directory)) return undefined;
      models ??= briefly(connected);
      return cheapModel(typedTo, await models);
    },

    async generate({ model, system, prompt, signal }) {
      const folder = await newFolder();
      const args = [
        ...["-p", ...bare, "--mode", "json", "--system-prompt", `${folder}/system.md`, "--append-system-prompt", ""],
        ...(model.provider ? ["--provider", model.provider] : []),
        ...["--model", model.id, "--thinking", model.variant ?? "off"],
      ];
      const [files, stopAt] = [{ "system.md": system }, /^\{"type":"auto_retry_start"/];
      const ran = await runChild({ program: "pi", args, folder, files, input: inert(prompt), stopAt }, signal);
      const answer = eventsIn(ran)
        .map((event) => (stringAt(event, "type") === "message_end" ? member(event, "message") : undefined))
        .findLast((message) => stringAt(message, "role") === "assistant");
      const [content, reason] = [member(answer, "content"), stringAt(answer, "errorMessage")];
      if (reason || !isArray(content)) throw reason ? failure(reason) : failureOf("pi", ran);
      const used = (name: string) => numberAt(member(answer, "usage"), name) ?? 0;
      return {
        text: restored(content.map((part) => stringAt(part, "text") ?? "").join("")),
        inputTokens: used("input") + used("cacheRead") + used("cacheWrite"),
        outputTokens: used("output"),
      };
    },
  };
}
