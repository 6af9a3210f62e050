// One request through a private server of OpenCode 2.x, since `opencode api` takes a prompt only as an argument, and
// `opencode run` saves a session.

import { isArray, member, numberAt, parseJson, stringAt } from "../../core/base/json.ts";
import type { Json } from "../../core/base/plan.ts";
import { ModelError, providerError, until } from "../../model/error.ts";
import { start } from "../calls.ts";
import { port } from "../port.ts";
import { failureOf, newFolder, runChild } from "./child.ts";
import { envWith, type Major } from "./opencode-config.ts";

/** Its own plugins alone, without the one that starts MCP servers. */
const plugins = ["-*", "opencode.*", "-opencode.config.mcp", "-opencode.warming"];

const maxBytes = 16 << 20;

/** Starts the server, sends it one request, and ends it. */
async function askServer(path: string, body: object | undefined, signal: AbortSignal): Promise<Json | undefined> {
  const [folder, password, abort] = [await newFolder(), crypto.randomUUID(), new AbortController()];
  signal.throwIfAborted();
  const args = ["serve", "--stdio", "--hostname=127.0.0.1", "--port=0"];
  const env = { ...envWith({ plugins }), OPENCODE_PASSWORD: password, OPENCODE_SERVER_PASSWORD: password };
  const ended = runChild({ program: "opencode", args, env, folder, serves: true }, abort.signal).then((ran) => {
    throw failureOf("opencode", ran);
  });
  const greeting = start<string>("greeting", { folder });
  const exchange = greeting.result.then(async (line) => {
    const url = stringAt(parseJson(line), "url");
    if (!url?.startsWith("http://127.0.0.1:")) throw new ModelError("api_error", "OpenCode named no address.");
    const { text } = await port.http({
      method: body ? "POST" : "GET",
      url: url + path,
      headers: { authorization: `Basic ${btoa(`opencode:${password}`)}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      timeoutMs: 0,
      signal: abort.signal,
      maxBytes,
      loopback: true,
    });
    const reply = parseJson(text);
    const data = member(reply, "data");
    if (data) return data;
    throw providerError(stringAt(reply, "message") ?? "OpenCode refused the request.", numberAt(reply, "status"));
  });
  return until(signal, Promise.race([exchange, ended])).finally(() => {
    greeting.cancel();
    abort.abort();
  });
}

export const openCode2: Major = {
  async connected(signal) {
    const models = await askServer("/api/model", undefined, signal);
    return (isArray(models) ? models : [])
      .filter((model) => member(model, "enabled") !== false)
      .map((model) => ({ provider: stringAt(model, "providerID"), id: stringAt(model, "id") ?? "" }));
  },

  async generate({ model: { provider, id, variant }, system, prompt, signal }) {
    // It takes no system prompt, and tells no tokens.
    const body = { prompt: `${system}\n\n${prompt}`, model: { providerID: provider, id, variant } };
    return { text: stringAt(await askServer("/api/experimental/generate/text", body, signal), "text") ?? "" };
  },
};
