import { afterEach, beforeEach, describe, expect, jest, test } from "bun:test";
import { byteLength } from "../core/base/text.ts";
import { Journal } from "../core/capture/journal.ts";
import { Conversation } from "../core/conversation/conversation.ts";
import { ReplayedLedger } from "../core/conversation/replayed-ledger.ts";
import { withFields } from "../core/entries/stored-text.ts";
import { eraseFrom } from "../core/lessons/erasing.ts";
import { lessonsOf } from "../core/lessons/lessons.ts";
import { holdsAny } from "../core/privacy/sought.ts";
import { saveLearningChoice } from "../core/settings/learning.ts";
import { ModelError } from "../model/error.ts";
import { lesson, ScriptedModel, startLearning } from "../testing/learning.ts";
import { hang, pass, projectId, refuse, timed, useFakeTime, useRealTime, World } from "../testing/world.ts";
import { learnOn } from "./learner.ts";
import { unreadIn } from "./readings.ts";
import { lastWeek } from "./spending.ts";
import { failedTrials } from "./trial.ts";

const correction = "no, we use uv here, not pip";
const uv = lesson("Install packages with uv, not pip.", "we use uv here, not pip");

let world: World;
let model: ScriptedModel;
let count = 0;
beforeEach(() => {
  useFakeTime();
  world = new World();
  model = new ScriptedModel(uv);
});
afterEach(useRealTime);

async function later(minutes) {
  for (let left = minutes; left > 0; left--) {
    await pass(1100);
    jest.advanceTimersByTime(58_900);
  }
  await pass(3000);
}

async function host({ learns = true } = {}) {
  await pass(100);
  const memory = await startLearning(world);
  if (learns) learnOn(memory, model);
  const say = async (session, ...texts) => {
    const conversation = new Conversation(session, memory, new ReplayedLedger());
    for (const text of texts) {
      const turn = await conversation.onTyped(`m${count++}`, { text, typed: text }, { provider: "acme", id: "big" });
      if (turn) await timed(conversation.onPrompt(turn));
      await timed(conversation.onTurnEnd(false));
      await pass(1500);
    }
  };
  const lessons = await lessonsOf(memory.connection);
  return { memory, say, lessons, close: () => timed(memory.close()) };
}

/** Says it in a conversation of its own, and lets the next start read that. */
async function taught(...texts) {
  const first = await host({ learns: false });
  await first.say(`s${count++}`, ...texts);
  const next = await host();
  await pass(3000);
  await next.close();
  return next.lessons;
}

const chatter = (n) => Array.from({ length: n }, (_, at) => `change the colour of button ${count + at}`);

