// One request through `claude -p`.

import { member, numberAt, stringAt } from "../../core/base/json.ts";
import { claudeProvider, claudeReader, providerVariables } from "../../model/claude-provider.ts";
import { ModelError, providerError } from "../../model/error.ts";
import type { HostModel } from "../../model/host-model.ts";
import { eventsIn, failureOf, inert, newFolder, restored, runChild } from "./child.ts";
import { home, objectOf, settingsIn, variable } from "./places.ts";

const managedFolders = ["/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode"];

/** The provider of a Claude Code that is started from here, outside any project. Its settings outrank the environment. */
export function claudeCodeProvider(): string | undefined {
  const moved = variable("CLAUDE_CONFIG_DIR");
  const files = [
    `${moved || home()}/.claude.json`,
    `${moved || `${home()}/.claude`}/settings.json`,
    ...managedFolders.map((folder) => `${folder}/managed-settings.json`),
  ];
  const set = Object.assign({}, ...files.map((file) => objectOf(settingsIn(file).env)));
  return claudeProvider(Object.fromEntries(providerVariables.map((name) => [name, `${set[name] ?? variable(name)}`])));
}

export const claudeCodeModel: HostModel = {
  readerFor: async (typedTo) => claudeReader(claudeCodeProvider(), typedTo),

  async generate({ model, system, prompt, signal }) {
    if (model.provider && model.provider !== claudeCodeProvider())
      throw new ModelError("provider_unavailable", `Claude Code is not set up for ${model.provider} here.`);
    const folder = await newFolder();
    const args = [
      // --bare would refuse a subscription's login.
      ...["-p", "--safe-mode", "--tools=", "--strict-mcp-config", "--disable-slash-commands"],
      ...["--no-session-persistence", "--max-turns=1", "--output-format=json", `--model=${model.id}`],
      ...[`--effort=${model.variant ?? "low"}`, `--system-prompt-file=${folder}/system.md`],
    ];
    const env = {
      // Without this, it sends the file that an @ names.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
      CLAUDE_CODE_TMPDIR: `${folder}/tmp`,
      DISABLE_AUTOUPDATER: "1",
      CLAUDECODE: null,
    };
    const files = { "system.md": system };
    const ran = await runChild({ program: "claude", args, env, folder, files, input: inert(prompt) }, signal);
    const result = eventsIn(ran)
      .flat()
      .findLast((event) => stringAt(event, "type") === "result");
    const text = stringAt(result, "result");
    if (text === undefined) throw failureOf("claude", ran);
    if (member(result, "is_error")) throw providerError(text, numberAt(result, "api_error_status"));
    const used = (name: string) => numberAt(member(result, "usage"), `${name}_tokens`) ?? 0;
    return {
      text: restored(text),
      model: Object.keys(objectOf(member(result, "modelUsage")))[0] ?? model.id,
      inputTokens: used("input") + used("cache_creation_input") + used("cache_read_input"),
      outputTokens: used("output"),
    };
  },
};
