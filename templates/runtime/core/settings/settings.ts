import { member, parseJsonFile } from "../base/json.ts";
import type { NumberSetting, Plan, Setting, SettingRules } from "../base/plan.ts";
import { otherVariables, type Port } from "../base/port.ts";
import { isSameServer, parseServerUrl, type ServerUrl } from "../base/url.ts";
import { type LearningOffBy, learningChoice } from "./learning.ts";
import { readOwnerToken } from "./owner-token.ts";

export type HostName = keyof Plan["settings"];

/** The host's plugin options. A cloned repository can set them, so here they only turn things off. */
export type Options = { readonly [name: string]: unknown };

export interface Warning {
  readonly setting: string;
  readonly message: string;
}

/** A variable that a host has taken from one of the project's files. */
export interface ProjectVariable {
  readonly file: string;
  readonly name: string;
  readonly value: string;
}

/** What the environment and the options say. */
export interface ReadSettings {
  /** Undefined when the address or the authorization is unusable: then nothing is sent. */
  readonly server: ServerUrl | undefined;
  /** A variable's name, "setup", "clients.json" or "default". */
  readonly serverFrom: string;
  readonly authorization: string;
  /** Set when the Server is the one that `pcgen server` runs. It outranks `authorization`. */
  readonly ownerToken: string;
  readonly scopeId: string;
  readonly capturePrompts: boolean;
  /** As it was at the start, and never while capture is off. `isLearning` knows whether it still holds. */
  readonly learn: boolean;
  readonly learningOffBy: LearningOffBy | undefined;
  readonly flushOnCapture: boolean;
  readonly notices: boolean;
  readonly requestTimeoutMs: number;
  readonly httpBudgetMs: number;
  readonly modelTimeoutMs: number;
  /** Undefined when the value is bad: then recall is off. */
  readonly maxBytes: number | undefined;
  /** Recall is the Server's prepared context alone, as the Server wrote it. */
  readonly isVerbatim: boolean;
  /** 0 when there is no briefing. */
  readonly briefBytes: number;
  readonly flushMaxCalls: number;
  readonly warnings: readonly Warning[];
}

/** Only `loadConnection` can add these, as it alone knows what came from the project's files. */
export interface Settings extends ReadSettings {
  /** If capture is off, that is by the project's own settings, which say nothing of other projects. */
  readonly isCaptureOffHere: boolean;
  /** Memory is off until the user has allowed these. */
  readonly toAllow: readonly ProjectVariable[];
}

const yes = /^(1|true|yes|on)$/i;
const no = /^(0|false|no|off)$/i;

export function isOn(value: unknown): boolean {
  return yes.test(String(value));
}

export function isOff(value: unknown): boolean {
  return no.test(String(value));
}

/** Reads settings from the environment, and collects a warning for each bad one. */
class Environment {
  readonly warnings: Warning[] = [];
  readonly #values: ReadonlyMap<string, string | undefined>;

  constructor(values: ReadonlyMap<string, string | undefined>) {
    this.#values = values;
  }

  static async read(port: Port, rules: SettingRules): Promise<Environment> {
    const names = Object.values(rules).flatMap((rule: Setting<unknown>) => rule.env);
    return new Environment(new Map(await Promise.all(names.map(async (n) => [n, await port.env(n)] as const))));
  }

  warn(setting: string, complaint: string): undefined {
    this.warnings.push({ setting, message: `${setting} ${complaint}.` });
  }

