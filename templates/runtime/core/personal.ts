// The Server that `pcgen server` runs. Any account on this machine can listen on its port, so the listener must prove
// that it holds the owner's token before each request. internal/localserver/python/guard.py is the other side.

import { stateFolder, usualStateFolder } from "./choices.ts";
import { Failure } from "./failure.ts";
import { member, parseJsonFile, stringAt } from "./json.ts";
import type { Port } from "./port.ts";
import { sha256 } from "./text.ts";
import type { ServerUrl } from "./url.ts";

/** On the health routes of a personal Server, for a client that is not its owner. */
export const personalHeader = "x-pcgen-personal";

/** The owner's token, or "" when the address is not that of their Server. */
export async function readOwnerToken(port: Port, { base, loopback }: ServerUrl): Promise<string> {
  if (!loopback) return "";
  // pcgen leaves a link in the usual folder.
  const folders = await Promise.all([stateFolder(port), usualStateFolder(port)].map((found) => found.catch(() => "")));
  for (const folder of new Set(folders.filter(Boolean))) {
    const access = parseJsonFile((await port.readFile(`${folder}/server/access.json`).catch(() => "")) ?? "");
    if (member(access, "version") === 1 && stringAt(access, "url") === byNumber(base))
      return stringAt(access, "token") ?? "";
  }
  return "";
}

/** Another account could listen on the IPv6 address of "localhost", and pass the challenge on. */
export const byNumber = (base: string) => base.replace(/^http:\/\/localhost\b/, "http://127.0.0.1");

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
