// A small plan for unit tests, so that they do not change with the contract.

import type { Field, Plan, Schema, SettingRules, Tool } from "../core/base/plan.ts";
import { advisor } from "./advisor.ts";
import { lookups } from "./entries.ts";

const post = (operation: string, path: string) => ({ operation, method: "POST", path });
const text: Schema = { type: ["string"], minLength: 1, maxLength: 200_000, pattern: ".*\\S.*" };
const object = (properties: Record<string, Schema>, required = Object.keys(properties)): Schema => ({
  type: ["object"],
  properties,
  required,
  additionalProperties: false,
});
const scope: Field = { at: ["body", "scope_id"], bind: "scope" };
const arg = (name: string, ...at: string[]): Field => ({ at: at.length > 0 ? at : ["body", name], arg: name });

function tool(name: string, args: Record<string, string>, required: string[], rest: Partial<Tool>): Tool {
  const properties = Object.fromEntries(Object.entries(args).map(([key, type]) => [key, { type }]));
  const flags = { write: false, asks: rest.write ?? false, modelBacked: false, outdatesRecall: false };
  return { name, description: name, ...flags, shown: { type: "object", properties, required }, calls: [], ...rest };
}

function bodyCall(operation: string, path: string, fields: Field[], body: Schema) {
  return { ...post(operation, path), hasBody: true, fields: [scope, ...fields], checked: { properties: { body } } };
}

const artifact = "/v1/scopes/{scope_id}/artifacts/{family}/{artifact_id}";
const artifactFields: Field[] = [
  { at: ["path", "scope_id"], bind: "scope" },
  { at: ["path", "family"], value: "atomic-memory" },
  arg("id", "path", "artifact_id"),
];
const get = { operation: "get_artifact", method: "GET", path: artifact, hasBody: false, checked: {} };

export const tools = {
  search: tool("pc_search", { query: "string", limit: "integer", filter: "object" }, ["query"], {
    calls: [
      bodyCall(
        "search_memory",
        "/v1/memory/search",
        [arg("query"), { ...arg("limit"), value: 8 }, arg("filter")],
        object(
          { scope_id: text, query: text, limit: { type: ["integer"], maximum: 50 }, filter: { type: ["object"] } },
          ["query"],
        ),
      ),
    ],
  }),
  remember: tool("pc_remember", { kind: "string", text: "string" }, ["kind", "text"], {
    write: true,
    role: "saves",
    calls: [
      bodyCall(
        "remember_memory",
        "/v1/memory/remember",
        [arg("kind"), arg("text")],
        object({ scope_id: text, kind: text, text }),
      ),
    ],
  }),
  get: tool("pc_memory_get", { id: "string", revision: "integer", tags: "array" }, ["id"], {
    calls: [
      {
        ...get,
        when: "revision",
        path: `${artifact}/revisions/{revision}`,
        fields: [...artifactFields, arg("revision", "path", "revision")],
      },
      { ...get, fields: [...artifactFields, arg("tags", "query", "tag")] },
    ],
  }),
  revise: tool(
    "pc_memory_revise",
    { id: "string", etag: "string", kind: "string", text: "string" },
    ["id", "etag", "text"],
    {
      write: true,
      outdatesRecall: true,
      calls: [
        {
          operation: "replace_artifact",
          method: "PUT",
          path: artifact,
          hasBody: true,
          fields: [
            ...artifactFields,
            arg("etag", "header", "If-Match"),
            { ...arg("kind", "body", "content", "kind"), value: "decision" },
            arg("text", "body", "content", "text"),
          ],
          checked: { properties: { body: object({ content: object({ kind: text, text }) }) } },
        },
      ],
    },
  ),
  generate: tool("pc_experience_generate", { source: "object" }, ["source"], {
    write: true,
    modelBacked: true,
    calls: [
      bodyCall(
        "generate_experience",
        "/v1/experience/generate",
        [arg("source"), { at: ["body", "source", "id"], bind: "digest" }],
        {},
      ),
    ],
  }),
};

function rules(prefix: string): SettingRules {
  const env = (...names: string[]) => names.map((name) => prefix + name);
  return {
    baseUrl: {
      env: [...env("BASE_URL", "SERVER_URL"), "POWERCONTEXT_CLIENT_SERVER_URL"],
      default: "http://127.0.0.1:8000",
    },
    allowInsecureHttp: { env: env("ALLOW_INSECURE_HTTP"), default: false },
    authorization: { env: env("AUTHORIZATION"), default: "" },
    scopeId: { env: env("SCOPE_ID"), default: "" },
    capturePrompts: { env: env("CAPTURE_PROMPTS"), default: true },
    learn: { env: env("LEARN"), default: true },
    flushOnCapture: { env: env("FLUSH_ON_CAPTURE"), default: false },
    notices: { env: env("NOTICES"), default: true },
    requestTimeoutMs: {
      env: env("REQUEST_TIMEOUT_MS", "REQUEST_TIMEOUT_SECONDS"),
      default: 3000,
      min: 50,
      max: 30_000,
    },
    httpBudgetMs: { env: env("HTTP_BUDGET_MS"), default: 6000, min: 100, max: 60_000 },
    modelTimeoutMs: { env: env("MODEL_TIMEOUT_MS"), default: 120_000, min: 1000, max: 600_000 },
    recallMode: { env: env("RECALL_MODE"), default: "wide" },
    briefBytes: { env: env("BRIEF_BYTES"), default: 4000, min: 0, max: 32_768 },
    maxBytes: { env: env("MAX_BYTES"), default: 8000, min: 512, max: 32_768 },
    flushMaxCalls: { env: env("FLUSH_MAX_CALLS"), default: 4, min: 1, max: 16 },
  };
}

export const plan: Plan = {
  build: "test",
  contractVersion: "1.4.1",
  headers: { "X-PowerContext-Dream-Contract": "2" },
  routes: {
    live: { operation: "get_liveness", method: "GET", path: "/health/live" },
    recall: post("prepare_context", "/v1/context/prepare"),
    capture: post("capture_content_source", "/v1/sources/content"),
    flush: post("flush_memory", "/v1/memory/flush"),
    scopes: {
      resolve: post("resolve_scope_binding", "/v1/scope-bindings/resolve"),
      create: post("create_scope", "/v1/scopes"),
      bind: { operation: "set_scope_binding", method: "PUT", path: "/v1/scope-bindings" },
      canRefuseDefault: true,
    },
  },
  lookups,
  limits: { query: 8192, capture: 200_000 },
  tools: Object.values(tools),
  schemas: {},
  guidance: "Use the pc_ tools for project memory.",
  optIn: false,
  settings: {
    opencode: rules("POWERCONTEXT_OPENCODE_"),
    "claude-code": rules("POWERCONTEXT_CLAUDE_"),
    pi: rules("POWERCONTEXT_PI_"),
    codex: rules("POWERCONTEXT_CODEX_"),
    "gemini-cli": rules("POWERCONTEXT_GEMINI_"),
  },
  advisor,
  saved: {},
};
