import { member, parseJson } from "../../../core/base/json.ts";
import type { Json } from "../../../core/base/plan.ts";

/** The token counts in a provider's event stream: Anthropic's, OpenAI's chat completions, or its responses. */
export function usageIn(stream: string) {
  const counts = new Map<string, number>();
  for (const line of stream.split("\n")) {
    if (!line.startsWith("data:") || !line.includes('"usage"')) continue;
    const event = parseJson(line.slice("data:".length));
    const usage: Json | undefined =
      member(event, "usage") ?? member(event, "message", "usage") ?? member(event, "response", "usage");
    // Counts are running totals, and a later event may leave some out.
    for (const [name, count] of Object.entries(usage ?? {})) if (typeof count === "number") counts.set(name, count);
  }
  const input = counts.get("prompt_tokens") ?? counts.get("input_tokens");
  // Anthropic alone counts cached tokens apart, and a gateway may add its names to OpenAI's.
  const apart = counts.has("prompt_tokens") ? [] : ["cache_read_input_tokens", "cache_creation_input_tokens"];
  return {
    inputTokens: input === undefined ? undefined : apart.reduce((sum, name) => sum + (counts.get(name) ?? 0), input),
    outputTokens: counts.get("completion_tokens") ?? counts.get("output_tokens"),
  };
}
