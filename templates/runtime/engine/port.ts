// The Port in pcgen's engine.

import {
  type HttpReply,
  NotConnected,
  type Port,
  type Ran,
  repositoryVariables,
  Untrusted,
} from "../core/base/port.ts";
import { createStore, type Disk } from "../core/base/store.ts";
import { call, EngineError, start } from "./calls.ts";

const disk: Disk = {
  read: async (path) => call("readFile", path),
  create: async (folder, name, text) => call("createFile", { folder, name, text }),
  rename: async (from, to) => call("rename", { from, to }),
  remove: async (path) => call("remove", path),
  list: async (folder, prefix, from) => call("list", { folder, prefix, from }),
};

/** Neither changes while a script runs, and each use of the store asks for both. */
const variables = new Map<string, string>();
let home: string | undefined;

const user: Pick<Port, "env" | "home"> = {
  async env(name) {
    if (!variables.has(name)) variables.set(name, call("env", name));
    return variables.get(name) || undefined;
  },
  async home() {
    home ??= call<string>("home", null);
    return home;
  },
};

export const port: Port = {
  ...user,
  async http({ signal, ...request }) {
    const exchange = start<HttpReply>("http", request);
    signal.addEventListener("abort", exchange.cancel);
    return exchange.result.catch((error) => {
      const code = error instanceof EngineError && error.code;
      throw new (code === "untrusted" ? Untrusted : code === "not connected" ? NotConnected : Error)(error.message);
    });
  },
  run: (program, args, timeoutMs) =>
    start<Ran | undefined>("run", { program, args, timeoutMs, without: repositoryVariables }).result,
  readFile: disk.read,
  readUtf16: async (path) => call("readUtf16", path),
  writeFile: async (path, text) => replaceFile(path, text),
  modifiedAt: async (path) => call("modifiedAt", path),
  languages: async () => call("languages", null),
  store: createStore(user, disk),
  // A command reports through its result.
  notify() {},
  log() {},
};

/** Keeps other commands from changing a file, until this one has finished. */
export async function lock(path: string): Promise<void> {
  await start("lock", { path: `${path}.lock` }).result;
}

/** A reader sees the whole old text or the whole new one. */
export function replaceFile(path: string, text: string): void {
  call("replaceFile", { path, text });
}

export const removeFile = disk.remove;