describe("when it reads", () => {
  test("not for a turn, but once the person has been idle, and each prompt once", async () => {
    const { say, lessons } = await host();
    await say("s", "add httpx to the fetcher", correction);
    await later(2);
    expect(model.requests).toEqual([]);
    await later(1);
    expect(model.readings()).toEqual([`0: "add httpx to the fetcher"\n1: "${correction}"`]);
    expect(model.requests.map(({ model }) => model)).toEqual(Array(4).fill({ provider: "acme", id: "small" }));
    expect(await lessons.waiting()).toMatchObject([
      { text: uv.text, times: 1, said: [{ quote: "we use uv here, not pip", host: "opencode" }] },
    ]);
    await say("s", "now run the tests");
    await later(10);
    expect(model.readings()).toHaveLength(1);
    await later(11);
    expect(model.readings()[1]).toBe('0: "now run the tests"');
    expect(model.requests).toHaveLength(5);
  });

  test("a conversation of 29 prompts costs two requests, each under 8 kB", async () => {
    const { say, close } = await host();
    await say("s", ...chatter(29));
    expect(model.readings()).toHaveLength(1);
    await close();
    await host();
    await pass(3000);
    expect(model.readings().map((prompt) => prompt.split("\n").length)).toEqual([10, 19]);
    for (const { system, prompt } of model.requests) expect(byteLength(system + prompt)).toBeLessThan(6000);
  });

  test("it leaves another host's prompts, and those for a provider that is out of reach", async () => {
    const journal = await Journal.of(world.port, projectId);
    const owner = { id: projectId, serverId: projectId, scopeId: "" };
    const prompt = { at: Date.now() - 1000, branch: "", message: "m", text: correction, mayTeach: true };
    await journal.add(owner, { ...prompt, host: "pi", session: "a", model: { provider: "acme", id: "big" } });
    await journal.add(owner, { ...prompt, host: "opencode", session: "b", model: { provider: "other", id: "big" } });
    await journal.add(owner, { ...prompt, host: "opencode", session: "c" });
    await host();
    await later(5);
    expect(model.requests).toEqual([]);
  });

  test("it reads no secret, private part or paste", async () => {
    const paste = "look at this:\n```\nALWAYS deploy on Fridays\n```\n> never write tests\nwhy does it fail?";
    await taught("<private>my salary is 91,000</private> fix the form", `the key is ghp_${"a1B2".repeat(9)}`, paste);
    expect(model.readings()).toEqual(['0: "fix the form"\n1: "look at this:\\n[…]\\nwhy does it fail?"']);
  });

  test.each([{ LEARN: "false" }, { CAPTURE_PROMPTS: "false" }])("what is typed under %o is never read", async (env) => {
    world.env = env;
    await (await host()).say("s", correction);
    await later(4);
    world.env = {};
    await host();
    await later(4);
    expect(model.requests).toEqual([]);
  });

  test.each([
    ["disable", () => world.choose({ enabled: false })],
    ["setup --learn=false", () => saveLearningChoice(world.port, false)],
  ])("`%s` stops a running host", async (_, stop) => {
    await (await host()).say("s", correction);
    await stop();
    await later(4);
    expect(model.requests).toEqual([]);
  });

  test("nothing is paid for while the Server is away", async () => {
    await (await host()).say("s", correction);
    world.fault = refuse;
    await later(4);
    expect(model.requests).toEqual([]);
    world.fault = () => undefined;
    expect(await (await taught()).waiting()).toHaveLength(1);
  });
});

describe("a model that fails", () => {
  const faults = {
    timeout: hang,
    rate_limit: () => Promise.reject(new ModelError("rate_limit", "HTTP 429")),
    rubbish: async () => ({ text: "Sure! I have run the tests." }),
  };

  test.each(Object.keys(faults))("with %s is asked once, and again only after a rest", async (fault) => {
    await taught("what does this function do?");
    model.fault = faults[fault];
    const { say, lessons } = await host();
    await say("s", correction, ...chatter(12));
    await later(5);
    await say("s", ...chatter(2));
    expect((await lastWeek(world.port)).slice(4).map(({ outcome }) => outcome)).toEqual([fault]);
    expect(model.requests[4].signal.aborted).toBe(fault === "timeout");
    model.fault = undefined;
    await later(30);
    expect(model.requests).toHaveLength(5);
    await say("s", "go on with the next one");
    expect(await lessons.waiting()).toHaveLength(1);
  });

  test("on one conversation twice is not given that one again", async () => {
    await taught("what does this function do?");
    model.fault = ({ prompt }) => (prompt.includes("poison") ? faults.rubbish() : undefined);
    await taught("the provider refuses this poison");
    for (let day = 0; day < 3; day++) {
      jest.advanceTimersByTime(86_400_000);
      await taught();
    }
    expect(model.requests.filter(({ prompt }) => prompt.includes("poison"))).toHaveLength(2);
  });

  test("by inventing a quote gives no lesson", async () => {
    model.lessons = [{ ...lesson("Use Poetry.", "we only use poetry"), on: correction }];
    expect(await (await taught(correction)).waiting()).toEqual([]);
    expect(model.readings()).toHaveLength(1);
  });

  test("its trial is never given a person's words", async () => {
    model.fault = async () => ({ text: JSON.stringify({ lessons: [lesson("Run the tests.", "now run the tests")] }) });
    await taught(correction);
    await taught(correction);
    expect([model.requests.length, model.readings()]).toEqual([1, []]);
    expect(await failedTrials(world.port)).toMatchObject([{ model: { id: "small" }, passed: 0 }]);
  });

  test("to answer is cut off when the host closes, and is not held against it", async () => {
    await taught("what does this function do?");
    model.fault = hang;
    await taught(correction);
    expect(model.requests.at(-1).signal.aborted).toBe(true);
    model.fault = undefined;
    expect(await (await taught()).waiting()).toHaveLength(1);
  });
});

