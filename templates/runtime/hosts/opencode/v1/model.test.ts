import { expect, test } from "bun:test";
import { SideSessions } from "./model.ts";

function start(stored, messages) {
  const deleted = [];
  const session = {
    list: async () => ({ data: stored }),
    create: async () => ({ data: { id: "own" } }),
    prompt: async () => ({ data: messages.at(-1) }),
    messages: async () => ({ data: messages }),
    abort: async () => ({}),
    delete: async ({ path }) => deleted.push(path.id),
  };
  const providers = async () => ({ data: { providers: [{ id: "local", models: { big: {}, small: {} } }] } });
  const sides = new SideSessions({ sideSessions: new Set() }, { session, config: { providers } });
  const ask = () =>
    sides.generate({ model: { id: "small" }, system: "", prompt: "Q", signal: new AbortController().signal });
  return { sides, ask, deleted };
}

const said = (role, text) => ({ info: { role }, parts: [{ type: "text", text }] });

test("a request deletes its own session, and those that a killed host has left", async () => {
  const stored = [
    { id: "abandoned", parentID: "ses_pcgen", time: { created: 0 } },
    { id: "another host's", parentID: "ses_pcgen", time: { created: Date.now() } },
    { id: "a subagent's", parentID: "ses_1", time: { created: 0 } },
    { id: "the person's", time: { created: 0 } },
  ];
  const { ask, deleted } = start(stored, [said("user", "Q"), said("assistant", "A")]);
  expect(await ask()).toEqual({ text: "A" });
  expect(deleted.toSorted()).toEqual(["abandoned", "own"]);
});

test("the prompt that an exiting host gives back is no answer", async () => {
  await expect(start([], [said("user", "Q")]).ask()).rejects.toThrow("did not run the request");
});

test("the user's small model reads", async () => {
  const { sides } = start([], []);
  sides.hooks().config({ small_model: "local/small" });
  expect(await sides.readerFor({ provider: "local", id: "big" })).toEqual({ provider: "local", id: "small" });
});
