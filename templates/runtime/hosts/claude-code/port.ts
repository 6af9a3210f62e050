// The Port in Claude Code's sandbox.

import {
  type HttpReply,
  type HttpRequest,
  languagesFile,
  NotConnected,
  type Port,
  type Ran,
  repositoryVariables,
  Untrusted,
} from "../../core/base/port.ts";
import { createStore, type Disk } from "../../core/base/store.ts";
import { fromUtf16 } from "../../core/base/text.ts";
import type { Engine } from "./api.ts";

declare global {
  /** The sandbox has this, which is newer than what the other hosts may rely on. */
  interface Uint8ArrayConstructor {
    fromBase64(text: string): Uint8Array;
  }
}

/** Values by name. Claude Code lets a module read only the variables that its source spells out. */
export type Variables = { readonly [name: string]: string | undefined };

/** The sandbox's errors have no code, only a message, which starts with the call and its argument. */
const beforeSending = /\) failed: (ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH)\b/;
const badCertificate = /\) failed: \w*(CERT|VERIFY)/;
/** A shell's status for a program that it does not find. */
const notFound = 127;
const noSuchFile = /\) failed( to start)?: (ENOENT|ENOTDIR)\b/;

/** Claude Code sends even loopback requests to a proxy. The exception that this adds names the Server's port alone. */
async function bypassProxy($: Engine, url: string): Promise<void> {
  const proxies = await Promise.all([
    $.env.get("HTTP_PROXY"),
    $.env.get("http_proxy"),
    $.env.get("HTTPS_PROXY"),
    $.env.get("https_proxy"),
  ]);
  if (!proxies.some(Boolean)) return;
  const { host } = new URL(url);
  const [lower, upper] = await Promise.all([$.env.get("no_proxy"), $.env.get("NO_PROXY")]);
  const list = lower || upper;
  if (list === "*" || list?.split(/[\s,]+/).includes(host)) return;
  const longer = list ? `${list},${host}` : host;
  await (lower ? $.env.set("no_proxy", longer) : $.env.set("NO_PROXY", longer));
}

async function http($: Engine, request: HttpRequest): Promise<HttpReply> {
  const { url, method, headers, body, timeoutMs, signal, maxBytes } = request;
  // The core's own timer, which aborts the signal, has to come first: it knows a timeout for what it is.
  const init = { method, headers, body, redirect: "manual", timeoutMs: Math.min(timeoutMs + 1000, 600_000) };
  const stream = $.http.stream(url, init, { signal });
  let text = "";
  try {
    for await (const piece of stream) {
      text += piece.text;
      // The status comes after the body, and the core refuses this reply whatever it is.
      if (text.length > maxBytes) return { status: 200, headers: {}, text };
    }
    return { ...(await stream.result), text };
  } catch (error) {
    if (badCertificate.test(String(error))) throw new Untrusted();
    throw beforeSending.test(String(error)) ? new NotConnected() : error;
  }
}

function unlessMissing(error: unknown): undefined {
  if (!noSuchFile.test(String(error))) throw error;
}

/** Claude Code can set a child's variables but not unset them, so a shell does. Windows has none. */
async function run(
  $: Engine,
  isWindows: boolean,
  argv: readonly string[],
  timeoutMs: number,
): Promise<Ran | undefined> {
  if (isWindows && (await $.env.get("GIT_DIR"))) return { status: 128, output: "", complaint: "GIT_DIR is set" };
  const shell = ["/bin/sh", "-c", `unset ${repositoryVariables.join(" ")}; exec "$@"`, "sh"];
  const ran = await $.process.run(isWindows ? argv : [...shell, ...argv], { timeoutMs }).catch(unlessMissing);
  return ran && ran.exitCode !== notFound
    ? { status: ran.exitCode, output: ran.stdout, complaint: ran.stderr }
    : undefined;
}

/** Claude Code makes files and folders that all may read. On Windows they take the rights of the user's profile. */
async function makePrivateFolder($: Engine, folder: string): Promise<void> {
  if (!folder.startsWith("/") || (await $.fs.stat(folder).catch(unlessMissing))) return;
  const argv = ["/bin/sh", "-c", 'umask 077; command -p mkdir -p "$1"', "sh", folder];
  if ((await $.process.run(argv, { timeoutMs: 2000 })).exitCode !== 0) throw new Error(`${folder} cannot be made`);
}

/** Claude Code's own write can leave a part of the text, so a copy is written and renamed. Only `cp` gives that the file's mode. */
async function replaceFile($: Engine, path: string, text: string): Promise<void> {
  await makePrivateFolder($, path.replace(/[\\/][^\\/]*$/, ""));
  const target = (await $.fs.stat(path, { resolve: true }).catch(unlessMissing))?.realPath;
  if (!target?.startsWith("/")) return $.fs.write(path, text);
  const staged = target.replace(/[^/]*$/, `.pcgen-${crypto.randomUUID()}.tmp`);
  try {
    const argv = ["/bin/sh", "-c", 'command -p cp -p "$1" "$2"', "sh", target, staged];
    if ((await $.process.run(argv, { timeoutMs: 5000 })).exitCode !== 0) throw new Error(`${staged} cannot be made`);
    await $.fs.write(staged, text);
    await $.fs.rename(staged, target);
  } finally {
    await $.fs.remove(staged).catch(unlessMissing);
  }
}

function createDisk($: Engine): Disk {
  return {
    read: (path) => $.fs.read(path).catch(unlessMissing),
    async create(folder, name, text) {
      await makePrivateFolder($, folder);
      await $.fs.write(`${folder}/${name}`, text);
    },
    rename: (from, to) => $.fs.rename(from, to),
    remove: (path) => $.fs.remove(path).then(() => true, unlessMissing),
    list: async (folder) =>
      ((await $.fs.list(folder).catch(unlessMissing)) ?? []).filter(({ kind }) => kind === "file"),
  };
}

export function createPort($: Engine, variables: Variables): Port {
  let bypassed: Promise<void> | undefined;
  let root: Promise<string> | undefined;
  const disk = createDisk($);
  // Only a path tells the sandbox which system it is on.
  const isWindows = async () => {
    root ??= $.session.root();
    return /^([A-Za-z]:|\\\\)/.test(await root);
  };
  const user: Pick<Port, "env" | "home"> = {
    env: async (name) => variables[name],
    async home() {
      // Both can be set, as under WSL.
      const home = (await isWindows()) ? variables.USERPROFILE : variables.HOME;
      // A relative path would lie inside the project, where a cloned repository could supply the files.
      if (!home) throw new Error("HOME is not set");
      return home;
    },
  };
  return {
    ...user,
    async http(request) {
      if (request.loopback) bypassed ??= bypassProxy($, request.url);
      await bypassed;
      return http($, request);
    },
    readFile: disk.read,
    readUtf16: async (path) => fromUtf16(Uint8Array.fromBase64((await $.fs.read(path, { as: "bytes" })).base64)),
    writeFile: (path, text) => replaceFile($, path, text),
    modifiedAt: (path) => $.fs.stat(path).then(({ mtimeMs }) => mtimeMs, unlessMissing),
    languages: () => disk.read(`${$.plugin.root}/${languagesFile}`),
    store: createStore(user, disk),
    run: async (program, args, timeoutMs) => run($, await isWindows(), [program, ...args], timeoutMs),
    notify: (_, message) => $.ui.log(message, { to: "transcript" }),
    log: (level, message) => $.ui.log(`${level}: ${message}`, { to: "debug" }),
  };
}
