// When the catalog is refreshed. That happens in the background, and only an opened file waits for it, briefly.

import { Failure } from "../base/failure.ts";
import { numberAt } from "../base/json.ts";
import { readRecord, writeRecord } from "../base/records.ts";
import { digestOf } from "../base/text.ts";
import { pause, within } from "../base/time.ts";
import type { Access } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { indexOf } from "./by-file.ts";
import { type Catalog, lastCatalog, readCatalog, refreshCatalog, skimCatalog } from "./catalog.ts";

const maxAgeMs = 300_000;
const retryMs = 60_000;
/** Above this, a listing takes several requests, and is not repeated for each of a minute's conversations. */
const [onePage, largeLastsMs] = [100, 60_000];
/** The share of a request's time limit for which a refresh is waited for when there is an older catalog. */
const briefShare = 1 / 6;
const pollMs = 25;

/** What a conversation keeps for this. */
export interface Asked {
  /** When it last had the catalog refreshed. */
  catalogAt?: number | undefined;
}

export class CatalogKeeper {
  readonly #connection: Connection;
  /** Where a process that ends with its event leaves the work for one that lasts. */
  readonly #wishKey;
  #isLeaving = false;
  #isStopped = false;
  #isRead = false;
  /** Set while the last refresh has failed. */
  #retryAt: number | undefined;
  #running: { readonly since: number; readonly work: Promise<void> } | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#wishKey = `refresh-${connection.host.name}-${digestOf(connection.directory)}` as const;
  }

  /** This process is about to end. */
  leave(): void {
    this.#isLeaving = true;
  }

  stop(): void {
    this.#isStopped = true;
  }

  /** A prompt of this conversation, given at `since`, has been answered. */
  async onPrompt(asked: Asked, since: number): Promise<void> {
    const { settings, health, port } = this.#connection;
    if (settings.isVerbatim) return;
    const isDue = health.isAnswering && since - (asked.catalogAt ?? 0) > maxAgeMs;
    if (isDue) asked.catalogAt = since;
    if (!this.#isLeaving) void this.#start(isDue ? since : undefined);
    else if (isDue) await writeRecord(port, this.#wishKey, { since, at: Date.now() });
  }

  /** Does what a hook's process has left. */
  async collect(): Promise<void> {
    const { port } = this.#connection;
    const since = numberAt(await readRecord(port, this.#wishKey), "since");
    if (since === undefined) return;
    const work = this.#start(since);
    // A hook waits for as long as its wish is there.
    if (!this.#retryAt) await work;
    await port.store.remove(this.#wishKey);
  }

  /** Makes no request. A refresh that has only just begun is waited for until the deadline, unless the last one failed. */
  async catalog(deadline: number): Promise<Catalog | undefined> {
    const connection = this.#connection;
    const known = this.#isRead ? lastCatalog(connection) : await this.#read();
    if (this.#retryAt || Date.now() >= deadline) return known;
    const limitMs = connection.settings.requestTimeoutMs * (known ? briefShare : 1);
    if (this.#isLeaving) return (await this.#awaitWish(limitMs, deadline)) ? this.#read() : known;
    const leftMs = this.#running ? Math.min(this.#running.since + limitMs, deadline) - Date.now() : 0;
    if (this.#running && leftMs > 0) await within(leftMs, this.#running.work);
    return lastCatalog(connection);
  }

  async #read(): Promise<Catalog | undefined> {
    if (this.#isLeaving) return skimCatalog(this.#connection);
    const catalog = await readCatalog(this.#connection);
    this.#isRead = true;
    return catalog;
  }

  /** Tells whether one was fulfilled meanwhile. */
  async #awaitWish(limitMs: number, deadline: number): Promise<boolean> {
    for (let hasWaited = false; ; hasWaited = true) {
      const at = numberAt(await readRecord(this.#connection.port, this.#wishKey), "at");
      if (at === undefined) return hasWaited;
      if (Date.now() > Math.min(at + limitMs, deadline)) return false;
      await pause(pollMs);
    }
  }

  #start(neededSince: number | undefined): Promise<void> {
    if (this.#running && neededSince === undefined) return this.#running.work;
    const work: Promise<void> = this.#update(neededSince).finally(() => {
      if (this.#running?.work === work) this.#running = undefined;
    });
    this.#running = { since: Date.now(), work };
    return work;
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
