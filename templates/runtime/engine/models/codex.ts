// One request through `codex exec`, which has no one switch for "no tools".

import { isArray, member, numberAt, parseJson, stringAt } from "../../core/base/json.ts";
import type { JsonObject } from "../../core/base/plan.ts";
import { cheapModel } from "../../model/cheap.ts";
import { ModelError } from "../../model/error.ts";
import type { HostModel } from "../../model/host-model.ts";
import { briefly, eventsIn, failure, failureOf, inert, newFolder, outputOf, restored, runChild } from "./child.ts";
import { type CodexProvider, codexProvider, codexProviderNamed } from "./codex-provider.ts";
import { objectOf } from "./places.ts";

/** With the last of these, the system prompt is sent twice. */
const features = `plugins hooks apps memories shell_tool unified_exec view_image goals sleep_tool tool_suggest fast_mode
  image_generation multi_agent multi_agent_v2 shell_snapshot unbounded_connection_retries daemon_auto_start
  incremental_tools`.split(/\s+/);

const bare = [
  ...features.map((name) => `features.${name}=false`),
  ...["web_search=disabled", "agents.enabled=false", "tools.update_plan.enabled=false", "notify=[]"],
  ...["tools.experimental_request_user_input.enabled=false", "skills.include_instructions=false"],
  ...["include_permissions_instructions=false", "include_environment_context=false", "project_doc_max_bytes=0"],
  ...['developer_instructions=""', "approval_policy=never", "project_root_markers=[]"],
];

/** A model's entry in the catalog gives it tools that no setting takes away. */
const toolless = {
  tool_mode: null,
  apply_patch_tool_type: null,
  multi_agent_version: null,
  experimental_supported_tools: [],
};

/** TOML reads a string as JSON writes it. */
const quoted = JSON.stringify;

const options = (settings: readonly string[]) => settings.flatMap((setting) => ["-c", setting]);

const argsFor = ({ id, profile }: CodexProvider) => [
  ...(profile ? [`--profile=${profile}`] : []),
  ...options([...bare, `model_provider=${quoted(id)}`]),
];

async function listed(provider: CodexProvider, command: string[], signal: AbortSignal): Promise<JsonObject[]> {
  const found = parseJson(await outputOf({ program: "codex", args: [...argsFor(provider), ...command] }, signal));
  const list = member(found, "models") ?? found;
  if (!isArray(list)) throw new ModelError("api_error", `\`codex ${command.join(" ")}\` gave no list.`);
  return list.map(objectOf);
}

export const codexModel: HostModel = {
  async readerFor(typedTo) {
    const provider = typedTo?.provider ? codexProviderNamed(typedTo.provider) : undefined;
    // The catalog lists OpenAI's models whatever the provider is.
    if (provider?.name !== "openai") return provider && typedTo;
    const catalog = await briefly((signal) => listed(provider, ["debug", "models"], signal));
    const offered = catalog
      .filter(({ visibility }) => visibility === "list")
      .map(({ slug }) => ({ provider: provider.name, id: String(slug) }));
    return cheapModel(typedTo, offered) ?? typedTo;
  },

  async generate({ model, system, prompt, signal }) {
    const provider = model.provider ? codexProviderNamed(model.provider) : codexProvider();
    if (!provider)
      throw new ModelError("provider_unavailable", `Codex is not set up for ${model.provider ?? "a provider"} here.`);
    const catalog = provider.profile ? { ...provider, id: "openai", profile: undefined } : provider;
    // Codex also takes an entry for a name that only adds a prefix or an ending to the entry's own.
    const models = (await listed(catalog, ["debug", "models"], signal))
      .filter(({ slug }) => model.id.includes(String(slug)))
      .map((entry) => ({ ...entry, ...toolless }));
    const servers = await listed(provider, ["mcp", "list", "--json"], signal);
    const effort = model.variant ?? ((models.length > 0 || provider.config.model_reasoning_effort) && "low");
    const folder = await newFolder();
    const settings = [
      `model_instructions_file=${quoted(`${folder}/system.md`)}`,
      `mcp_servers={${servers.map(({ name }) => `${quoted(name)}={enabled=false}`).join(",")}}`,
      models.length > 0 && `model_catalog_json=${quoted(`${folder}/catalog.json`)}`,
      effort && `model_reasoning_effort=${quoted(effort)}`,
      !provider.isBuiltIn && `model_providers={${quoted(provider.id)}={request_max_retries=0,stream_max_retries=0}}`,
    ].filter((setting) => typeof setting === "string");
    const exec = ["exec", "--ephemeral", "--skip-git-repo-check", "--sandbox=read-only", "--json"];
    const ran = await runChild(
      {
        program: "codex",
        args: [...exec, ...argsFor(provider), ...options(settings), `--model=${model.id}`, "-"],
        folder,
        files: { "system.md": system, "catalog.json": JSON.stringify({ models }) },
        // It sends the file of a Skill whose name follows a $.
        input: inert(prompt, /\$(?=[\w-])/g),
        // A built-in provider's retries cannot be turned off.
        stopAt: /^\{"type":"error"/,
      },
      signal,
    );
    const events = eventsIn(ran);
    const last = (type: string) => events.findLast((event) => stringAt(event, "type") === type);
    const usage = member(last("turn.completed"), "usage");
    const reason = stringAt(last("error"), "message") ?? stringAt(member(last("turn.failed"), "error"), "message");
    if (!usage) throw reason ? failure(reason) : failureOf("codex", ran);
    const answer = events
      .map((event) => member(event, "item"))
      .findLast((i) => stringAt(i, "type") === "agent_message");
    return {
      text: restored(stringAt(answer, "text") ?? ""),
      inputTokens: numberAt(usage, "input_tokens") ?? 0,
      outputTokens: numberAt(usage, "output_tokens") ?? 0,
    };
  },
};
