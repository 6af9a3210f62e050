import { readChoices } from "./choices.ts";
import { Client } from "./client.ts";
import { Failure } from "./failure.ts";
import { Notices } from "./notices.ts";
import type { Plan } from "./plan.ts";
import type { Port } from "./port.ts";
import { configuredId, identify, type Project } from "./project.ts";
import { findScope } from "./scope.ts";
import { SecretFilter } from "./secrets.ts";
import type { HostName, Settings } from "./settings.ts";

export interface Host {
  readonly name: HostName;
  /** How the user makes the host read its environment again, as in "restart OpenCode". */
  readonly restart: string;
}

/** Leave to talk to the Server about this project. While memory is off there is none. */
export interface Access {
  readonly client: Client;
  /** Runs `work` with the project's scope id. */
  inScope<T>(work: (scope: string) => Promise<T>): Promise<T>;
}

/** One project's tie to the Server, shared by recall, capture and the tools. */
export class Link {
  readonly plan: Plan;
  readonly port: Port;
  readonly host: Host;
  readonly settings: Settings;
  readonly secrets: SecretFilter;
  readonly notices: Notices;
  readonly #directory: string;
  readonly #client: Client | undefined;
  #project: Promise<Project> | undefined;
  #scope: Promise<string> | undefined;

  constructor(plan: Plan, port: Port, host: Host, settings: Settings, directory: string) {
    this.plan = plan;
    this.port = port;
    this.host = host;
    this.settings = settings;
    this.#directory = directory;
    const { server, authorization, requestTimeoutMs } = settings;
    this.secrets = new SecretFilter(authorization);
    this.notices = new Notices(port, settings, plan.settings[host.name], host.restart);
    const headers = { ...plan.headers, ...(authorization && { authorization }) };
    this.#client = server && new Client(port, server, headers, requestTimeoutMs, (text) => this.secrets.finds(text));
  }

  /** Reads the project's switch anew, and sends nothing. Undefined means that memory is off. */
  async open(): Promise<Access | undefined> {
    const { server, scopeId, requestTimeoutMs } = this.settings;
    const client = this.#client;
    if (!server || !client) return undefined;
    this.#project ??= identify(this.port, this.#directory, requestTimeoutMs).catch((error) => {
      this.#project = undefined;
      throw error;
    });
    const project = await this.#project;
    const choices = await readChoices(this.port, project.id, server);
    if (choices.fault) this.notices.once(choices.fault);
    if (!(choices.enabled ?? !this.plan.optIn)) return undefined;
    const chosen = scopeId ? await configuredId(scopeId) : choices.scopeId;
    return { client, inScope: (work) => (chosen ? work(chosen) : this.#inFoundScope(client, project, work)) };
  }

  async #inFoundScope<T>(client: Client, project: Project, work: (scope: string) => Promise<T>): Promise<T> {
    const known = this.#findScope(client, project);
    const scope = await known;
    try {
      return await work(scope);
    } catch (error) {
      if (!Failure.from(error).isMissingScope) throw error;
      // The Server's data was reset, or it was upgraded to own its Scopes.
      if (this.#scope === known) this.#scope = undefined;
      const fresh = await this.#findScope(client, project);
      if (fresh === scope) throw error;
      return work(fresh);
    }
  }

  #findScope(client: Client, project: Project): Promise<string> {
    const routes = this.plan.routes.scopes;
    if (!routes) return Promise.resolve(project.id);
    this.#scope ??= findScope(client, routes, project).catch((error) => {
      if (Failure.from(error).kind === "unknown_route") {
        // A Server from before Scopes takes any id. A newer one refuses it, and is then asked again.
        this.notices.drifted();
        return project.id;
      }
      this.#scope = undefined;
      throw error;
    });
    return this.#scope;
  }
}
