// The Server that `pcgen server` runs. Any account on this machine can listen on its port, so the listener must prove
// that it holds the owner's token before each request. internal/localserver/python/guard.py is the other side.

import { Failure } from "../base/failure.ts";
import type { Port } from "../base/port.ts";
import { sha256 } from "../base/text.ts";
import type { ServerUrl } from "../base/url.ts";
import { byNumber, readOwnerToken } from "../settings/owner-token.ts";

/** On the health routes of a personal Server, for a client that is not its owner. */
export const personalHeader = "x-pcgen-personal";

export class OwnerToken {
  readonly #port: Port;
  readonly #server: ServerUrl;
  #token: string;
  #proving: Promise<string> | undefined;

  constructor(port: Port, server: ServerUrl, token: string) {
    this.#port = port;
    this.#server = server;
    this.#token = token;
  }

  /** Once it is, the address never counts as an ordinary Server's again. */
  get isKnown(): boolean {
    return this.#token !== "";
  }

  /** The Server may have been made, or made anew, since the host started. */
  async reread(): Promise<void> {
    this.#token = (await readOwnerToken(this.#port, this.#server)) || this.#token;
  }

  /** Gives the authorization once the listener has answered a challenge. Requests that start together share one. */
  afterProof(ask: (nonce: string) => Promise<string | undefined>): Promise<string> {
    this.#proving ??= this.#prove(ask).finally(() => {
      this.#proving = undefined;
    });
    return this.#proving;
  }

  async #prove(ask: (nonce: string) => Promise<string | undefined>): Promise<string> {
    const nonce = crypto.randomUUID();
    // With the address in it, a proof that a stranger fetched from the real Server is of no use on another port.
    const expected = () => sha256(`${nonce} ${byNumber(this.#server.base)} ${this.#token}`);
    const [proof, wanted] = await Promise.all([ask(nonce), expected()]);
    if (proof !== wanted) {
      await this.reread();
      if (proof !== (await expected())) throw new Failure("not_yours");
    }
    return `Bearer ${this.#token}`;
  }
}
