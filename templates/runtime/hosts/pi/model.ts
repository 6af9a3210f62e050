// One model request on Pi, with the user's own settings. It is no part of any session.

import { cheapModel } from "../../model/cheap.ts";
import { ModelError, providerError } from "../../model/error.ts";
import type { HostModel } from "../../model/host-model.ts";
import { type Context, textIn } from "./api.ts";

export function piModel({ modelRegistry }: Context): HostModel {
  return {
    async generate({ model: { provider = "", id, variant }, system, prompt, maxTokens, signal }) {
      const model = modelRegistry.find(provider, id);
      if (!model) throw new ModelError("model_unavailable", `Pi no longer has ${provider}/${id}.`);
      const request = { systemPrompt: system, messages: [{ role: "user", content: prompt, timestamp: Date.now() }] };
      const options = { reasoning: variant, signal, maxRetries: 0, ...(maxTokens && { maxTokens }) };
      const reply = await modelRegistry.streamSimple(model, request, options).result();
      if (reply.stopReason === "error") {
        const said = reply.errorMessage ?? "";
        throw providerError(said, Number(/^[45]\d\d\b/.exec(said)?.[0]) || undefined);
      }
      const { input, cacheRead, cacheWrite, output } = reply.usage;
      return { text: textIn(reply), inputTokens: input + cacheRead + cacheWrite, outputTokens: output };
    },
    readerFor: async (typedTo) => cheapModel(typedTo, modelRegistry.getAvailable()),
  };
}
