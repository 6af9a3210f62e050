// A hook's process cannot stay to try a hung Server again. It leaves that to a `pcgen mcp`, through a record that stays
// for as long as the Server hangs. Without such a process, each prompt tries briefly by itself.

import { Failure } from "../../core/base/failure.ts";
import { numberAt } from "../../core/base/json.ts";
import { readRecord, writeRecord } from "../../core/base/records.ts";
import { Backoff, pause } from "../../core/base/time.ts";
import { findEntries } from "../../core/recall/find.ts";
import type { Connection } from "../../core/server/connection.ts";

/** The store keeps no prompt for this, so the query is made up. */
async function hangs(connection: Connection): Promise<boolean> {
  const query = `pcgen probe ${crypto.randomUUID().slice(0, 8)}`;
  try {
    const access = await connection.open();
    if (!access) return false;
    await findEntries(connection, access, query, connection.settings.maxBytes ?? 0);
    connection.port.log("info", "The Server answers again.");
    return false;
  } catch (error) {
    return Failure.from(error).kind === "timeout";
  }
}

export class Hang {
  readonly #connection: Connection;
  readonly #key;
  readonly #becomeWatcher: () => Promise<boolean>;

  /** `name` is the same in a host's processes for one Server and folder. The watcher among them stays so until it ends. */
  constructor(connection: Connection, name: string, becomeWatcher: () => Promise<boolean>) {
    this.#connection = connection;
    this.#key = `hang-${name}` as const;
    this.#becomeWatcher = becomeWatcher;
  }

  /** A prompt has gone without recall. Each report has the Server tried at once. */
  async report(): Promise<void> {
    await writeRecord(this.#connection.port, this.#key, { at: Date.now() });
  }

  /** Whether another process is trying the Server, and has had no answer. */
  async goesOn(): Promise<boolean> {
    return (await this.#reportedAt()) !== undefined && !(await this.#becomeWatcher().catch(() => true));
  }

  /** Never ends. */
  async watch(pollMs: number): Promise<void> {
    const backoff = new Backoff();
    let isTrying = false;
    const attempt = async () => {
      if (isTrying) return;
      isTrying = true;
      if (await hangs(this.#connection)) backoff.schedule(() => void attempt());
      else await this.#connection.port.store.remove(this.#key).catch(() => {});
      isTrying = false;
    };
    for (let seen: number | undefined; ; await pause(pollMs)) {
      const at = await this.#reportedAt();
      if (at === undefined || at === seen || !(await this.#becomeWatcher())) continue;
      seen = at;
      backoff.reset();
      void attempt();
    }
  }

  async #reportedAt(): Promise<number | undefined> {
    return numberAt(await readRecord(this.#connection.port, this.#key), "at");
  }
}
