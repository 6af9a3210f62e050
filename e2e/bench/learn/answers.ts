// Where the answers come from: a folder, an OpenAI-compatible address, or an address whose answers a folder keeps.

import { parseJson, stringAt } from "../../../templates/runtime/core/base/json.ts";
import { oneLine, sha256 } from "../../../templates/runtime/core/base/text.ts";
import { instruction } from "../../../templates/runtime/learning/request.ts";

/** Undefined while there is no answer to the prompts, which are laid out. */
export type Answers = (prompts: string) => Promise<string | undefined>;

export function fromAddress(url: string, model: string, key: string | undefined): Answers {
  const endpoint = `${url.replace(/\/+$/, "")}/chat/completions`;
  return async (prompts) => {
    const messages = [
      { role: "system", content: instruction },
      { role: "user", content: prompts },
    ];
    // A small model on a CPU can take longer than Bun's own limit of five minutes.
    const request = {
      method: "POST",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, messages }),
      timeout: false,
    };
    const reply = await fetch(endpoint, request).catch((error: Error) => {
      throw new Error(`${endpoint} does not answer: ${error.message}`);
    });
    const text = await reply.text();
    const { choices } = (parseJson(text) ?? {}) as { choices?: { message?: { content?: string } }[] };
    if (reply.ok && choices?.[0]?.message) return stringAt(choices[0].message, "content") ?? "";
    const said = oneLine(key ? text.replaceAll(key, "[KEY]") : text, 300);
    throw new Error(`${endpoint} gave no completion, but HTTP ${reply.status}: ${said}`);
  };
}

/** A file's name is a digest of its request. So it does not give the trial away, and an answer to an older wording is not read. */
export function inFolder(folder: string, otherwise?: Answers): Answers {
  return async (prompts) => {
    const request = `${instruction}\n\n${prompts}\n`;
    const name = `${folder}/${(await sha256(request)).slice(0, 12)}`;
    await Bun.write(`${name}.request.txt`, request);
    const file = Bun.file(`${name}.answer.txt`);
    if (await file.exists()) return file.text();
    const answer = await otherwise?.(prompts);
    if (answer !== undefined) await file.write(answer);
    return answer;
  };
}
