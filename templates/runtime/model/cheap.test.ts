import { expect, test } from "bun:test";
import { cheapModel } from "./cheap.ts";

const named = (name) => ({ provider: name.slice(0, name.indexOf("/")), id: name.slice(name.indexOf("/") + 1) });
const connected = [
  "anthropic/claude-3-5-haiku-latest",
  "anthropic/claude-haiku-4-5-20251001",
  "anthropic/claude-haiku-4-5",
  "anthropic/claude-haiku-4-20250101",
  "anthropic/claude-opus-5",
  "openai/gpt-5.9-mini",
  "openai/gpt-5.10-mini",
  "openai/gpt-6-mini-tts",
  "openai/llama",
  "google/gemini-3-flash",
  "google/gemini-4-flash-image",
  "router/anthropic/claude-haiku-4-5",
  "router/openai/gpt-6",
  "local/big",
  "local/small",
].map(named);

test.each([
  ["anthropic/claude-opus-5", undefined, "anthropic/claude-haiku-4-5"],
  ["openai/gpt-6", undefined, "openai/gpt-5.10-mini"],
  ["google/gemini-3-pro", undefined, "google/gemini-3-flash"],
  ["openai/llama", undefined, "openai/llama"],
  ["router/openai/gpt-6", undefined, "router/openai/gpt-6"],
  ["local/big", "local/small", "local/small"],
  ["local/big", "anthropic/claude-haiku-4-5", "local/big"],
  ["local/big", "local/gone", "local/big"],
  ["local/gone", undefined, undefined],
  ["gone/big", "local/small", undefined],
])("%s with the small model %p is read by %p", (typedTo, small, reader) => {
  expect(cheapModel(named(typedTo), connected, small)).toEqual(reader && named(reader));
});

test("words whose provider is unknown have no reader", () => {
  expect([cheapModel(undefined, connected), cheapModel({ id: "big" }, connected)]).toEqual([undefined, undefined]);
});
