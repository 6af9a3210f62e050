import { Failure } from "../base/failure.ts";
import { member } from "../base/json.ts";
import type { Route } from "../base/plan.ts";
import type { Connection } from "../server/connection.ts";

/** Has the Server turn captured prompts into Memory. That waits for its model, so it runs apart from capture. */
export class Flusher {
  readonly #connection: Connection;
  /** By scope, the journal position still to reach. */
  readonly #wanted = new Map<string, number>();
  #running: Promise<void> | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  reach(scope: string, position: number): void {
    const route = this.#connection.plan.routes.flush;
    if (!route || !this.#connection.settings.flushOnCapture) return;
    this.#wanted.set(scope, position);
    this.#running ??= this.#flushAll(route);
  }

  async settle(): Promise<void> {
    await this.#running;
  }

  async #flushAll(route: Route): Promise<void> {
    const { notices } = this.#connection;
    // A map's iterator also visits what is added meanwhile.
    for (const [scope, position] of this.#wanted) {
      this.#wanted.delete(scope);
      try {
        await this.#flush(route, scope, position);
      } catch (error) {
        const failure = Failure.from(error);
        notices.failed("Flush", failure);
        if (["inference_unavailable", "capability_not_supported"].includes(failure.code)) {
          notices.once("Prompts are stored, but the Server has no model to turn them into Memory. Run `pcgen doctor`.");
        }
      }
    }
    this.#running = undefined;
  }

  async #flush(route: Route, scope: string, position: number): Promise<void> {
    const { flushMaxCalls, modelTimeoutMs } = this.#connection.settings;
    for (let calls = 1; calls <= flushMaxCalls; calls++) {
      const access = await this.#connection.open();
      if (!access) return;
      const reply = await access.client
        .send(route, { body: { scope_id: scope } }, { timeoutMs: modelTimeoutMs })
        .catch((error) => {
          // After a 500 the Server's next try takes fewer Sources.
          if (Failure.from(error).answer?.status !== 500 || calls === flushMaxCalls) throw error;
        });
      if (!reply) continue;
      const cursor = member(reply.data, "current_cursor");
      if (typeof cursor !== "number") throw new Failure("invalid_reply");
      if (cursor >= position) return;
    }
  }
}
