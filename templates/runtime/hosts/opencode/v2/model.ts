// One model request on OpenCode 2.x, made in a child session that stores nothing and is then removed.

import type { Model } from "../../../advisor/models.ts";
import { member, parseJson } from "../../../core/base/json.ts";
import { within } from "../../../core/base/time.ts";
import type { ModelName } from "../../../core/capture/journal.ts";
import { cheapModel } from "../../../model/cheap.ts";
import { ModelError, providerError, until } from "../../../model/error.ts";
import type { Answer, HostModel, ModelRequest } from "../../../model/host-model.ts";
import type { OpenCodePlugin } from "../plugin.ts";
import { cleanupMs } from "../plugin.ts";
import type { Context, ResponseEvent } from "./api.ts";
import { usageIn } from "./usage.ts";

interface Side {
  readonly system: string;
  /** Fires when the caller has left or the request has failed. */
  readonly signal: AbortSignal;
  fail(error: ModelError): void;
  hasSent: boolean;
  /** The provider's reply so far: the host reports no token counts for it. */
  readonly reply: Uint8Array[];
}

async function failureOf(response: Response): Promise<ModelError> {
  const text = await response.clone().text();
  const message = member(parseJson(text), "error", "message");
  return providerError(typeof message === "string" ? message : text, response.status);
}

/** The host's reply holds API keys, so only these fields leave here. */
export async function modelsOf(context: Context): Promise<Model[]> {
  const { data } = await context.model.list();
  return data
    .filter(({ enabled }) => enabled !== false)
    .map(({ providerID, id, variants = [], limit = {} }) => ({
      provider: providerID,
      id,
      variants: variants.map((variant) => variant.id),
      limit,
    }));
}

export class SideSessions implements HostModel {
  readonly #plugin: OpenCodePlugin;
  readonly #context: Context;
  readonly #sides = new Map<string, Side>();
  /** The hooks see every request of the host, so they are added only once they are needed. */
  #hooked: Promise<void> | undefined;
  /** The parent of a request that no session makes, since a session without one is listed. */
  lastViewed: string | undefined;

  constructor(plugin: OpenCodePlugin, context: Context) {
    this.#plugin = plugin;
    this.#context = context;
  }

  /** These are not guarded: a throw is how a request of ours is stopped, and they leave all others alone. */
  async #addHooks(): Promise<void> {
    const { session } = this.#context;
    await session.hook("generate", (event) => {
      const side = this.#sides.get(event.sessionID);
      if (!side) return;
      event.system = [{ type: "text", text: side.system }];
      event.tools = {};
    });
    await session.hook("http.request", ({ sessionID }) => {
      const side = this.#sides.get(sessionID);
      if (!side) return;
      if (side.hasSent) side.fail(new ModelError("provider_unavailable", "The connection to the provider failed."));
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

  async readerFor(typedTo: ModelName | undefined): Promise<ModelName | undefined> {
    return cheapModel(typedTo, await modelsOf(this.#context).catch(() => []));
  }

  async generate({ parent, model, system, prompt, signal: left }: ModelRequest): Promise<Answer> {
    const { session } = this.#context;
    this.#hooked ??= this.#addHooks();
    await this.#hooked;
    const parentID = parent ?? (await this.#viewedSession());
    const { id: sessionID } = await session.create({
      title: "pcgen",
      ...(parentID && { parentID }),
      model: { providerID: model.provider ?? "", id: model.id, ...(model.variant && { variant: model.variant }) },
    });
    const failed = new AbortController();
    const signal = AbortSignal.any([left, failed.signal]);
    const side: Side = { system, signal, fail: (error) => failed.abort(error), hasSent: false, reply: [] };
    try {
      signal.throwIfAborted();
      this.#sides.set(sessionID, side);
      // Known until the host gives up, which can be long after the caller has.
      const generating = session.generate({ sessionID, prompt }).finally(() => this.#sides.delete(sessionID));
      const { text } = await until(signal, generating);
      return { text, ...usageIn(Buffer.concat(side.reply).toString()) };
    } finally {
      const warn = () => this.#plugin.port.log("warn", `The side session ${sessionID} could not be removed.`);
      await within(cleanupMs, session.remove({ sessionID }).catch(warn));
    }
  }

  /** Undefined once it has been deleted. */
  async #viewedSession(): Promise<string | undefined> {
    const sessionID = this.lastViewed;
    return sessionID && (await this.#context.session.get({ sessionID }).catch(() => undefined)) && sessionID;
  }
}
