// When the catalog is refreshed. That happens in the background, and only an opened file waits for it, briefly.

import { Failure } from "../base/failure.ts";
import { pause, within } from "../base/time.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { indexOf } from "./by-file.ts";
import { type Catalog, lastCatalog, readCatalog, refreshCatalog } from "./catalog.ts";

const maxAgeMs = 300_000;
const retryMs = 60_000;
/** Above this, a listing takes several requests, and is not repeated for each of a minute's conversations. */
const [onePage, largeLastsMs] = [100, 60_000];
/** The share of a request's time limit for which a refresh is waited for when there is an older catalog. */
const briefShare = 1 / 6;

/** What a conversation keeps for this. */
export interface Asked {
  /** When it last had the catalog refreshed. */
  catalogAt?: number | undefined;
}

export class CatalogKeeper {
  readonly #connection: Connection;
  #isStopped = false;
  #isRead = false;
  /** Set while the last refresh has failed. */
  #retryAt: number | undefined;
  #running: { readonly since: number; readonly work: Promise<void> } | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  stop(): void {
    this.#isStopped = true;
  }

  /** A prompt of this conversation, given at `since`, has been answered. */
  onPrompt(asked: Asked, since: number): void {
    const { settings, health } = this.#connection;
    if (settings.isVerbatim) return;
    const isDue = health.isAnswering && since - (asked.catalogAt ?? 0) > maxAgeMs;
    if (isDue) asked.catalogAt = since;
    else if (this.#running) return;
    const work: Promise<void> = this.#update(isDue ? since : undefined).finally(() => {
      if (this.#running?.work === work) this.#running = undefined;
    });
    this.#running = { since: Date.now(), work };
  }

  /** Makes no request. A refresh that has only just begun is waited for until the deadline, unless the last one failed. */
  async catalog(deadline: number): Promise<Catalog | undefined> {
    const connection = this.#connection;
    const known = this.#isRead ? lastCatalog(connection) : await this.#read();
    if (this.#retryAt || Date.now() >= deadline) return known;
    const limitMs = connection.settings.requestTimeoutMs * (known ? briefShare : 1);
    const leftMs = this.#running ? Math.min(this.#running.since + limitMs, deadline) - Date.now() : 0;
    if (this.#running && leftMs > 0) await within(leftMs, this.#running.work);
    return lastCatalog(connection);
  }

  async #read(): Promise<Catalog | undefined> {
    const catalog = await readCatalog(this.#connection);
    this.#isRead = true;
    return catalog;
  }

  /** Reads what other processes have stored, and refreshes a catalog that is older than needed. */
  async #update(neededSince: number | undefined): Promise<void> {
    const [connection, { health }] = [this.#connection, this.#connection];
    // The prompt goes first.
    await pause(0);
    try {
      let catalog = await this.#read();
      const madeAt = catalog ? catalog.madeAt + (catalog.count > onePage ? largeLastsMs : 0) : 0;
      // One that is missing may have been erased, or the project given another Scope.
      const isOld =
        madeAt < (neededSince ?? 0) || (!catalog && health.isAnswering && Date.now() > (this.#retryAt ?? 0));
      const access = isOld && (await connection.open());
      if (access) {
        catalog = await refreshCatalog(connection, this.#untilStopped(access));
        this.#retryAt = undefined;
      }
      if (catalog) indexOf(catalog.placed);
    } catch (error) {
      this.#retryAt = Date.now() + retryMs;
      if (!this.#isStopped) connection.notices.failed("The list of entries by file", Failure.from(error));
    }
  }

  /** A long listing must not keep a host from exiting. */
  #untilStopped({ client, inScope }: Access): Access {
    return { client, inScope: (work) => (this.#isStopped ? Promise.reject(new Failure("timeout")) : inScope(work)) };
  }
}
