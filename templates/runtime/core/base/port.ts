// All that the core needs from a host. Each adapter supplies one.

export interface HttpRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: { readonly [name: string]: string };
  readonly body: string | undefined;
  /** The core stops waiting by itself. This and `signal` let the host release the connection. */
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  /** Reading may stop once the reply is longer than this. The core refuses such a reply. */
  readonly maxBytes: number;
  /** The Server is on this machine, so no proxy should see the request. */
  readonly loopback: boolean;
}

export interface HttpReply {
  readonly status: number;
  /** Names are in lower case. */
  readonly headers: { readonly [name: string]: string | undefined };
  readonly text: string;
}

/** Thrown by `Port.http` when the request certainly never left, so a write is known not to have happened. */
export class NotConnected extends Error {}

/** The connection was given up because nothing vouches for the Server's certificate. */
export class Untrusted extends NotConnected {}

/** How a program ended, with its standard output and error. */
export interface Ran {
  readonly status: number;
  readonly output: string;
  readonly complaint: string;
}

/** These make Git name another repository than a folder's own, or none. A Git hook has some set. pcgen reads the list too. */
export { default as repositoryVariables } from "./git-variables.json";

/** Setup puts this file beside each plugin that runs in its host. */
export const languagesFile = "powercontext-languages.json";

export type Level = "info" | "warn";

/**
 * Small texts that outlive the process, readable by the user alone and shared by all hosts. Each is a file in the
 * state folder's `store/v1`. A key is up to 128 of `a-z0-9_-`, and starts with a letter or digit. Every method throws
 * when the disk fails or a key is not of that form.
 */
export interface Store {
  /** Undefined when there is no such key. */
  read(key: string): Promise<string | undefined>;
  /** Replaces the value whole, so no process reads a part of one. The last writer wins. Throws over 1 MiB. */
  write(key: string, text: string): Promise<void>;
  /** Tells whether the key was there. */
  remove(key: string): Promise<boolean>;
  /** The keys that start with `prefix`, sorted. None is less than `from`. */
  keys(prefix: string, from?: string): Promise<string[]>;
  /** A store of its own, in `folders/NAME` below this one. Its keys do not slow down this one's. A name is like a key. */
  folder(name: string): Store;
}

export interface Port {
  /** Follows no redirect. The text of what it throws is never shown. */
  http(request: HttpRequest): Promise<HttpReply>;
  /** Asked only for the names in the plan's settings and in `otherVariables`. */
  env(name: string): Promise<string | undefined>;
  home(): Promise<string>;
  /** Undefined when there is no such file. Throws when there is one and it cannot be read. */
  readFile(path: string): Promise<string | undefined>;
  /** For a file that starts with the byte order mark of UTF-16, which is left out. */
  readUtf16(path: string): Promise<string>;
  /** Writes a file of the user's own, through any link. It keeps its mode. A new one, and its folders, are the user's alone. */
  writeFile(path: string, text: string): Promise<void>;
  /** When a file or folder last changed, in milliseconds. Undefined when there is none. Throws when that cannot be told. */
  modifiedAt(path: string): Promise<number | undefined>;
  /** What pcgen has gathered of other languages than English, as JSON. Undefined when the plugin lacks it. */
  readonly languages: () => Promise<string | undefined>;
  /** Runs without `repositoryVariables`. Undefined when it is not installed. Throws when it runs out of time. */
  run(program: "git" | "ssh", args: readonly string[], timeoutMs: number): Promise<Ran | undefined>;
  readonly store: Store;
  /** Shows a few words to the user. Never throws. */
  notify(level: Level, message: string): void;
  /** Writes one line to the host's log. Never throws. */
  log(level: Level, message: string): void;
}

/** The environment variables that the core reads besides the settings. */
export const otherVariables = {
  stateHome: "XDG_STATE_HOME",
  configHome: "XDG_CONFIG_HOME",
  clientsFile: "POWERCONTEXT_CLIENT_CONFIG_FILE",
} as const;
