// The Port in Claude Code's sandbox.

import { type HttpReply, type HttpRequest, NotConnected, type Port, Untrusted } from "../../core/port.ts";
import { createStore, type Disk } from "../../core/store.ts";
import type { Engine } from "./api.ts";

/** Values by name. Claude Code lets a module read only the variables that its source spells out. */
export type Variables = { readonly [name: string]: string | undefined };

/** The sandbox's errors have no code, only a message, which starts with the call and its argument. */
const beforeSending = /\) failed: (ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH)\b/;
const badCertificate = /\) failed: \w*(CERT|VERIFY)/;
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

function createDisk($: Engine): Disk {
  return {
    read: (path) => $.fs.read(path).catch(unlessMissing),
    create: (folder, name, text) => $.fs.write(`${folder}/${name}`, text),
    rename: (from, to) => $.fs.rename(from, to),
    remove: (path) => $.fs.remove(path).catch(unlessMissing),
    list: async (folder) =>
      ((await $.fs.list(folder).catch(unlessMissing)) ?? []).filter(({ kind }) => kind === "file"),
  };
}

export function createPort($: Engine, variables: Variables): Port {
  let bypassed: Promise<void> | undefined;
  let root: Promise<string> | undefined;
  const disk = createDisk($);
  const user: Pick<Port, "env" | "home"> = {
    env: async (name) => variables[name],
    async home() {
      // Both can be set, as under WSL, and only a path tells the sandbox which system it is on.
      root ??= $.session.root();
      const home = /^([A-Za-z]:|\\\\)/.test(await root) ? variables.USERPROFILE : variables.HOME;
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
    store: createStore(user, disk),
    async git(directory, args, timeoutMs) {
      const ran = await $.process.run(["git", "-C", directory, ...args], { timeoutMs }).catch(unlessMissing);
      return ran?.exitCode === 0 ? ran.stdout : undefined;
    },
    notify: (_, message) => $.ui.log(message, { to: "transcript" }),
    log: (level, message) => $.ui.log(`${level}: ${message}`, { to: "debug" }),
  };
}
