// The Port on Bun, which OpenCode runs plugins in, and on Node.js, which Pi may.

import { execFile } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, unlinkSync, writeFileSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { Agent as SecureAgent, request as secureRequest } from "node:https";
import { homedir } from "node:os";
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
import { replaceFile } from "./replace-file.ts";

const proxyVariables = ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"];
const maxOutputBytes = 32 << 20;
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

interface Answer {
  readonly status: number;
  readonly headers: HttpReply["headers"];
  readonly chunks: AsyncIterable<Uint8Array> | Uint8Array[];
}

async function byFetch({ url, method, headers, body, signal }: HttpRequest): Promise<Answer> {
  // Bun's own limit of five minutes is shorter than the longest that a user may set.
  const init = { method, headers, body, signal, redirect: "manual", timeout: false } as const;
  const response = await fetch(url, init);
  return { status: response.status, headers: Object.fromEntries(response.headers), chunks: response.body ?? [] };
}

let agents: { readonly plain: Agent; readonly secure: SecureAgent } | undefined;

/** On Node.js, the host's `fetch` takes a proxy even to this machine. Agents of our own take none. */
async function directly({ url, method, headers, body, signal }: HttpRequest): Promise<Answer> {
  agents ??= { plain: new Agent(), secure: new SecureAgent() };
  const [send, agent] = url.startsWith("https:") ? [secureRequest, agents.secure] : [request, agents.plain];
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    send(url, { method, headers, signal, agent }, resolve).on("error", reject).end(body);
  });
  const plain = Object.entries(response.headers).map(([name, value]) => [name, String(value)]);
  return { status: response.statusCode ?? 0, headers: Object.fromEntries(plain), chunks: response };
}

function send(request: HttpRequest): Promise<Answer> {
  if (!request.loopback) return byFetch(request);
  return process.versions.bun ? withoutProxy(() => byFetch(request)) : directly(request);
}

async function http(request: HttpRequest): Promise<HttpReply> {
  const { status, headers, chunks } = await send(request).catch((error: NodeJS.ErrnoException) => {
    const code = String(error.code ?? (error.cause as NodeJS.ErrnoException | undefined)?.code);
    if (/CERT|VERIFY/.test(code)) throw new Untrusted();
    throw beforeSending.test(code) ? new NotConnected() : error;
  });
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    read.push(chunk);
    size += chunk.length;
    if (size > request.maxBytes) break;
  }
  return { status, headers, text: Buffer.concat(read).toString() };
}

function run(program: string, args: readonly string[], timeout: number): Promise<Ran | undefined> {
  const env = { ...process.env };
  for (const name of repositoryVariables) delete env[name];
  return new Promise((resolve, reject) => {
    execFile(
      program,
      args,
      { env, timeout, maxBuffer: maxOutputBytes, windowsHide: true },
      (error, output, complaint) => {
        const status = error ? error.code : 0;
        if (typeof status === "number") resolve({ status, output, complaint });
        else if (status === "ENOENT") resolve(undefined);
        else reject(error);
      },
    );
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
  remove: async (path) => unlessMissing(() => unlinkSync(path) === undefined),
  list: async (folder) =>
    (unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
      const { name } = entry;
      if (name[0] !== "." && entry.isFile()) return { name };
      const file = lstatSync(`${folder}/${name}`, { throwIfNoEntry: false });
      return file?.isFile() ? { name, mtimeMs: file.mtimeMs } : [];
    }),
};

const user: Pick<Port, "env" | "home"> = { env: async (name) => process.env[name], home: async () => homedir() };

const languages = async () => unlessMissing(() => readFileSync(new URL(languagesFile, import.meta.url), "utf8"));

const modifiedAt = async (path: string) => unlessMissing(() => lstatSync(path, { throwIfNoEntry: false }))?.mtimeMs;

export function createPort(output: Pick<Port, "notify" | "log">): Port {
  return {
    ...output,
    ...user,
    http,
    run,
    readFile: disk.read,
    readUtf16: async (path) => fromUtf16(readFileSync(path)),
    writeFile: replaceFile,
    modifiedAt,
    languages,
    store: createStore(user, disk),
  };
}
