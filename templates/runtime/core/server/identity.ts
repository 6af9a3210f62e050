// Whether an address is known to be a PowerContext Server. The answer is shared by all processes, for a short while.

import { numberAt } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { readRecord, writeRecord } from "../base/records.ts";
import { sha256 } from "../base/text.ts";
import type { ServerUrl } from "../base/url.ts";

/** A port on this machine soon passes to another program, and asking there is quick. */
const loopbackMs = 30_000;
const remoteMs = 600_000;

export class Identity {
  readonly #port: Port;
  readonly #server: ServerUrl;
  /** When the Server last showed its mark. It is 0 after a reply without one, and undefined before any. */
  #seenAt: number | undefined;
  #checking: Promise<void> | undefined;

  constructor(port: Port, server: ServerUrl) {
    this.#port = port;
    this.#server = server;
  }

  /** Runs `check`, which throws for anything but a Server, unless one has answered lately. */
  async require(check: () => Promise<void>): Promise<void> {
    if (this.#isFresh(this.#seenAt)) return;
    this.#checking ??= this.#establish(check).finally(() => {
      this.#checking = undefined;
    });
    return this.#checking;
  }

  /** Each reply renews the answer or ends it, and so does a connection that fails. */
  note(isMarked: boolean): void {
    if (!isMarked && this.#seenAt)
      void this.#key()
        .then((key) => this.#port.store.remove(key))
        .catch(() => {});
    this.#seenAt = isMarked ? Date.now() : 0;
  }

  async #establish(check: () => Promise<void>): Promise<void> {
    const key = await this.#key();
    const stored = this.#seenAt === undefined ? numberAt(await readRecord(this.#port, key), "at") : undefined;
    if (this.#isFresh(stored)) {
      this.#seenAt = stored;
      return;
    }
    await check();
    void writeRecord(this.#port, key, { at: Date.now() });
  }

  #isFresh(at = 0): boolean {
    const age = Date.now() - at;
    return age >= 0 && age < (this.#server.loopback ? loopbackMs : remoteMs);
  }

  async #key() {
    return `server-${await sha256(this.#server.base)}` as const;
  }
}