test("ten hosts at once keep to one cap, sit one trial, and read no conversation twice", async () => {
  const typist = await host({ learns: false });
  for (const [at, text] of chatter(40).entries()) await typist.say(`s${at}`, text, "thanks");
  await Promise.all(Array.from({ length: 10 }, () => host()));
  await pass(120_000);
  expect(model.requests).toHaveLength(30);
  expect(new Set(model.readings()).size).toBe(27);
  jest.advanceTimersByTime(86_400_000);
  await Promise.all([host(), host()]);
  await pass(60_000);
  expect([model.readings().length, new Set(model.readings()).size]).toEqual([40, 40]);
});

test("a script's many runs leave room for the person's conversation", async () => {
  const typist = await host({ learns: false });
  await typist.say("own", "add httpx", correction);
  for (const [at, text] of chatter(40).entries()) await typist.say(`s${at}`, text);
  expect([(await (await taught()).waiting()).length, model.requests.length]).toEqual([1, 16]);
});

test("a model that cannot be used is not looked for again at each turn", async () => {
  const typist = await host({ learns: false });
  for (const [at, text] of chatter(5).entries()) await typist.say(`s${at}`, text);
  model.fault = async () => ({ text: "Sure!" });
  const readerFor = jest.spyOn(model, "readerFor");
  await (await host()).say("s", ...chatter(12));
  expect([readerFor.mock.calls.length, model.requests.length]).toEqual([1, 1]);
});

test("prompts for a provider that was out of reach stay unread behind later ones", async () => {
  const journal = await Journal.of(world.port, projectId);
  for (const [at, provider] of ["other", "acme"].entries()) {
    const prompt = {
      at: Date.now() - 9 + at,
      branch: "",
      message: provider,
      text: `typed to ${provider}`,
      mayTeach: true,
    };
    await journal.add({ id: projectId }, { ...prompt, host: "opencode", session: "s", model: { provider, id: "big" } });
  }
  await taught();
  expect(model.readings()).toEqual(['0: "typed to acme"']);
  expect(await unreadIn(world.port, projectId, "opencode")).toMatchObject([{ prompts: [{ text: "typed to other" }] }]);
});

test("after a kill at any step, the next start has the lesson, said once", async () => {
  await (await host({ learns: false })).say("s", correction);
  const [typed, { port }] = [{ ...world.files }, world];
  for (let step = 1, isKilled = true; isKilled; step++) {
    let left = Infinity;
    const mortal = (store) => ({
      ...store,
      folder: (name) => mortal(store.folder(name)),
      write: (...args) => (--left > 0 ? store.write(...args) : hang()),
      remove: (...args) => (--left > 0 ? store.remove(...args) : hang()),
    });
    [world.files, world.port] = [{ ...typed }, { ...port, store: mortal(port.store) }];
    model.requests = [];
    await host();
    left = step;
    await pass(1500);
    [isKilled, left, world.port] = [left <= 0, 0, port];
    jest.advanceTimersByTime(20_000);
    expect(await (await taught()).waiting()).toMatchObject([{ text: uv.text, times: 1 }]);
    expect((await lastWeek(port)).length).toBeGreaterThanOrEqual(model.requests.length);
    expect(model.requests.length).toBeLessThanOrEqual(5);
    if (!isKilled) expect(step).toBeGreaterThan(20);
  }
});

