// The Port on Bun, which both OpenCode versions run plugins in.

import { execFile } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { type HttpReply, type HttpRequest, NotConnected, type Port, Untrusted } from "../../core/port.ts";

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

function git(directory: string, args: readonly string[], timeout: number): Promise<string | undefined> {
  // One process serves many projects, so variables that name one repository must not apply.
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_COMMON_DIR: _common, ...env } = process.env;
  return new Promise((resolve, reject) => {
    execFile("git", ["-C", directory, ...args], { env, timeout, windowsHide: true }, (error, output) => {
      const answered = !error || typeof error.code === "number" || error.code === "ENOENT";
      if (answered) resolve(error ? undefined : output);
      else reject(error);
    });
  });
}

export function createPort(output: Pick<Port, "notify" | "log">): Port {
  return {
    ...output,
    http,
    git,
    env: async (name) => process.env[name],
    home: async () => homedir(),
    // The files are tiny, and a trip through a busy event loop costs more than reading them.
    readFile: async (path) => (statSync(path, { throwIfNoEntry: false }) ? readFileSync(path, "utf8") : undefined),
  };
}
