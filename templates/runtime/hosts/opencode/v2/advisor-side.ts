// One model request on OpenCode 2.x, made in a child session that stores nothing and is then removed.

import type { Answer, ModelRequest } from "../../../advisor/backend.ts";
import { AdvisorError, providerError, until } from "../../../advisor/error.ts";
import { member, parseJson } from "../../../core/base/json.ts";
import { within } from "../../../core/base/time.ts";
import type { OpenCodePlugin } from "../plugin.ts";
import { cleanupMs } from "../plugin.ts";
import { usageIn } from "./advisor-usage.ts";
import type { Context, ResponseEvent } from "./api.ts";

interface Side {
  /** Fires when the caller has left or the request has failed. */
  readonly signal: AbortSignal;
  fail(error: AdvisorError): void;
  hasSent: boolean;
  /** The provider's reply so far: the host reports no token counts for it. */
  readonly reply: Uint8Array[];
}

async function failureOf(response: Response): Promise<AdvisorError> {
  const text = await response.clone().text();
  const message = member(parseJson(text), "error", "message");
  return providerError(typeof message === "string" ? message : text, response.status);
}

export class SideSessions {
  readonly #plugin: OpenCodePlugin;
  readonly #context: Context;
  readonly #sides = new Map<string, Side>();

  constructor(plugin: OpenCodePlugin, context: Context) {
    this.#plugin = plugin;
    this.#context = context;
  }

  /** These are not guarded: a throw is how a request of ours is stopped, and they leave all others alone. */
  async addHooks(systemPrompt: string): Promise<void> {
    const { session } = this.#context;
    await session.hook("generate", (event) => {
      if (!this.#sides.has(event.sessionID)) return;
      event.system = [{ type: "text", text: systemPrompt }];
      event.tools = {};
    });
    await session.hook("http.request", ({ sessionID }) => {
      const side = this.#sides.get(sessionID);
      if (!side) return;
      if (side.hasSent) side.fail(new AdvisorError("provider_unavailable", "The connection to the provider failed."));
      side.hasSent = true;
      side.signal.throwIfAborted();
    });
    await session.hook("http.response", (event) => this.#watch(event));
  }

  /** The host cannot cancel a request, but it hangs up when the reply's stream breaks. */
  async #watch(event: ResponseEvent): Promise<void> {
    const side = this.#sides.get(event.sessionID);
    if (!side) return;
    const { response } = event;
    if (!response.ok) return side.fail(await failureOf(response));
    const copy = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        side.reply.push(chunk);
        output.enqueue(chunk);
      },
    });
    event.response = new Response(response.body?.pipeThrough(copy, { signal: side.signal }), response);
  }

  async generate({ parent, model, prompt, signal: left }: ModelRequest): Promise<Answer> {
    const { session } = this.#context;
    const { id: sessionID } = await session.create({
      title: "Advisor",
      parentID: parent,
      model: { providerID: model.provider, id: model.id, ...(model.variant && { variant: model.variant }) },
    });
    const failed = new AbortController();
    const signal = AbortSignal.any([left, failed.signal]);
    const side: Side = { signal, fail: (error) => failed.abort(error), hasSent: false, reply: [] };
    try {
      signal.throwIfAborted();
      this.#sides.set(sessionID, side);
      // Known until the host gives up, which can be long after the caller has.
      const generating = session.generate({ sessionID, prompt }).finally(() => this.#sides.delete(sessionID));
      const { text } = await until(signal, generating);
      return { text, ...usageIn(Buffer.concat(side.reply).toString()) };
    } finally {
      const warn = () => this.#plugin.port.log("warn", `The advisor's session ${sessionID} could not be removed.`);
      await within(cleanupMs, session.remove({ sessionID }).catch(warn));
    }
  }
}
