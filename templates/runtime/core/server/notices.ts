import type { Failure } from "../base/failure.ts";
import type { SettingRules } from "../base/plan.ts";
import type { Level, Port } from "../base/port.ts";
import type { Settings } from "../settings/settings.ts";

/** What the user is told, and how seldom. Everything is logged, whether notices are on or not. */
export class Notices {
  readonly #port: Port;
  readonly #settings: Settings;
  readonly #rules: SettingRules;
  readonly #restart: string;
  /** The subjects that are told only once, and have been. */
  readonly #told = new Set<string>();

  constructor(port: Port, settings: Settings, rules: SettingRules, restart: string) {
    this.#port = port;
    this.#settings = settings;
    this.#rules = rules;
    this.#restart = restart;
  }

  get server(): string | undefined {
    return this.#settings.server?.base;
  }

  /** Not logged, since it quotes memory. */
  recalled(summary: string | undefined): void {
    if (summary && this.#settings.notices) this.#port.notify("info", summary);
  }

  once(message: string, subject = message): void {
    if (this.#told.has(subject)) return;
    this.#told.add(subject);
    this.tell("warn", message);
  }

  /** Logs a failed request. An unknown route is also worth telling, once. */
  failed(work: string, failure: Failure): void {
    this.#port.log("warn", `${work} failed: ${failure.message}`);
    if (failure.kind === "unknown_route") this.drifted();
  }

  drifted(): void {
    this.once(`The Server at ${this.server} lacks an operation that this plugin uses. Run \`pcgen doctor\`.`);
  }

  remedy(failure: Failure): string {
    const { server, serverFrom } = this.#settings;
    const status = failure.answer?.status;
    const start =
      serverFrom === "default" ? `\`pcgen setup --start-server\`, then ${this.#restart}` : "`pcgen server start`";
    if (failure.kind === "unreachable" && server?.loopback)
      return `To start the Server, run ${start}. If this lasts, run \`pcgen doctor\`.`;
    if (/^inference_(unavailable|timeout)$/.test(failure.code))
      return "The Server's embedder or model does not answer, and with embeddings it saves nothing until that is back. Run `pcgen doctor`.";
    if (failure.kind === "no_project") return "Nothing is sent from this folder until that is mended.";
    if (failure.kind === "not_yours")
      return `It was sent no prompt and no token. Run \`pcgen setup --start-server\`, then ${this.#restart}.`;
    if (failure.kind === "not_a_server") {
      if (status === 401 || status === 403)
        return "If that is a proxy before the Server, it must pass /health/ on without a token.";
      const own = serverFrom === "default" ? ` To start one, run ${start}.` : "";
      return `It was sent no prompt and no token. Name your Server's address with \`pcgen setup --server-url URL\`.${own}`;
    }
    if (status === 401) return `Set ${this.#rules.authorization.env[0]} to \`Bearer TOKEN\`, then ${this.#restart}.`;
    if (status === 403) return "The token lacks a right. `pcgen scope --bind ID` chooses a Scope that it may use.";
    if (failure.kind === "untrusted")
      return `If your team issued it, name the issuer's file in NODE_EXTRA_CA_CERTS, then ${this.#restart}.`;
    if (failure.isMissingScope) return "The Server has no such Scope. `pcgen scope` shows where its id comes from.";
    return "If this lasts, run `pcgen doctor`.";
  }

  tell(level: Level, message: string): void {
    this.#port.log(level, message);
    if (this.#settings.notices) this.#port.notify(level, message);
  }
}
