// One request through `gemini -p`. It always saves its session and reads the user's hooks and instructions, so it is
// given a home of its own, which holds only links to the login.

import { member, numberAt, stringAt } from "../../core/base/json.ts";
import { ModelError } from "../../model/error.ts";
import type { HostModel } from "../../model/host-model.ts";
import { eventsIn, failure, failureOf, inert, newFolder, restored, runChild } from "./child.ts";
import { type GeminiLogin, geminiFolder, geminiLogin } from "./gemini-login.ts";
import { objectOf, settingsIn } from "./places.ts";

const loginFiles = ["oauth_creds.json", "gemini-credentials.json", "google_accounts.json", "installation_id"];

/** It prints this before it waits to try again. With only one attempt allowed, it would turn to another model at once. */
const retry = /^Attempt \d+ failed/;

function settingsFor({ type, isCodeAssist }: GeminiLogin, effort: string | undefined): object {
  const { security, privacy, billing } = settingsIn(`${geminiFolder()}/settings.json`);
  const override = (match: object, generateContentConfig: object) => ({
    match,
    modelConfig: { generateContentConfig },
  });
  const isLow = !effort || /^(none|minimal|low)$/.test(effort);
  // Google refuses the empty declaration that is sent for no tools. Only the Gemini API's client lets that be replaced.
  const noTools = isCodeAssist
    ? { toolConfig: { functionCallingConfig: { mode: "NONE" } } }
    : { httpOptions: { extraBody: { tools: [] } } };
  const thinking = [
    override({ model: "chat-base-3" }, { thinkingConfig: { thinkingLevel: "LOW" } }),
    override({ model: "chat-base-2.5" }, { thinkingConfig: { thinkingBudget: 512 } }),
  ];
  return {
    security: { auth: { ...objectOf(member(security, "auth")), selectedType: type } },
    privacy,
    billing,
    general: { maxAttempts: 2, enableAutoUpdate: false, enableAutoUpdateNotification: false },
    model: { maxSessionTurns: 1 },
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    experimental: { enableAgents: false },
    tools: { core: isCodeAssist ? ["list_directory"] : [], useRipgrep: false },
    context: { fileName: "NONE.md", includeDirectoryTree: false },
    modelConfigs: { customOverrides: [override({ overrideScope: "core" }, noTools), ...(isLow ? thinking : [])] },
  };
}

export const geminiCliModel = (directory: string): HostModel => ({
  async readerFor(typedTo) {
    const provider = geminiLogin(directory)?.provider;
    return provider && provider === typedTo?.provider ? { provider, id: "flash-lite" } : undefined;
  },

  async generate({ model, system, prompt, signal }) {
    const login = geminiLogin(directory);
    if (!login || (model.provider && model.provider !== login.provider))
      throw new ModelError("provider_unavailable", `Gemini CLI is not set up for ${model.provider ?? "a login"} here.`);
    const folder = await newFolder();
    const links = Object.fromEntries(loginFiles.map((name) => [`.gemini/${name}`, `${geminiFolder()}/${name}`]));
    const files = { "system.md": system, ".gemini/settings.json": JSON.stringify(settingsFor(login, model.variant)) };
    const ran = await runChild(
      {
        program: "gemini",
        args: [
          "--prompt=",
          "-e",
          "none",
          "--allowed-mcp-server-names=none",
          `--model=${model.id}`,
          "-o",
          "stream-json",
        ],
        env: {
          ...login.env,
          GEMINI_CLI_HOME: folder,
          GEMINI_SYSTEM_MD: `${folder}/system.md`,
          GEMINI_WRITE_SYSTEM_MD: "false",
          GEMINI_CLI_TRUST_WORKSPACE: "true",
          GEMINI_CLI_NO_RELAUNCH: "true",
          GEMINI_CLI_IDE_WORKSPACE_PATH: null,
          GEMINI_DEBUG_LOG_FILE: null,
          GEMINI_SANDBOX: "false",
          NO_BROWSER: "true",
        },
        folder,
        // It reads the nearest .env above its folder.
        files: login.envFile ? files : { ...files, ".gemini/.env": "" },
        links: login.envFile ? { ...links, ".gemini/.env": login.envFile } : links,
        input: inert(prompt, /@(?=\S)/g),
        stopAt: retry,
      },
      signal,
    );
    const events = eventsIn(ran);
    const result = events.findLast((event) => stringAt(event, "type") === "result");
    if (stringAt(result, "status") !== "success") {
      const retried = ran.complaint.split("\n").find((line) => retry.test(line));
      const reason = stringAt(member(result, "error"), "message") ?? retried;
      throw reason ? failure(reason) : failureOf("gemini", ran);
    }
    const parts = events.map((event) => (stringAt(event, "role") === "assistant" ? stringAt(event, "content") : ""));
    const stats = member(result, "stats");
    const inputTokens = numberAt(stats, "input_tokens") ?? 0;
    return {
      text: restored(parts.join("")),
      model: Object.keys(objectOf(member(stats, "models"))).at(-1) ?? model.id,
      inputTokens,
      // Only the total counts the model's thoughts.
      outputTokens: (numberAt(stats, "total_tokens") ?? inputTokens) - inputTokens,
    };
  },
});
