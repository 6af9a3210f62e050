// One model request on OpenCode 1.x, made in a child session that is then deleted.

import type { Model } from "../../../advisor/models.ts";
import { within } from "../../../core/base/time.ts";
import type { ModelName } from "../../../core/capture/journal.ts";
import { cheapModel } from "../../../model/cheap.ts";
import { ModelError, providerError, until } from "../../../model/error.ts";
import type { Answer, HostModel, ModelRequest } from "../../../model/host-model.ts";
import type { OpenCodePlugin } from "../plugin.ts";
import { cleanupMs } from "../plugin.ts";
import type { Client, Hooks, Message } from "./api.ts";

const agent = "pcgen-side";
/** The parent of a request that no session makes. A session without one is listed, given a title and perhaps shared. */
const nobody = "ses_pcgen";
/** No request lasts this long, so an older side session was left by a host that was killed. */
const abandonedAfterMs = 600_000;

interface Side {
  readonly system: string;
  readonly signal: AbortSignal;
  /** Gives the agent for which the host is about to send a second request, which is held back. */
  readonly overran: PromiseWithResolvers<string>;
  hasSent: boolean;
}

function answerOf(message: Message | undefined): Answer {
  if (!message) throw new ModelError("api_error", "OpenCode did not run the request. Its log says why.");
  const { error, tokens } = message.info;
  if (error) throw providerError(`${error.name}: ${error.data?.message ?? ""}`, error.data?.statusCode);
  const text = message.parts.flatMap((part) => (part.type === "text" && part.text) || []).join("\n");
  const inputTokens = tokens && tokens.input + tokens.cache.read + tokens.cache.write;
  // Zero stands for a provider that reports nothing.
  return tokens && inputTokens ? { text, inputTokens, outputTokens: tokens.output + tokens.reasoning } : { text };
}

/** The host's reply holds API keys, so only these fields leave here. */
export async function modelsOf(client: Client): Promise<Model[]> {
  const { data } = await client.config.providers();
  if (!data) throw new Error("no providers");
  return data.providers.flatMap(({ id: provider, models }) =>
    Object.entries(models).map(([id, { variants, limit }]) => ({
      provider,
      id,
      variants: Object.keys(variants ?? {}),
      limit: limit ?? {},
    })),
  );
}

export class SideSessions implements HostModel {
  readonly #plugin: OpenCodePlugin;
  readonly #client: Client;
  readonly #sides = new Map<string, Side>();
  readonly #running = new Set<Promise<unknown>>();
  #smallModel: string | undefined;
  #swept: Promise<void> | undefined;

  constructor(plugin: OpenCodePlugin, client: Client) {
    this.#plugin = plugin;
    this.#client = client;
  }

  hooks(): Hooks {
    return {
      config: (config) => {
        this.#smallModel = config.small_model;
        // A hidden subagent would still be advertised by the task tool.
        const definition = { mode: "primary", hidden: true, permission: { "*": "deny" } };
        config.agent = { ...config.agent, [agent]: definition };
      },
      // Drops the environment text and AGENTS.md, which no secret filter has seen.
      "experimental.chat.system.transform": ({ sessionID = "" }, { system }) => {
        const side = this.#sides.get(sessionID);
        if (side) system.splice(0, system.length, side.system);
      },
      // The host would go on after a tool call, or to compact. Never answering holds it until it is aborted.
      "chat.params": async ({ sessionID, agent: sender }) => {
        const side = this.#sides.get(sessionID);
        if (!side) return;
        const maySend = !side.hasSent && !side.signal.aborted;
        side.hasSent = true;
        if (maySend) return;
        side.overran.resolve(sender);
        await new Promise(() => {});
      },
      event: ({ event: { type, properties } }) => {
        if (type !== "session.status" || properties.status?.type !== "retry") return;
        this.#sides.get(properties.sessionID ?? "")?.overran.reject(providerError(properties.status.message ?? ""));
      },
      dispose: () => within(cleanupMs, Promise.allSettled(this.#running)),
    };
  }

  async readerFor(typedTo: ModelName | undefined): Promise<ModelName | undefined> {
    return cheapModel(typedTo, await modelsOf(this.#client).catch(() => []), this.#smallModel);
  }

  /** Deletes the side sessions of a host that was killed, as they hold what was typed. */
  async #removeAbandoned(): Promise<void> {
    const { session } = this.#client;
    for (const { id, parentID, time } of (await session.list()).data ?? [])
      if (parentID === nobody && Date.now() - time.created > abandonedAfterMs) await session.delete({ path: { id } });
  }

  generate(request: ModelRequest): Promise<Answer> {
    const work = this.#generate(request).finally(() => this.#running.delete(work));
    this.#running.add(work);
    return work;
  }

  async #generate({ parent = nobody, model, system, prompt, signal }: ModelRequest): Promise<Answer> {
    const { session } = this.#client;
    if (parent === nobody) this.#swept ??= this.#removeAbandoned().catch(() => {});
    const id = (await session.create({ body: { parentID: parent, title: "pcgen" } })).data?.id;
    if (!id) throw new ModelError("no_session", "OpenCode did not create a side session.");
    const path = { id };
    const side: Side = { system, signal, overran: Promise.withResolvers(), hasSent: false };
    this.#sides.set(id, side);
    this.#plugin.sideSessions.add(id);
    let prompting: Promise<unknown> = Promise.resolve();
    try {
      signal.throwIfAborted();
      prompting = session.prompt({
        path,
        body: {
          agent,
          model: { providerID: model.provider ?? "", modelID: model.id },
          variant: model.variant,
          tools: { "*": false },
          parts: [{ type: "text", text: prompt }],
        },
      });
      const next = await until(signal, Promise.race([prompting, side.overran.promise]));
      const answer = answerOf((await session.messages({ path })).data?.find(({ info }) => info.role === "assistant"));
      if (answer.text || next !== "compaction") return answer;
      throw new ModelError("context_overflow", "The provider found the request too long. Set maxTranscriptChars.");
    } finally {
      await within(cleanupMs, this.#remove(id, side, prompting));
    }
  }

  async #remove(id: string, side: Side, prompting: Promise<unknown>): Promise<void> {
    const { session } = this.#client;
    const path = { id };
    const ended = prompting.catch(() => {});
    try {
      await session.abort({ path });
      // An abort that comes before the host has begun is lost. The request is then held, and aborted again.
      await Promise.race([ended, side.overran.promise.catch(() => {})]);
      await session.abort({ path });
      await ended;
      if ((await session.delete({ path })).error) throw new Error("not deleted");
    } catch {
      this.#plugin.port.log("warn", `The side session ${id} could not be deleted.`);
    }
    this.#sides.delete(id);
    this.#plugin.sideSessions.delete(id);
  }
}