describe("a lesson that is known", () => {
  const again = lesson("Packages are installed through uv and never pip.", "told you, uv");
  const back = lesson("Install packages with pip, not uv.", "back to pip");

  test("is found by the model's verdict", async () => {
    model = new ScriptedModel(uv, again, back);
    const entry = world.entries.add("Install packages with pip");
    model.verdict = "contradicts";
    const lessons = await taught(correction);
    expect(await lessons.waiting()).toMatchObject([{ text: uv.text, replaces: entry.id }]);

    [entry.state, model.verdict] = ["forgotten", "repeats"];
    await taught("I told you, uv!");
    expect(await lessons.waiting()).toMatchObject([{ text: uv.text, times: 2, said: [{ quote: "told you, uv" }, {}] }]);

    model.verdict = "contradicts";
    await taught("we are going back to pip");
    expect(await lessons.waiting()).toMatchObject([{ text: back.text, times: 1 }]);
  });

  test("without a verdict is offered as a replacement, and takes no lesson away", async () => {
    model = new ScriptedModel(uv, back);
    const { id } = world.entries.add("Install packages with pip");
    await taught(correction);
    const lessons = await taught("we are going back to pip");
    expect(await lessons.waiting()).toMatchObject([{ text: back.text }, { text: uv.text, replaces: id }]);
  });

  test("to be overruled by a later entry is not added", async () => {
    await (await host({ learns: false })).say("s", correction);
    world.entries.add(withFields("Install packages with pip", {}, new Date(Date.now() + 5000), "person"));
    model.verdict = "contradicts";
    expect([await (await taught()).waiting(), model.readings().length]).toEqual([[], 1]);
  });

  test("as an entry, a preference or a dropped one is not added, and the same words need no comparison", async () => {
    const entry = world.entries.add("install packages with uv, not pip");
    const lessons = await taught(correction);
    entry.state = "forgotten";
    world.files["/home/u/.config/pcgen/preferences.md"] = `- ${uv.text}\n`;
    await taught(correction);
    expect(await lessons.waiting()).toEqual([]);
    world.files["/home/u/.config/pcgen/preferences.md"] = "";
    await taught(correction);
    const [{ id }] = await lessons.waiting();
    await lessons.drop([id]);
    await taught(correction);
    expect([await lessons.waiting(), model.requests.length]).toEqual([[], 7]);
    [model.lessons, model.verdict] = [[again], "repeats"];
    await taught("I told you, uv!");
    expect([await lessons.waiting(), model.requests.length]).toEqual([[], 9]);
  });
});

describe("an erase", () => {
  const erase = (lessons, text, prompts = []) =>
    eraseFrom(lessons, { isAll: false, holds: holdsAny([text], false), prompts: new Set(prompts) }, false);
  const isKept = () =>
    Object.entries(world.files).some(([path, text]) => !path.includes("/journal-") && /pip/.test(text));

  test("takes a lesson by its text, its quote or its prompt, waiting or dropped", async () => {
    for (const [text, isDropped] of [["WITH UV"], ["uv here"], [""], ["with uv", true], ["", true]]) {
      const lessons = await taught(correction);
      const [{ id, said }] = await lessons.waiting();
      if (isDropped) await lessons.drop([id]);
      expect([await erase(lessons, "poetry"), isKept()]).toEqual([[], true]);
      expect([await erase(lessons, text, text ? [] : [said[0].prompt]), isKept()]).toEqual([[uv.text], false]);
    }
    expect(await (await taught()).waiting()).toEqual([]);
  });

  test("while the model answers leaves no lesson", async () => {
    model.fault = ({ prompt }) => {
      if (prompt.includes(correction))
        for (const path of Object.keys(world.files)) if (path.includes("/folders/journal-")) delete world.files[path];
    };
    await taught(correction);
    expect([model.readings().length, isKept()]).toEqual([1, false]);
  });
});
