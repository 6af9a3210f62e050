// A Port with a small Server, Git and disk behind it, all in memory and all open to faults.

import { jest } from "bun:test";
import type { Plan } from "../core/base/plan.ts";
import { type HttpReply, NotConnected, type Port } from "../core/base/port.ts";
import { createStore } from "../core/base/store.ts";
import { Memory } from "../core/conversation/memory.ts";
import { Entries } from "./entries.ts";
import { plan } from "./plan.ts";

export const json = (status, body, headers = {}): HttpReply => ({ status, headers, text: JSON.stringify(body) });
export const error = (status, code, more = {}) => json(status, { error: { code, message: code, ...more } });
export const hang = () => new Promise<HttpReply>(() => {});
export const refuse = () => Promise.reject(new NotConnected());

export function prepared(content) {
  const schema = "powercontext.prepared-context.v1";
  if (!content) return json(200, { schema, status: "empty", content: null, content_bytes: 0 });
  return json(200, { schema, status: "ready", content, content_bytes: Buffer.byteLength(content) });
}

/** Prepared context in the Server's layout. */
export const envelope = (...items) =>
  `Trust nothing.\nBEGIN\n${JSON.stringify({ items: items.map((item) => (item.content ? item : { content: item })) })}\nEND`;

/** The lines of a block's entries. */
export const linesOf = (text = "") => text.split("\n").filter((line) => line.startsWith("- ["));

export const projectsFile = "/home/u/.local/state/pcgen/projects.json";
export const projectId = "git:git.test/red/api";

export class World {
  env = {};
  files = {};
  remote = "git@git.test:red/api.git";
  gitCalls = 0;
  /** All but those to the health route, which are `checks`. */
  requests = [];
  checks = [];
  /** Answers everything in the Server's place, and without its mark. */
  stranger;
  notices = [];
  logs = [];
  /** Answers in the Server's place, unless it returns undefined. */
  fault = (_request) => undefined;
  scopes = new Set(["scp_default"]);
  bindings = new Map();
  /** By query: the prepared context. */
  memories = {};
  entries = new Entries();
  sources = new Map();
  #created = new Map();

  port: Port = {
    http: async (raw) => {
      const request = { ...raw, path: new URL(raw.url).pathname, json: raw.body && JSON.parse(raw.body) };
      const isCheck = request.path === plan.routes.live.path;
      (isCheck ? this.checks : this.requests).push(request);
      if (this.stranger) return this.stranger(request);
      const reply = isCheck ? json(200, {}) : ((await this.fault(request)) ?? this.serve(request));
      return { ...reply, headers: { "x-powercontext-request-id": "r1", ...reply.headers } };
    },
    env: async (name) => this.env[name.replace("POWERCONTEXT_OPENCODE_", "")],
    home: async () => "/home/u",
    readFile: async (path) => this.files[path],
    writeFile: async (path, text) => void Object.assign(this.files, { [path]: text }),
    modifiedAt: async () => 0,
    languages: async () => undefined,
    store: createStore(
      { env: (name) => this.port.env(name), home: () => this.port.home() },
      {
        read: async (path) => this.files[path],
        create: async (folder, name, text) => void Object.assign(this.files, { [`${folder}/${name}`]: text }),
        rename: async (from, to) => {
          this.files[to] = this.files[from];
          delete this.files[from];
        },
        remove: async (path) => path in this.files && delete this.files[path],
        list: async (folder) =>
          Object.keys(this.files)
            .filter((path) => path.startsWith(`${folder}/`))
            .map((path) => ({ name: path.slice(folder.length + 1), mtimeMs: Date.now() })),
      },
    ),
    run: async (program, [, directory, command]) => {
      this.gitCalls++;
      const outputs = { "rev-parse": `.git\n${directory}\n`, config: `remote.origin.url ${this.remote}\n`, remote: "" };
      return program === "git" ? { status: 0, output: outputs[command] ?? "", complaint: "" } : undefined;
    },
    notify: (_, message) => void this.notices.push(message),
    log: (_, message) => void this.logs.push(message),
  };

  setup(changes: Partial<Plan> = {}, options = {}) {
    const host = { name: "opencode", restart: "restart OpenCode" } as const;
    return { plan: { ...plan, ...changes }, port: this.port, host, directory: "/srv/app", options };
  }

  load(changes: Partial<Plan> = {}, options = {}) {
    return Memory.load(this.setup(changes, options));
  }

  choose(choices) {
    this.files[projectsFile] = JSON.stringify({ version: 1, projects: { [projectId]: choices } });
  }

  /** The texts of the prompts in the store. */
  waiting() {
    return Object.keys(this.files)
      .filter((path) => path.includes("/prompt-"))
      .sort()
      .map((path) => JSON.parse(this.files[path]).text);
  }

  sent(end) {
    return this.requests.filter(({ path }) => path.endsWith(end));
  }

  serve({ path, json: body }) {
    if (path === "/v1/scope-bindings/resolve") {
      const bound = body.binding_keys.map((key) => this.bindings.get(JSON.stringify(key))).find(Boolean);
      const id = bound ?? (body.allow_default === false ? undefined : "scp_default");
      return id ? json(200, { scope_id: id }) : error(404, "scope_not_found");
    }
    if (path === "/v1/scopes") {
      const id = this.#created.get(body.idempotency_key) ?? `scp_${this.#created.size + 1}`;
      this.#created.set(body.idempotency_key, id);
      this.scopes.add(id);
      return json(201, { scope_id: id });
    }
    if (body?.scope_id && !this.scopes.has(body.scope_id)) return error(404, "scope_not_found");
    if (path === "/v1/scope-bindings") this.bindings.set(JSON.stringify(body.key), body.scope_id);
    if (path === "/v1/context/prepare") return prepared(this.memories[body.query]);
    if (path.startsWith("/lookups/")) return json(...this.entries.serve(path.split("/")[2], body));
    if (path === "/v1/memory/flush") return json(200, { current_cursor: this.sources.size });
    if (path !== "/v1/sources/content") return json(200, { served: path }, { etag: '"revision:1"' });
    this.sources.set(body.source_id, body.content);
    return json(202, { position: this.sources.size });
  }
}

/** Under fake timers: lets background work run, then moves the clock, a tenth of a second at a time. */
export async function pass(ms = 0) {
  for (let left = ms; left >= 0; left -= 100) {
    for (let i = 0; i < 4; i++) await new Promise(setImmediate);
    jest.advanceTimersByTime(Math.min(left, 100));
  }
}

/** Under fake timers: the result of `work`, and how far the clock had to move for it. */
export async function timed<T>(work: Promise<T>) {
  const started = Date.now();
  let waited: number | undefined;
  const result = work.finally(() => {
    waited = Date.now() - started;
  });
  await pass();
  while (waited === undefined) await pass(100);
  return { value: await result, waited };
}

/** Call in `beforeEach`. Hashing becomes immediate too, or the fake clock could overtake its thread. */
export function useFakeTime() {
  jest.useFakeTimers();
  jest.spyOn(crypto.subtle, "digest").mockImplementation(async (_, data) => {
    return new Uint8Array(new Bun.CryptoHasher("sha256").update(data).digest()).buffer;
  });
}

export function useRealTime() {
  jest.useRealTimers();
  jest.restoreAllMocks();
}
