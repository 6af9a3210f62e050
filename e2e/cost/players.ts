// The least of each host that a bundle needs for a turn. A player gives the prompt, builds one step's request, and
// returns what was added to the prompt and how long the step's hook took.

import { basename, dirname } from "node:path";
import { inFiber } from "../../templates/runtime/testing/opencode.ts";

export interface Turn {
  readonly id: string;
  readonly text: string;
  /** The block that a host has stored with the prompt. */
  stored?: string;
}

const answer = "Done. ".repeat(100);
const nothing = async () => ({});
const headers = { "x-powercontext-request-id": "r1" };

async function time(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

function fetchFrom(serve) {
  globalThis.fetch = async (url, { body }) => Response.json(serve(url, body && JSON.parse(body)), { headers });
}

async function openCode1({ default: plugin }, serve) {
  fetchFrom(serve);
  const client = { app: { log: nothing }, tui: { showToast: nothing }, session: { get: async () => ({ data: {} }) } };
  const hooks = await plugin.server({ client, directory: process.cwd() });
  return async (sessionID, history: Turn[]) => {
    const message = (id, role, text) => ({ info: { id, role, sessionID }, parts: [{ type: "text", text }] });
    const messages = history.flatMap(({ id, text }) => [
      message(`${id}a`, "assistant", answer),
      message(id, "user", text),
    ]);
    const { info, parts } = messages.at(-1);
    await inFiber(sessionID, { parts }, () => hooks["chat.message"]({}, { message: info, parts }));
    const ms = await time(() => hooks["experimental.chat.messages.transform"]({}, { messages }));
    return { sent: parts[0].text, ms };
  };
}

async function openCode2({ default: plugin }, serve) {
  fetchFrom(serve);
  const hooks = {};
  await plugin.setup({
    location: { directory: process.cwd() },
    tool: { transform: nothing, hook: nothing },
    session: { get: nothing, hook: async (name, hook) => Object.assign(hooks, { [name]: hook }) },
    event: { subscribe: () => [] },
    rpc: { register: async () => ({ events: { emit: nothing } }) },
  });
  return async (sessionID, history: Turn[]) => {
    const message = (id, role, text) => ({ id, role, content: [{ type: "text", text }] });
    const messages = history.flatMap(({ id, text }) => [
      message(`${id}a`, "assistant", answer),
      message(id, "user", text),
    ]);
    const prompt = history.at(-1);
    await inFiber(sessionID, prompt, () => hooks.prompt({ sessionID, messageID: prompt.id, prompt }));
    const model = { providerID: "p", id: "m" };
    const ms = await time(() => hooks.context({ sessionID, model, messages, system: [], tools: {} }));
    return { sent: messages.at(-1).content[0].text, ms };
  };
}

/** Its step is the prompt's own hook, which reads the conversation for the blocks that it holds. */
async function claudeCode({ register }, serve) {
  const hooks = {};
  const now = { id: "", messages: [], added: "" };
  const files = new Map();
  const stream = (url, { body }) =>
    Object.assign([{ text: JSON.stringify(serve(url, body && JSON.parse(body))) }], {
      result: { status: 200, headers },
    });
  const $ = {
    env: { get: async (name) => process.env[name] },
    fs: {
      read: async (path) => files.get(path) ?? Promise.reject(new Error("(read) failed: ENOENT")),
      stat: nothing,
      write: async (path, text) => files.set(path, text),
      rename: async (from, to) => files.set(to, files.get(from)).delete(from),
      remove: async (path) => files.delete(path),
      list: async (folder) =>
        [...files.keys()]
          .filter((path) => dirname(path) === folder)
          .map((path) => ({ name: basename(path), kind: "file" })),
    },
    http: { stream },
    plugin: { root: process.cwd() },
    process: { run: async () => ({ exitCode: 1, stdout: "", stderr: "" }) },
    session: {
      id: async () => now.id,
      root: async () => process.cwd(),
      model: async () => "m",
      messages: async ({ as }) => (as ? now.messages : []),
      append: async ({ message }) => Object.assign(now, { added: message.content[0].text }),
      waitUntil() {},
    },
    settings: { read: nothing },
    tool: { register: nothing },
    ui: { log() {}, invalidate() {} },
  };
  register((name, ...rest) => Object.assign(hooks, { [name]: rest.at(-1) }), {});
  await hooks["session.start"]($, {}, nothing);
  return async (id, history: Turn[]) => {
    const message = (role, ...texts) => ({ role, content: texts.map((text) => ({ type: "text", text })) });
    const earlier = history.slice(0, -1);
    const messages = earlier.flatMap(({ text, stored }) => [
      message("user", stored, text),
      message("assistant", answer),
    ]);
    Object.assign(now, { id, messages, added: "" });
    const prompt = history.at(-1);
    const enter = () => hooks["classic.UserPromptSubmit"]($, { prompt: prompt.text }, nothing);
    const ms = await time(() => hooks["prompt.submit"]($, { text: prompt.text, origin: { kind: "composer" } }, enter));
    prompt.stored = now.added;
    return { sent: prompt.stored, ms };
  };
}

/** By the start of a host's name. */
export const players = { "opencode-1": openCode1, "opencode-2": openCode2, "claude-code": claudeCode };
