import { expect, test } from "bun:test";
import { usageIn } from "./usage.ts";

const stream = (...events) =>
  `${events.map((event) => `event: e\r\ndata: ${JSON.stringify(event)}\r\n\r\n`).join("")}data: [DONE]`;
const cached = { cache_read_input_tokens: 80, cache_creation_input_tokens: 15 };

test.each([
  [
    "Anthropic",
    { message: { usage: { input_tokens: 5, output_tokens: 1, ...cached } } },
    { usage: { input_tokens: null, output_tokens: 9 } },
  ],
  ["chat completions", { usage: null }, { usage: { prompt_tokens: 100, completion_tokens: 9, ...cached } }],
  ["responses", { response: { usage: null } }, { response: { usage: { input_tokens: 100, output_tokens: 9 } } }],
])("the counts of %s", (_, first, last) => {
  expect(usageIn(stream(first, last))).toEqual({ inputTokens: 100, outputTokens: 9 });
});

test("text that speaks of usage is not counted", () => {
  expect(usageIn(stream({ delta: { text: 'data: {"usage":{"input_tokens":1}}' } }))).toEqual({});
});
