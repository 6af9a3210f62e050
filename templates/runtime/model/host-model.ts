// One bounded request to the user's own model: no tools, no hooks, no saved session, and no file pulled in by an `@`.

import type { ModelName } from "../core/capture/journal.ts";
import { ModelError, until } from "./error.ts";

export interface ModelRequest {
  /** `variant` is the effort. Without one, the model reasons as little as its host allows. */
  readonly model: ModelName & { readonly variant?: string | undefined };
  readonly system: string;
  readonly prompt: string;
  /** Not every host can hold an answer to this. */
  readonly maxTokens?: number | undefined;
  /** The session that asks, if one does. */
  readonly parent?: string | undefined;
  /** After this fires, nothing more may be sent, and no process may be left. */
  readonly signal: AbortSignal;
}

export interface Answer {
  readonly text: string;
  /** The one that answered, where the host resolves an alias. */
  readonly model?: string;
  /** Cached tokens included. */
  readonly inputTokens?: number;
  /** Reasoning included. */
  readonly outputTokens?: number;
  /** A failure of which the model or the cost is known. Any other is thrown. */
  readonly error?: ModelError;
}

export interface HostModel {
  /** It is not repeated when it fails. Call it through `ask`, which sets the deadline. */
  generate(request: ModelRequest): Promise<Answer>;
  /**
   * The model that may read what was typed to `typedTo`: its provider's cheap one where that is known, else itself.
   * Undefined when the provider is in doubt, or a request from here would go to another. It asks no model.
   */
  readerFor(typedTo: ModelName | undefined): Promise<ModelName | undefined>;
}

/** Ends at the deadline or when the request's signal fires, whether or not the host stops. */
export async function ask(
  host: Pick<HostModel, "generate">,
  request: ModelRequest,
  timeoutMs: number,
): Promise<Answer> {
  request.signal.throwIfAborted();
  const abort = new AbortController();
  const stop = () => abort.abort(request.signal.reason);
  const late = new ModelError("timeout", `The call ended too soon, at the limit of ${timeoutMs} ms.`);
  const timer = setTimeout(() => abort.abort(late), timeoutMs);
  request.signal.addEventListener("abort", stop);
  try {
    return await until(abort.signal, host.generate({ ...request, signal: abort.signal }));
  } finally {
    clearTimeout(timer);
    request.signal.removeEventListener("abort", stop);
  }
}
