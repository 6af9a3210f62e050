// Stands in the plugin's place in OpenCode or Pi, and times the real bundle: its load, its hooks and its recall requests.

import { renameSync, writeFileSync } from "node:fs";

const now = () => performance.timeOrigin + performance.now();
const record = { load: 0, hooks: [], waits: [] };

let saving: Timer | undefined;
/** Writes once the host has been quiet for a while, so that no turn pays for it. */
function saveSoon() {
  clearTimeout(saving);
  saving = setTimeout(() => {
    writeFileSync(`${process.env.COST_RECORD}.new`, JSON.stringify(record));
    renameSync(`${process.env.COST_RECORD}.new`, process.env.COST_RECORD);
  }, 700);
}

const timed =
  (spans, work) =>
  async (...args) => {
    const from = now();
    try {
      return await work(...args);
    } finally {
      spans.push({ from, to: now() });
      saveSoon();
    }
  };

/** The host does not wait for this hook, so its promise settles only after more of the host's own work. */
const timedCall =
  (hook) =>
  (...args) => {
    const from = now();
    const result = hook(...args);
    record.hooks.push({ from, to: now() });
    return result;
  };

async function loading(work) {
  const from = now();
  const result = await work();
  record.load += now() - from;
  return result;
}

const plainFetch = globalThis.fetch;
const timedFetch = timed(record.waits, plainFetch);
globalThis.fetch = Object.assign(
  (url, init) => (/\/(prepare|search)$/.test(String(url)) ? timedFetch : plainFetch)(url, init),
  plainFetch,
);

const { default: plugin } = await loading(() => import(process.env.COST_BUNDLE));

function forPi(pi) {
  const on = (name, work) =>
    pi.on(name, name === "session_start" ? (...args) => loading(() => work(...args)) : timed(record.hooks, work));
  plugin({ ...pi, on });
}

const forOpenCode = {
  id: plugin.id,
  async server(...args) {
    const { tool, ...hooks } = await loading(() => plugin.server(...args));
    return {
      tool,
      ...Object.fromEntries(
        Object.entries(hooks).map(([name, hook]) => [
          name,
          name === "event" ? timedCall(hook) : timed(record.hooks, hook),
        ]),
      ),
    };
  },
  setup(context) {
    const hook = (name, work) => context.session.hook(name, timed(record.hooks, work));
    return loading(() => plugin.setup({ ...context, session: context.session && { ...context.session, hook } }));
  },
};

export default typeof plugin === "function" ? forPi : forOpenCode;
