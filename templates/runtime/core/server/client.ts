import { Failure } from "../base/failure.ts";
import { isArray, member, parseJson, stringAt } from "../base/json.ts";
import type { Json, JsonObject, Plan, Route } from "../base/plan.ts";
import { type HttpReply, type HttpRequest, NotConnected, type Port, Untrusted } from "../base/port.ts";
import { byteLength } from "../base/text.ts";
import { pause, timeLimit } from "../base/time.ts";
import type { ServerUrl } from "../base/url.ts";
import { byNumber } from "../settings/owner-token.ts";
import type { Settings } from "../settings/settings.ts";
import { Identity } from "./identity.ts";
import { OwnerToken, personalHeader } from "./proof.ts";

const maxReplyBytes = 1024 * 1024;

const markHeader = "x-powercontext-request-id";
const proofRoute: Route = { operation: "", method: "GET", path: "/pcgen/proof" };
const maxConflictPauseMs = 100;

export interface Parts {
  readonly path?: JsonObject;
  readonly query?: JsonObject;
  readonly header?: JsonObject;
  readonly body?: Json | undefined;
}

export interface Limits {
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal | undefined;
}

export interface Reply {
  readonly data: Json;
  readonly etag: string | undefined;
}

/** The Server cannot decode half of a surrogate pair, which a cut or a paste can leave behind. */
function wellFormed(_: string, value: Json): Json {
  return typeof value === "string" ? value.toWellFormed() : value;
}

/** A proxy that compresses a reply changes its ETag, and the Server takes only its own back. */
export const strongEtag = (etag: string) => etag.replace(/^W\//, "").replace(/-(gzip|br|zstd)"$/, '"');

function plain(value: Json | undefined): string {
  return typeof value === "string" ? value.toWellFormed() : JSON.stringify(value);
}

function pathOf(route: Route, parts: Parts): string {
  const path = route.path.replace(/\{([^}]+)\}/g, (_, name) => encodeURIComponent(plain(member(parts.path, name))));
  const query = Object.entries(parts.query ?? {}).flatMap(([name, value]) =>
    (isArray(value) ? value : [value])
      .filter((item) => item !== null)
      .map((item) => `${encodeURIComponent(name)}=${encodeURIComponent(plain(item))}`),
  );
  return query.length > 0 ? `${path}?${query.join("&")}` : path;
}

/** The means to talk to the Server about this project. While memory is off, nothing gets one. */
export interface Access {
  readonly client: Client;
  /** Runs `work` with the project's scope id. */
  inScope<T>(work: (scope: string) => Promise<T>): Promise<T>;
}

/** All that a client needs of a plan. */
type Basics = Pick<Plan, "headers"> & { readonly routes: Pick<Plan["routes"], "live" | "ready"> };

export type Target = Pick<Settings, "authorization" | "ownerToken" | "requestTimeoutMs"> & {
  readonly server: ServerUrl;
};

/** The one way to the Server. Every call ends in time, with a JSON reply or a `Failure`. */
export class Client {
  readonly #plan: Basics;
  readonly #port: Port;
  readonly #target: Target;
  readonly #isSecret: (text: string) => boolean;
  readonly #identity: Identity;
  readonly #ownerToken: OwnerToken;
  #nextRequest = Promise.withResolvers<void>();

  constructor(plan: Basics, port: Port, target: Target, isSecret: (text: string) => boolean) {
    this.#plan = plan;
    this.#port = port;
    this.#target = target;
    this.#isSecret = isSecret;
    this.#identity = new Identity(port, target.server);
    this.#ownerToken = new OwnerToken(port, target.server, target.ownerToken);
  }

