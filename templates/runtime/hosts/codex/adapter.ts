// Codex calls its hooks as an unlisted tool of `pcgen mcp`, so no process starts for a prompt.

import { stringAt } from "../../core/json.ts";
import { type Adapter, answer, takePrompt } from "../command/adapter.ts";

/** Codex cuts added text from 10,000 bytes on. */
const maxBytes = 9900;

export const codex: Adapter = {
  restart: "restart Codex and run `codex app-server daemon stop`",

  async hook(event, conversation) {
    const { id, memory, noted } = conversation;
    const [name = "", text = "", thread = id] = ["event", "prompt", "threadId"].map((key) => stringAt(event, key));
    // A subagent's task was written by the model.
    if (thread !== id) return {};
    if (name === "Stop") {
      // Codex kills this process as soon as it exits. The Server finishes a flush by itself.
      await memory.settle({ withFlush: false });
      return answer(conversation, name, "");
    }
    if (name === "SessionStart") {
      noted.forget();
      return answer(
        conversation,
        name,
        (await memory.isOn()) ? await noted.recall(memory, "", Date.now(), maxBytes) : "",
      );
    }
    const isCommand = /^\$pc-[a-z]+\b/.test(text);
    return answer(conversation, name, await takePrompt(conversation, { text, isCommand, maxBytes }));
  },
};