  find(rule: Setting<unknown>): { name: string; text: string } | undefined {
    return rule.env.map((name) => ({ name, text: this.#values.get(name)?.trim() ?? "" })).find(({ text }) => text);
  }

  flag(rule: Setting<boolean>, unset = rule.default): boolean {
    const found = this.find(rule);
    if (!found) return unset;
    if (!yes.test(found.text) && !no.test(found.text))
      this.warn(found.name, "must be true or false, and counts as false");
    return yes.test(found.text);
  }

  number(rule: NumberSetting, consequence: string): number | undefined {
    const found = this.find(rule);
    if (!found) return rule.default;
    const unit = found.name.endsWith("_SECONDS") ? 1000 : 1;
    const form = unit === 1 ? /^\d+$/ : /^\d*\.?\d+$/;
    const value = Math.round(Number(found.text) * unit);
    if (form.test(found.text) && value >= rule.min && value <= rule.max) return value;
    return this.warn(found.name, `must be a number from ${rule.min / unit} to ${rule.max / unit}, so ${consequence}`);
  }

  choice(rule: Setting<string>, choices: readonly string[]): string {
    const found = this.find(rule);
    const chosen = choices.find((choice) => choice === found?.text.toLowerCase());
    if (found && !chosen) this.warn(found.name, `must be ${choices.join(" or ")}, so ${rule.default} applies`);
    return chosen ?? rule.default;
  }

  timeLimit(rule: NumberSetting): number {
    return this.number(rule, `the default of ${rule.default} ms applies`) ?? rule.default;
  }
}

/** An address from a file, and whether its owner agreed to plain HTTP to it. */
interface SavedAddress {
  readonly from: string;
  readonly url: string;
  readonly consent: boolean;
}

/** Undefined for a user without a home folder, who can still name a Server in the environment. */
export async function clientsPath(port: Port): Promise<string | undefined> {
  const inHome = (home: string) => `${home}/.config/powercontext/clients.json`;
  return (await port.env(otherVariables.clientsFile)) || port.home().then(inHome, () => undefined);
}

/** Upstream's saved address for this host. A string says what is wrong with the file. */
async function readClients(port: Port, host: HostName): Promise<SavedAddress | string | undefined> {
  const path = await clientsPath(port);
  const text = path && (await port.readFile(path).catch(() => ""));
  if (text === undefined) return undefined;
  const file = parseJsonFile(text);
  if (member(file, "version") !== 1) return `(${path}) cannot be read as JSON with "version": 1`;
  const url = member(file, "hosts", host, "server_url") ?? undefined;
  if (url === undefined) return undefined;
  if (typeof url !== "string") return `(${path}) has a server_url that is not a string`;
  return { from: "clients.json", url, consent: member(file, "hosts", host, "allow_insecure_http") === true };
}

async function findServer(plan: Plan, host: HostName, port: Port, env: Environment) {
  const rules = plan.settings[host];
  const clients = await readClients(port, host);
  const stored: SavedAddress[] = typeof clients === "object" ? [clients] : [];
  if (plan.saved.serverUrl) {
    stored.unshift({ from: "setup", url: plan.saved.serverUrl, consent: plan.saved.allowInsecureHttp === true });
  }
  const variable = env.find(rules.baseUrl);
  const chosen = variable ? { from: variable.name, url: variable.text } : stored[0];
  const refuse = (from: string, complaint: string) => ({
    from,
    server: env.warn(from, `${complaint}, so memory is off`),
  });
  if (!chosen && typeof clients === "string") return refuse("clients.json", clients);

  const { from, url } = chosen ?? { from: "default", url: rules.baseUrl.default };
  const subject = variable ? "" : "gives a Server address that ";
  const server = parseServerUrl(url);
  if (typeof server === "string") return refuse(from, subject + server);
  const consent = stored.some((entry) => entry.consent && isSameServer(entry.url, server));
  if (!env.flag(rules.allowInsecureHttp, consent || rules.allowInsecureHttp.default) && server.insecure) {
    const remedy = `use https, or set ${rules.allowInsecureHttp.env[0]}=true`;
    return refuse(from, `${subject}uses plain http to another machine (${remedy})`);
  }
  return { from, server };
}

async function whyNoLearning(rule: Setting<boolean>, port: Port, env: Environment, options: Options) {
  if (!env.flag(rule)) return env.find(rule) ? "variable" : "policy";
  if (isOff(options.learn)) return "option";
  const choice = await learningChoice(port);
  if (choice === undefined) return "unasked";
  return choice ? undefined : "setup";
}

export async function loadSettings(plan: Plan, host: HostName, port: Port, options: Options): Promise<ReadSettings> {
  const rules = plan.settings[host];
  const env = await Environment.read(port, rules);
  const { from, server } = await findServer(plan, host, port, env);
  const authorization = env.find(rules.authorization);
  const unsendable = authorization && /[^ -~]/.test(authorization.text);
  if (unsendable) env.warn(authorization.name, "must be one line of ASCII, such as `Bearer TOKEN`, so memory is off");
  const switched = (name: "capturePrompts" | "flushOnCapture" | "notices") =>
    env.flag(rules[name]) && !isOff(options[name]);
  const flushMaxCalls = env.number(rules.flushMaxCalls, "flushing is off") ?? 0;
  const isVerbatim = env.choice(rules.recallMode, ["wide", "server"]) === "server";
  const capturePrompts = switched("capturePrompts");
  const learningOffBy = capturePrompts ? await whyNoLearning(rules.learn, port, env, options) : "capture";
  return {
    server: unsendable ? undefined : server,
    serverFrom: from,
    authorization: authorization?.text ?? "",
    ownerToken: server ? await readOwnerToken(port, server) : "",
    scopeId: env.find(rules.scopeId)?.text ?? rules.scopeId.default,
    capturePrompts,
    learn: learningOffBy === undefined,
    learningOffBy,
    flushOnCapture: switched("flushOnCapture") && flushMaxCalls > 0,
    notices: switched("notices"),
    requestTimeoutMs: env.timeLimit(rules.requestTimeoutMs),
    httpBudgetMs: env.timeLimit(rules.httpBudgetMs),
    modelTimeoutMs: env.timeLimit(rules.modelTimeoutMs),
    maxBytes: env.number(rules.maxBytes, "recall is off"),
    isVerbatim,
    briefBytes: isVerbatim ? 0 : (env.number(rules.briefBytes, "the briefing is off") ?? 0),
    flushMaxCalls,
    warnings: env.warnings,
  };
}