  /** Nothing leaves, the token included, until the address is known to be a Server. */
  async send(route: Route, parts: Parts, limits: Limits = {}): Promise<Reply> {
    const authorization = await this.#vouch().catch((error) =>
      Promise.reject(Object.assign(Failure.from(error), { isEarly: true })),
    );
    const request = this.#requestOf(route, parts, authorization, limits.timeoutMs);
    const deadline = Date.now() + request.timeoutMs;
    for (let tries = 0; ; tries++) {
      try {
        return this.#read(await this.#exchange(request, limits.signal));
      } catch (error) {
        if (!Failure.from(error).isGranting || Date.now() >= deadline) throw error;
      }
      // Tries at a fixed pace can each meet the next write of a colleague's import.
      if (tries > 0) await pause((tries * 37) % maxConflictPauseMs);
    }
  }

  /** The same, but the reply comes unread, whatever its status. */
  async sendRaw(route: Route, parts: Parts, maxBytes: number): Promise<HttpReply> {
    return this.#exchange({ ...this.#requestOf(route, parts, await this.#vouch()), maxBytes }, undefined);
  }

  /** Resolves once another request has been handed to the host. */
  nextRequest(): Promise<void> {
    return this.#nextRequest.promise;
  }

  /** Makes sure of who listens at the address, and gives the authorization to send there. */
  async #vouch(): Promise<string> {
    if (!this.#ownerToken.isKnown) await this.#identity.require(() => this.#check());
    if (!this.#ownerToken.isKnown) return this.#target.authorization;
    return this.#ownerToken.afterProof(async (nonce) => {
      const { text } = await this.#exchange(this.#requestOf(proofRoute, { query: { nonce } }, ""), undefined);
      return stringAt(parseJson(text), "proof");
    });
  }

  /** A personal Server is for its owner, and for a client that was given its token by hand. */
  #isForUs({ headers }: HttpReply): boolean {
    return Boolean(headers[markHeader]) && (!headers[personalHeader] || this.#target.authorization !== "");
  }

  /** A Server marks each reply, so any route will do for a contract that has neither of the two. */
  async #check(): Promise<void> {
    await this.#ownerToken.reread();
    if (this.#ownerToken.isKnown) return;
    const { live, ready } = this.#plan.routes;
    const route = live ?? ready ?? { operation: "", method: "GET", path: "/" };
    const reply = await this.#exchange(this.#requestOf(route, {}, ""), undefined);
    if (this.#isForUs(reply)) return;
    const { status, headers } = reply;
    if (headers[personalHeader]) throw new Failure("not_yours");
    // A proxy answers so while the Server behind it is away.
    const isGateway = [429, 502, 503, 504].includes(status);
    throw new Failure(isGateway ? "refused" : status >= 300 && status < 400 ? "redirect" : "not_a_server", { status });
  }

  #requestOf(route: Route, parts: Parts, authorization: string, timeoutMs = this.#target.requestTimeoutMs) {
    const given = Object.entries(parts.header ?? {}).filter(([, value]) => value !== null);
    const headers = [
      ...given.map(([name, value]) => [name, plain(value)] as const),
      ["accept", "application/json"] as const,
      ...(parts.body === undefined ? [] : [["content-type", "application/json"] as const]),
      ...Object.entries({ ...this.#plan.headers, ...(authorization && { authorization }) }),
    ];
    const { base, loopback } = this.#target.server;
    return {
      method: route.method.toUpperCase(),
      url: (this.#ownerToken.isKnown ? byNumber(base) : base) + pathOf(route, parts),
      headers: Object.fromEntries(headers.map(([name, value]) => [name.toLowerCase(), value])),
      body: parts.body === undefined ? undefined : JSON.stringify(parts.body, wellFormed),
      timeoutMs,
      maxBytes: maxReplyBytes,
      loopback,
    };
  }

  async #exchange(request: Omit<HttpRequest, "signal">, caller: AbortSignal | undefined): Promise<HttpReply> {
    if (caller?.aborted) throw new Failure("aborted");
    const release = new AbortController();
    const stopped = Promise.withResolvers<never>();
    const stop = (kind: "timeout" | "aborted") => {
      stopped.reject(new Failure(kind));
      release.abort();
    };
    const cancel = () => stop("aborted");
    const lift = timeLimit(request.timeoutMs, () => stop("timeout"));
    caller?.addEventListener("abort", cancel);
    try {
      const exchange = this.#port.http({ ...request, signal: release.signal });
      this.#nextRequest.resolve();
      this.#nextRequest = Promise.withResolvers();
      const reply = await Promise.race([stopped.promise, exchange]);
      this.#identity.note(this.#isForUs(reply));
      return reply;
    } catch (error) {
      if (error instanceof Failure) throw error;
      this.#identity.note(false);
      const kind = error instanceof Untrusted ? "untrusted" : error instanceof NotConnected ? "unreachable" : "broken";
      throw Object.assign(new Failure(kind), { transport: error instanceof Error ? error.message : undefined });
    } finally {
      lift();
      caller?.removeEventListener("abort", cancel);
    }
  }

  #read({ status, headers, text }: HttpReply): Reply {
    if (status >= 300 && status < 400) throw new Failure("redirect", { status });
    if (text.length > maxReplyBytes / 3 && byteLength(text) > maxReplyBytes) throw new Failure("oversized");
    const data = status === 204 ? null : parseJson(text);
    if (status >= 200 && status < 300) {
      if (data === undefined) throw new Failure("invalid_reply", { status });
      return { data, etag: headers.etag && strongEtag(headers.etag) };
    }
    const error = member(data, "error");
    const code = this.#word(member(error, "code"));
    const answer = { status, code, error, requestId: this.#word(headers[markHeader]) };
    throw new Failure((status === 404 || status === 405) && !code ? "unknown_route" : "refused", answer);
  }

  /** A Server's code or id, if it is fit for a log. */
  #word(value: Json | undefined): string | undefined {
    return typeof value === "string" && /^[\w.:-]{1,64}$/.test(value) && !this.#isSecret(value) ? value : undefined;
  }
}
