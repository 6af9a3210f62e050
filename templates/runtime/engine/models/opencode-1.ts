// One request through `opencode run` of 1.x, without the user's plugins.

import { member, numberAt, parseJson, stringAt } from "../../core/base/json.ts";
import { providerError } from "../../model/error.ts";
import { type Child, eventsIn, failure, failureOf, newFolder, outputOf, runChild } from "./child.ts";
import { envWith, type Major } from "./opencode-config.ts";
import { objectOf } from "./places.ts";

/** Its log is the only place that tells of a failure before the retries. */
const streamError = /level=ERROR.*stream error/;

const opencode = (args: string[], config: object = {}): Child => ({
  program: "opencode",
  args: [...args, "--pure"],
  env: { ...envWith(config), OPENCODE_DB: ":memory:", OPENCODE_DISABLE_CLAUDE_CODE: "1" },
});

export async function openCode1(signal: AbortSignal): Promise<Major> {
  const config = parseJson(await outputOf(opencode(["debug", "config"]), signal));
  const servers = Object.keys(objectOf(member(config, "mcp")));
  return {
    smallModel: stringAt(config, "small_model"),

    async connected(signal) {
      const lines = (await outputOf(opencode(["models"]), signal)).matchAll(/^([^/\s]+)\/(\S+)/gm);
      return [...lines].map(([, provider, id = ""]) => ({ provider, id }));
    },

    async generate({ model, system, prompt, signal }) {
      const folder = await newFolder();
      const agent = { mode: "primary", prompt: `{file:${folder}/system.md}`, permission: { "*": "deny" } };
      const mcp = Object.fromEntries(servers.map((name) => [name, { enabled: false }]));
      const args = [
        ...["run", "--agent=pcgen-side", `--model=${model.provider}/${model.id}`, "--title=pcgen", "--format=json"],
        ...["--print-logs", "--log-level=ERROR", ...(model.variant ? [`--variant=${model.variant}`] : [])],
      ];
      const child = opencode(args, { share: "disabled", snapshot: false, mcp, agent: { "pcgen-side": agent } });
      const files = { "system.md": system };
      const ran = await runChild({ ...child, folder, files, input: prompt, stopAt: streamError }, signal);
      const events = eventsIn(ran);
      const of = (type: string) => events.filter((event) => stringAt(event, "type") === type);
      const error = member(of("error")[0], "error", "data");
      if (error) throw providerError(stringAt(error, "message") ?? "OpenCode failed.", numberAt(error, "statusCode"));
      const tokens = member(of("step_finish").at(-1), "part", "tokens");
      const logged = ran.complaint.split("\n").find((line) => streamError.test(line));
      if (!tokens) throw logged ? failure(logged.replace(/^.*? error(\.error)?=/, "")) : failureOf("opencode", ran);
      const used = (...path: string[]) => Number(member(tokens, ...path) ?? 0);
      return {
        text: of("text")
          .map((event) => stringAt(member(event, "part"), "text"))
          .join(""),
        inputTokens: used("input") + used("cache", "read") + used("cache", "write"),
        outputTokens: used("output") + used("reasoning"),
      };
    },
  };
}
