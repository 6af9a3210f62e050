import { Failure } from "../base/failure.ts";
import type { Plan } from "../base/plan.ts";
import type { Port } from "../base/port.ts";
import { oneLine } from "../base/text.ts";
import { SecretFilter } from "../privacy/secrets.ts";
import { isNews } from "../project/checkout.ts";
import { BadChoices, boundScope, type Choice, Choices, choicesPath } from "../project/choices.ts";
import { configuredId, identify, type Project, stateOf } from "../project/project.ts";
import { renaming } from "../project/renaming.ts";
import { isFolderOff, switchOf } from "../project/switch.ts";
import type { HostName, Settings } from "../settings/settings.ts";
import { type Access, Client } from "./client.ts";
import { Health } from "./health.ts";
import { Notices } from "./notices.ts";
import { bareId, Scopes } from "./scope.ts";

/** The host that the core runs in. */
export interface HostInfo {
  readonly name: HostName;
  /** All its conversations have one session, as with an MCP client that pcgen does not know. */
  readonly sharesSession?: boolean;
  /** How the user makes the host read its environment again, as in "restart OpenCode". */
  readonly restart: string;
}

/** A Scope that the user has named, which takes no request to find. */
export interface ChosenScope {
  readonly id: string;
  readonly from: "variable" | "bind";
}

interface Known {
  readonly project: Project;
  readonly state: string;
}

/** One project's connection to the Server, shared by recall, capture and the tools. */
export class Connection {
  readonly plan: Plan;
  readonly port: Port;
  readonly host: HostInfo;
  readonly settings: Settings;
  readonly directory: string;
  readonly secrets: SecretFilter;
  readonly notices: Notices;
  readonly health: Health;
  /** Undefined when the settings name no usable Server. */
  readonly client: Client | undefined;
  /** Undefined too when the contract has no Scopes. */
  readonly scopes: Scopes | undefined;
  #known: Promise<Known> | undefined;
  /** By a project's ids. Prompts that waited may be another project's. */
  readonly #found = new Map<string, Promise<string>>();

  constructor(plan: Plan, port: Port, host: HostInfo, settings: Settings, directory: string) {
    this.plan = plan;
    this.port = port;
    this.host = host;
    this.settings = settings;
    this.directory = directory;
    this.secrets = new SecretFilter(settings.authorization);
    this.notices = new Notices(port, settings, plan.settings[host.name], host.restart);
    this.health = new Health(this.notices, settings.requestTimeoutMs);
    const { server } = settings;
    this.client = server && new Client(plan, port, { ...settings, server }, (text) => this.secrets.finds(text));
    this.scopes = this.client && plan.routes.scopes && new Scopes(plan, this.client, plan.routes.scopes);
  }

  /** Asks Git once, and again only after it has failed or the remotes have changed. */
  async project(): Promise<Project> {
    const known = this.#known;
    if (known) {
      const { project, state } = await known;
      if ((await stateOf(this.port, project)) === state) return project;
      if (this.#known === known) this.#known = undefined;
    }
    this.#known ??= this.#identify();
    return (await this.#known).project;
  }

  /** The same without a look at the remotes, for work that sends nothing. */
  async lastProject(): Promise<Project> {
    return (await this.#known)?.project ?? this.project();
  }

  async #identify() {
    try {
      const project = await identify(this.port, this.directory, this.settings.requestTimeoutMs);
      return { project, state: await stateOf(this.port, project) };
    } catch (error) {
      this.#known = undefined;
      throw error;
    }
  }

  /** Whether the user has turned a project off, as opposed to a policy or a damaged file. */
  async isSwitchedOff(project: Project): Promise<boolean> {
    try {
      const choices = new Choices(await this.port.readFile(await choicesPath(this.port)));
      return (await switchOf(this.port, choices, project)).enabled === false;
    } catch {
      return false;
    }
  }

  async chosenScope(choice: Choice, scopeId = this.settings.scopeId): Promise<ChosenScope | undefined> {
    const { server } = this.settings;
    if (scopeId) return { id: await configuredId(scopeId), from: "variable" };
    const id = server && boundScope(choice, server);
    return id ? { id, from: "bind" } : undefined;
  }

  /** Tells this project's Scope from every other, on any Server, without a request. Throws when `open` would. */
  async scopeName(): Promise<string> {
    const [text, project] = await Promise.all([this.port.readFile(await choicesPath(this.port)), this.project()]);
    const chosen = await this.chosenScope(await switchOf(this.port, new Choices(text), project));
    return JSON.stringify([this.settings.server?.base, chosen?.id ?? [project.serverId, project.firstId]]);
  }

  /**
   * Reads the switch anew, and sends nothing. Undefined means that memory is off. It is this folder's project and
   * `SCOPE_ID` unless others are given. Throws a `Failure` when the project cannot be told.
   */
  async open(other?: { readonly project: Project; readonly scopeId: string }): Promise<Access | undefined> {
    const { client, port } = this;
    if (!client) return undefined;
    const path = await choicesPath(port);
    const [text, project] = await Promise.all([
      port.readFile(path).catch(() => ""),
      other?.project ?? this.project().catch(Failure.from),
    ]);
    try {
      const choices = new Choices(text);
      if (project instanceof Failure) {
        if (isFolderOff(choices, this.directory)) return undefined;
        throw project;
      }
      const choice = await switchOf(port, choices, project);
      if (!(choice.enabled ?? !this.plan.optIn)) return undefined;
      const chosen = await this.chosenScope(choice, other?.scopeId);
      return { client, inScope: (work) => (chosen ? work(chosen.id) : this.#inFoundScope(project, work)) };
    } catch (error) {
      if (!(error instanceof BadChoices)) throw error;
      this.notices.once(`${path} is damaged or from a newer pcgen, so memory is off. Mend or delete it.`);
      return undefined;
    }
  }

  async #inFoundScope<T>(project: Project, work: (scope: string) => Promise<T>): Promise<T> {
    const key = `${project.serverId} ${project.firstId}`;
    const known = this.#findScope(project, key);
    const scope = await known;
    try {
      return await work(scope);
    } catch (error) {
      if (!Failure.from(error).isMissingScope) throw error;
      // The Server's data was reset, or it was upgraded to own its Scopes.
      if (this.#found.get(key) === known) this.#found.delete(key);
      const fresh = await this.#findScope(project, key);
      if (fresh === scope) throw error;
      return work(fresh);
    }
  }

  #findScope(project: Project, key: string): Promise<string> {
    const scope =
      this.#found.get(key) ??
      this.#register(project).catch((error) => {
        if (Failure.from(error).kind === "unknown_route") {
          // A Server from before Scopes takes any id. A newer one refuses it, and is then asked again.
          this.notices.drifted();
          return bareId(project);
        }
        this.#found.delete(key);
        throw error;
      });
    this.#found.set(key, scope);
    return scope;
  }

  async #register(project: Project): Promise<string> {
    const found = await this.scopes?.find(project);
    const id = (found && (await this.scopes?.register(project, found))) ?? bareId(project);
    const news = project.directory === this.directory ? [renaming(project, this.secrets), found?.advice] : [];
    for (const message of news) {
      if (message && (await isNews(this.port, project.root, message))) this.notices.once(oneLine(message, 1000));
    }
    return id;
  }
}
