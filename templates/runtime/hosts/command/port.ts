// The Port in pcgen's engine.

import { type HttpReply, NotConnected, type Port, Untrusted } from "../../core/port.ts";
import { createStore, type Disk } from "../../core/store.ts";
import { call, EngineError, start } from "./engine.ts";

/** No turn waits for a command, and `pcgen disable` should work on a slow disk too. */
const gitTimeoutMs = 10_000;

const disk: Disk = {
  read: async (path) => call("readFile", path),
  create: async (folder, name, text) => call("createFile", { folder, name, text }),
  rename: async (from, to) => call("rename", { from, to }),
  remove: async (path) => call("remove", path),
  list: async (folder) => call("list", folder),
};

const user: Pick<Port, "env" | "home"> = {
  env: async (name) => call<string>("env", name) || undefined,
  home: async () => call("home", null),
};

export const port: Port = {
  ...user,
  async http({ signal, ...request }) {
    const exchange = start<HttpReply>("http", request);
    signal.addEventListener("abort", exchange.cancel);
    return exchange.result.catch((error) => {
      const code = error instanceof EngineError && error.code;
      throw code === "untrusted" ? new Untrusted() : code === "not connected" ? new NotConnected() : error;
    });
  },
  git: (directory, args, timeoutMs) =>
    start<string | undefined>("git", { directory, args, timeoutMs: Math.max(timeoutMs, gitTimeoutMs) }).result,
  readFile: disk.read,
  store: createStore(user, disk),
  // A command reports through its result.
  notify() {},
  log() {},
};

/** Changes a file that other processes change too. A reader sees the whole old text or the whole new one. */
export async function updateFile(path: string, change: (text: string | undefined) => string): Promise<void> {
  await start("lock", { path: `${path}.lock` }).result;
  call("replaceFile", { path, text: change(call("readFile", path)) });
}
