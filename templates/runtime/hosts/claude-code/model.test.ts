import { expect, test } from "bun:test";
import { claudeModel } from "./model.ts";

const gateway = { ANTHROPIC_BASE_URL: "https://llm.example.com/v1" };

test.each([
  [{}, "anthropic", "haiku"],
  [gateway, "llm.example.com", "big"],
  [{ CLAUDE_CODE_USE_BEDROCK: "1" }, "bedrock", "haiku"],
  [{ CLAUDE_CODE_USE_VERTEX: "1", ANTHROPIC_VERTEX_BASE_URL: "https://v.test", ...gateway }, "vertex@v.test", "big"],
  [gateway, "anthropic", undefined],
  [{}, "llm.example.com", undefined],
  [{}, undefined, undefined],
  [{ ANTHROPIC_BASE_URL: "not an address" }, undefined, undefined],
])("with %j, what was typed to %p is read by %p", async (variables, provider, id) => {
  const model = claudeModel({ env: { get: async (name) => variables[name] } });
  expect(await model.readerFor({ provider, id: "big" })).toEqual(id && { provider, id });
});

test("an address that serves Claude's models has Haiku read", async () => {
  const typedTo = { provider: "llm.example.com", id: "claude-opus-5" };
  const model = claudeModel({ env: { get: async (name) => gateway[name] } });
  expect(await model.readerFor(typedTo)).toEqual({ ...typedTo, id: "haiku" });
});
