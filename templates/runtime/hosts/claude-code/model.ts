// One model request on Claude Code, on the user's own login. It is no part of the conversation, and an `@` in it is text.

import {
  addressVariable,
  claudeProvider,
  claudeReader,
  providerSwitches,
  type providerVariables,
} from "../../model/claude-provider.ts";
import { type ErrorType, ModelError } from "../../model/error.ts";
import type { Answer, HostModel, ModelRequest } from "../../model/host-model.ts";
import type { Engine } from "./api.ts";

const errorTypes: { readonly [kind: string]: ErrorType } = {
  authentication_failed: "auth",
  billing_error: "insufficient_credit",
  invalid_request: "invalid_input",
  model_not_found: "model_unavailable",
  overloaded: "provider_unavailable",
  rate_limit: "rate_limit",
};

/** It is read each time, as a change of settings or of folder can change the environment. */
export async function readProvider($: Engine): Promise<string | undefined> {
  const read: Record<(typeof providerVariables)[number], () => Promise<string | undefined>> = {
    ANTHROPIC_BASE_URL: () => $.env.get("ANTHROPIC_BASE_URL"),
    CLAUDE_CODE_USE_BEDROCK: () => $.env.get("CLAUDE_CODE_USE_BEDROCK"),
    ANTHROPIC_BEDROCK_BASE_URL: () => $.env.get("ANTHROPIC_BEDROCK_BASE_URL"),
    CLAUDE_CODE_USE_VERTEX: () => $.env.get("CLAUDE_CODE_USE_VERTEX"),
    ANTHROPIC_VERTEX_BASE_URL: () => $.env.get("ANTHROPIC_VERTEX_BASE_URL"),
    CLAUDE_CODE_USE_FOUNDRY: () => $.env.get("CLAUDE_CODE_USE_FOUNDRY"),
    ANTHROPIC_FOUNDRY_BASE_URL: () => $.env.get("ANTHROPIC_FOUNDRY_BASE_URL"),
    CLAUDE_CODE_USE_MANTLE: () => $.env.get("CLAUDE_CODE_USE_MANTLE"),
    ANTHROPIC_BEDROCK_MANTLE_BASE_URL: () => $.env.get("ANTHROPIC_BEDROCK_MANTLE_BASE_URL"),
    CLAUDE_CODE_USE_ANTHROPIC_AWS: () => $.env.get("CLAUDE_CODE_USE_ANTHROPIC_AWS"),
    ANTHROPIC_AWS_BASE_URL: () => $.env.get("ANTHROPIC_AWS_BASE_URL"),
    CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD: () => $.env.get("CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD"),
    ANTHROPIC_GOOGLE_CLOUD_BASE_URL: () => $.env.get("ANTHROPIC_GOOGLE_CLOUD_BASE_URL"),
  };
  // Each read is a call to Claude Code, so only the address that counts is read.
  const switches = Object.fromEntries(
    await Promise.all(providerSwitches.map(async (name) => [name, await read[name]()] as const)),
  );
  const address = addressVariable(switches);
  return claudeProvider({ ...switches, [address]: await read[address]() });
}

async function generate($: Engine, { model: asked, system, prompt, maxTokens, signal }: ModelRequest): Promise<Answer> {
  const request = {
    model: asked.id,
    effort: asked.variant ?? "low",
    system: [{ text: system, cache: true } as const],
    prompt,
    ...(maxTokens && { maxTokens }),
  };
  const reply = await $.model.complete(request, { signal }).catch((error) => {
    // Only a request that Claude Code will not send throws, as for a model that an organization blocks.
    throw new ModelError("model_unavailable", `Claude Code would not ask ${asked.id} (${error}).`);
  });
  const { model = asked.id, usage } = reply;
  if (reply.isAnswered || reply.reason === "empty-reply") {
    const inputTokens = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
    return { text: reply.isAnswered ? reply.text : "", model, inputTokens, outputTokens: usage.output_tokens };
  }
  if (reply.reason !== "api-error") throw new ModelError("aborted", "The call was interrupted.");
  const cause = `The request to ${model} met an API error (${reply.status ?? "no response"}, ${reply.error}).`;
  return { text: "", model, error: new ModelError(errorTypes[reply.error] ?? "api_error", cause) };
}

/** A request ends with the hook whose `$` it is made with, unless that is `session.start`. */
export function claudeModel($: Engine): HostModel {
  return {
    generate: (request) => generate($, request),
    readerFor: async (typedTo) => claudeReader(await readProvider($), typedTo),
  };
}
