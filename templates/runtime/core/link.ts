import { boundScope, type Choices, choicesIn, choicesPath } from "./choices.ts";
import { Client } from "./client.ts";
import { Failure } from "./failure.ts";
import { Notices } from "./notices.ts";
import type { Plan } from "./plan.ts";
import type { Port } from "./port.ts";
import { configuredId, identify, type Project } from "./project.ts";
import { findOrRegisterScope } from "./scope.ts";
import { Search } from "./search.ts";
import { SecretFilter } from "./secrets.ts";
import type { HostName, Settings } from "./settings.ts";

/** The host that the core runs in. */
export interface HostInfo {
  readonly name: HostName;
  /** How the user makes the host read its environment again, as in "restart OpenCode". */
  readonly restart: string;
}

/** The means to talk to the Server about this project. While memory is off, nothing gets one. */
export interface Access {
  readonly client: Client;
  /** Runs `work` with the project's scope id. */
  inScope<T>(work: (scope: string) => Promise<T>): Promise<T>;
}

/** A Scope that the user has named, which takes no request to find. */
export interface ChosenScope {
  readonly id: string;
  readonly from: "variable" | "bind";
}

/** One project's connection to the Server, shared by recall, capture and the tools. */
export class Link {
  readonly plan: Plan;
  readonly port: Port;
  readonly host: HostInfo;
  readonly settings: Settings;
  readonly secrets: SecretFilter;
  readonly notices: Notices;
  readonly search = new Search(this);
  /** Undefined when the settings name no usable Server. */
  readonly client: Client | undefined;
  readonly #directory: string;
  #project: Promise<Project> | undefined;
  #scope: Promise<string> | undefined;

  constructor(plan: Plan, port: Port, host: HostInfo, settings: Settings, directory: string) {
    this.plan = plan;
    this.port = port;
    this.host = host;
    this.settings = settings;
    this.#directory = directory;
    const { server, authorization, requestTimeoutMs } = settings;
    this.secrets = new SecretFilter(authorization);
    this.notices = new Notices(port, settings, plan.settings[host.name], host.restart);
    const headers = { ...plan.headers, ...(authorization && { authorization }) };
    this.client = server && new Client(port, server, headers, requestTimeoutMs, (text) => this.secrets.finds(text));
  }

  /** Asks Git once, unless that fails. */
  project(): Promise<Project> {
    this.#project ??= identify(this.port, this.#directory, this.settings.requestTimeoutMs).catch((error) => {
      this.#project = undefined;
      throw error;
    });
    return this.#project;
  }

  isOn({ enabled }: Choices): boolean {
    return enabled ?? !this.plan.optIn;
  }

  async chosenScope(choices: Choices): Promise<ChosenScope | undefined> {
    const { server, scopeId } = this.settings;
    if (scopeId) return { id: await configuredId(scopeId), from: "variable" };
    const id = server && boundScope(choices, server);
    return id ? { id, from: "bind" } : undefined;
  }

  /** Reads the project's switch anew, and sends nothing. Undefined means that memory is off. */
  async open(): Promise<Access | undefined> {
    const { client, port } = this;
    if (!client) return undefined;
    const project = await this.project();
    const path = await choicesPath(port);
    const choices = choicesIn(await port.readFile(path).catch(() => ""), project.id);
    if (typeof choices === "string") {
      this.notices.once(`${path} is damaged or from a newer pcgen, so memory is off. Mend or delete it.`);
      return undefined;
    }
    if (!this.isOn(choices)) return undefined;
    const chosen = await this.chosenScope(choices);
    return { client, inScope: (work) => (chosen ? work(chosen.id) : this.#inFoundScope(client, project, work)) };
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
    this.#scope ??= findOrRegisterScope(client, routes, project).catch((error) => {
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
