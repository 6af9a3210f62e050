import { expect, test } from "bun:test";
import { claudeProvider } from "./claude-provider.ts";

test.each([
  [{}, "anthropic"],
  [{ ANTHROPIC_BASE_URL: " ", CLAUDE_CODE_USE_BEDROCK: "0" }, "anthropic"],
  [{ ANTHROPIC_BASE_URL: "https://API.anthropic.com:443/" }, "anthropic"],
  [{ ANTHROPIC_BASE_URL: "https://ann:kettle@llm.example.com:8443/v1/kettle?key=kettle" }, "llm.example.com:8443"],
  [{ ANTHROPIC_BASE_URL: "ann:kettle@llm.example.com" }, undefined],
  [{ ANTHROPIC_BASE_URL: "kettle" }, undefined],
  [{ CLAUDE_CODE_USE_BEDROCK: "1", ANTHROPIC_BASE_URL: "https://llm.example.com" }, "bedrock"],
  [{ CLAUDE_CODE_USE_FOUNDRY: "True" }, "foundry"],
  [{ CLAUDE_CODE_USE_VERTEX: "1", ANTHROPIC_VERTEX_BASE_URL: "https://llm.example.com/v" }, "vertex@llm.example.com"],
  [{ CLAUDE_CODE_USE_VERTEX: "1", CLAUDE_CODE_USE_BEDROCK: "1" }, undefined],
])("%j is %p", (variables, provider) => {
  expect(claudeProvider(variables)).toBe(provider);
});
