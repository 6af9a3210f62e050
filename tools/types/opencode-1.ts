// Our typings for OpenCode 1.x, against @opencode-ai/plugin and the SDK.

import type { Plugin } from "@opencode-ai/plugin";
import type * as sdk from "@opencode-ai/sdk/v2";
import type entry from "../../templates/runtime/hosts/opencode/index.ts";
import type { Client, Config, Message } from "../../templates/runtime/hosts/opencode/v1/api.ts";
import type { Given, None, Sent } from "./compare.ts";

type Data<Method extends (...args: never) => unknown> =
  Awaited<ReturnType<Method>> extends { data?: infer T } ? T : never;
type PromptBody = Parameters<Client["session"]["prompt"]>[0]["body"];

/** The plugin package types its client with the SDK's older types. The program has these, as do the newer types. */
type Outdated = `server(0).client.${
  | "app.agents().data[].permission is not a list"
  | `config.providers().data.providers[].models.*.${"limit.input" | "variants"} is not published`
  | "session.get().data.permission is not published"
  | "session.prompt(0).body.variant is not published"}`;

/** The types want zod. The program also takes JSON Schema, as `args` and as `jsonSchema`. */
type PlainSchemas =
  | `server().tool.*.args.*.* ${"has another type" | "may be missing"}`
  | "server().tool.definition(1).jsonSchema is not published";

export type Checks = [
  None<Sent<"server", typeof entry.server, Plugin, Outdated | PlainSchemas>>,
  // The same data in the newer types.
  None<Given<"agents", Data<Client["app"]["agents"]>, sdk.Agent[]>>,
  None<Given<"providers", Data<Client["config"]["providers"]>, { providers: sdk.Provider[] }>>,
  None<Given<"session", Data<Client["session"]["get"]>, sdk.Session>>,
  None<Given<"message", Message, { info: sdk.Message; parts: sdk.Part[] }>>,
  None<Given<"config", Config, sdk.Config>>,
  None<Sent<"prompt", PromptBody, NonNullable<sdk.SessionPromptData["body"]>>>,
];
