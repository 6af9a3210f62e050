// The Port on Bun, which both OpenCode versions run plugins in.

import { execFile } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, unlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import {
  type HttpReply,
  type HttpRequest,
  NotConnected,
  type Port,
  type Ran,
  repositoryVariables,
  Untrusted,
} from "../../core/port.ts";
import { createStore, type Disk } from "../../core/store.ts";

const proxyVariables = ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"];
const beforeSending = /^(ConnectionRefused|FailedToOpenSocket|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH)$/;

/**
 * Bun sends even loopback requests to a proxy, and before 1.4 no option stops it. It reads the
 * environment during the call, so the exception is withdrawn before any other code can run.
 */
function withoutProxy<T>(start: () => T): T {
  if (!proxyVariables.some((name) => process.env[name])) return start();
  const name = process.env.no_proxy ? "no_proxy" : "NO_PROXY";
  const before = process.env[name];
  process.env[name] = "*";
  try {
    return start();
  } finally {
    // Bun 1.3 does not notice `delete`.
    process.env[name] = before ?? "";
  }
}

async function http({ url, method, headers, body, signal, maxBytes, loopback }: HttpRequest): Promise<HttpReply> {
  // Bun's own limit of five minutes is shorter than the longest that a user may set.
  const init = { method, headers, body, signal, redirect: "manual", timeout: false } as const;
  const send = () => fetch(url, init);
  const response = await (loopback ? withoutProxy(send) : send()).catch((error: NodeJS.ErrnoException) => {
    if (/CERT|VERIFY/.test(String(error.code))) throw new Untrusted();
    throw beforeSending.test(String(error.code)) ? new NotConnected() : error;
  });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  return {
    status: response.status,
    headers: Object.fromEntries(response.headers),
    text: Buffer.concat(chunks).toString(),
  };
}

function run(program: string, args: readonly string[], timeout: number): Promise<Ran | undefined> {
  const env = { ...process.env };
  for (const name of repositoryVariables) delete env[name];
  return new Promise((resolve, reject) => {
    execFile(program, args, { env, timeout, windowsHide: true }, (error, output, complaint) => {
      const status = error ? error.code : 0;
      if (typeof status === "number") resolve({ status, output, complaint });
      else if (status === "ENOENT") resolve(undefined);
      else reject(error);
    });
  });
}

/** Another process may remove a file at any moment, so only the call itself can tell whether it is there. */
function unlessMissing<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (!/^(ENOENT|ENOTDIR)$/.test(String((error as NodeJS.ErrnoException).code))) throw error;
    return undefined;
  }
}

// The files are small, and a trip through a busy event loop costs more than waiting for them.
const disk: Disk = {
  read: async (path) => unlessMissing(() => readFileSync(path, "utf8")),
  async create(folder, name, text) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(`${folder}/${name}`, text, { flag: "wx", mode: 0o600 });
  },
  rename: async (from, to) => renameSync(from, to),
  remove: async (path) => unlessMissing(() => unlinkSync(path)),
  list: async (folder) =>
    (unlessMissing(() => readdirSync(folder)) ?? []).flatMap((name) => {
      const file = lstatSync(`${folder}/${name}`, { throwIfNoEntry: false });
      return file?.isFile() ? { name, mtimeMs: file.mtimeMs } : [];
    }),
};

const user: Pick<Port, "env" | "home"> = { env: async (name) => process.env[name], home: async () => homedir() };

export function createPort(output: Pick<Port, "notify" | "log">): Port {
  return { ...output, ...user, http, run, readFile: disk.read, store: createStore(user, disk) };
}
