// Codex calls its hooks as an unlisted tool of `pcgen mcp`, so no process starts for a prompt.

import { stringAt } from "../../core/base/json.ts";
import { type Adapter, answer, takePrompt } from "../mcp/adapter.ts";

/** Codex cuts added text from 10,000 bytes on. */
const maxBytes = 9900;
/** Its editor extensions put open files and selected code before this. */
const requestHeading = "\n## My request for Codex:";
/** One of ours, or what its own /init expands to. */
const command = /^\$pc-[a-z]+\b|^Generate a file named AGENTS\.md that serves/;

export const codex: Adapter = {
  restart: "restart Codex and run `codex app-server daemon stop`",

  async hook(event, conversation) {
    const { id, memory, noted } = conversation;
    const [name = "", prompt = "", thread = id] = ["event", "prompt", "threadId"].map((key) => stringAt(event, key));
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
    const at = prompt.lastIndexOf(requestHeading);
    const text = at < 0 ? prompt : prompt.slice(at + requestHeading.length).trim();
    const isCommand = command.test(text);
    return answer(conversation, name, await takePrompt(conversation, { text, isCommand, maxBytes }));
  },
};
