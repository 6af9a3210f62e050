// The full floor in OpenCode or Pi. It keeps the real bundle's tools, and asks in the hook in which the bundle would.

const { default: plugin } = await import(process.env.COST_BUNDLE);
const { ask } = await import(process.env.COST_ASK);

function forPi(pi) {
  plugin({ ...pi, on: (name, work) => name === "session_start" && pi.on(name, work) });
  pi.on("context", async ({ messages }) => {
    const note = { role: "custom", customType: "floor", content: await ask(), display: false, timestamp: 0 };
    return { messages: messages.toSpliced(-1, 0, note) };
  });
}

const forOpenCode = {
  id: plugin.id,
  server: async (...args) => ({
    tool: (await plugin.server(...args)).tool,
    async "experimental.chat.messages.transform"(_, { messages }) {
      const { parts } = messages.at(-1);
      parts.unshift({ ...parts[0], id: "prt_floor", synthetic: true, text: await ask() });
    },
  }),
  async setup(context) {
    const end = await plugin.setup({ ...context, session: context.session && { ...context.session, hook() {} } });
    await context.session?.hook("context", async ({ messages }) => {
      messages.at(-1).content.unshift({ type: "text", text: await ask() });
    });
    return end;
  },
};

export default typeof plugin === "function" ? forPi : forOpenCode;
