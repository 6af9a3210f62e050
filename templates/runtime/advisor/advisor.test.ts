import { afterEach, beforeEach, expect, test } from "bun:test";
import { verbatimFrame } from "../core/recall/prepared.ts";
import { advisor as policy } from "../testing/advisor.ts";
import { hang, linesOf, pass, timed, useFakeTime, useRealTime, World } from "../testing/world.ts";
import { Advisor } from "./advisor.ts";
import { readConversation } from "./conversation.ts";
import { fullPrompt } from "./full-prompt.ts";
import { questionWithChoices } from "./input.ts";
import { ModelChooser } from "./models.ts";

const prompt = { from: "user", id: "m1", text: "Fix it." };
const used = (name, more = {}) => ({
  from: "tool",
  name,
  model: "p/small",
  status: "completed",
  output: "Fine.",
  ...more,
});
const wise = { provider: "first", id: "wise", variants: ["high", "max"], limit: {} };
const candidates = [
  { provider: "first", id: "wise", variant: "max" },
  { provider: "second", id: "vendor/sage", variant: "high" },
];

let world: World;
const host = {};

beforeEach(() => {
  useFakeTime();
  world = new World();
  const sessions = { s: { model: "p/small", entries: [prompt] } };
  Object.assign(host, {
    models: [wise],
    sessions,
    sent: [],
    calls: [],
    substantial: [],
    answer: async () => ({ text: "Advice." }),
  });
});
afterEach(useRealTime);

async function load(changes = {}) {
  const rules = { ...policy.opencode, efforts: [], ...changes };
  const memory = await world.load();
  const session = async (id) => (host.sessions[id] ? { id, ...host.sessions[id] } : Promise.reject(new Error("gone")));
  host.inputs = questionWithChoices(rules.questionHelp, rules.efforts);
  host.chooser = new ModelChooser(candidates, async () => host.models);
  return new Advisor(rules, {
    host: "opencode",
    inputs: host.inputs,
    project: async () => ({ root: "/srv/app", memory }),
    model: () => host.chooser.choose(),
    session,
    conversation: (call) => readConversation(call.session, session),
    prompt: (material) => fullPrompt(material, rules),
    hostModel: () => ({ generate: (request) => host.sent.push(request) && host.answer(request) }),
    record: (line, id, kind) => (kind === "call" ? host.calls.push(JSON.parse(line)) : host.substantial.push(id)),
  });
}

function ask(advisor, args = { question: "Why a queue?" }, more = {}) {
  const call = { args, session: "s", forRecord: {}, signal: new AbortController().signal, ask: async () => {} };
  return advisor.run({ ...call, ...more }).catch(String);
}

test("the first connected model is used, and one that is connected later is noticed", async () => {
  host.models = [];
  const advisor = await load();
  expect(await host.chooser.offers("p/small")).toBe(false);
  expect((await host.chooser.status()).fault.message).toContain("the provider first is not connected");
  host.models = [{ ...wise, provider: "second", id: "vendor/sage" }];
  await pass(6000);
  await host.chooser.offers("p/small");
  await pass();
  expect([await host.chooser.offers("first/wise"), await host.chooser.offers("second/vendor/sage")]).toEqual([
    true,
    false,
  ]);
  expect(await ask(advisor)).toBe("Advice.\n\n(Advice from second/vendor/sage#high; tokens not reported.)");
});

test.each([
  ["invalid_input", () => [null]],
  ["invalid_input", () => [{ question: "x".repeat(32_001) }]],
  ["invalid_input", () => [{ question: "Why?", mode: "chat" }]],
  ["invalid_effort", () => [{ question: "Why?", effort: "low" }]],
  ["invalid_effort", () => void Object.assign(host, { models: [{ ...wise, variants: [] }] })],
  ["provider_unavailable", () => void Object.assign(host, { models: [] })],
  ["model_unavailable", () => void Object.assign(host, { models: [{ ...wise, id: "other" }] })],
  ["context_overflow", () => void Object.assign(host, { models: [{ ...wise, limit: { context: 400 } }] })],
  ["no_session", () => [undefined, { session: "gone" }]],
  ["no_transcript", () => void Object.assign(host.sessions.s, { entries: [] })],
  ["aborted", () => [undefined, { signal: AbortSignal.abort() }]],
])("%s is found before anything is sent (%#)", async (type, arrange) => {
  const advisor = await load({ efforts: ["high", "xhigh", "max"] });
  expect(await ask(advisor, ...(arrange() ?? []))).toStartWith(`Error: The advisor failed (${type}): `);
  await pass();
  expect([host.sent, host.calls.map(({ errorType }) => errorType)]).toEqual([[], [type]]);
});

test("the advisor's own model gets a notice", async () => {
  host.sessions.s.model = "first/wise";
  expect(await ask(await load())).toContain("you are the advisor model");
  expect([host.sent, host.calls[0].outcome]).toEqual([[], "skipped_model"]);
});

test("effort is neither shown nor obeyed unless the agent may choose one", async () => {
  const advisor = await load();
  await ask(advisor, { question: "Why?", effort: "high", mode: null });
  expect([Object.keys(host.inputs.schema.properties), host.sent[0].model.variant]).toEqual([
    ["question", "mode", "trigger"],
    "max",
  ]);
});

test("a refusal of the permission step is passed on as it is, and nothing is sent", async () => {
  expect(await ask(await load(), undefined, { ask: () => Promise.reject(new Error("No.")) })).toBe("Error: No.");
  expect([host.sent, host.calls[0].errorType]).toEqual([[], "aborted"]);
});

test("closing stops a consultation that is under way", async () => {
  host.answer = hang;
  const advisor = await load();
  const asking = ask(advisor);
  await pass(100);
  advisor.close();
  expect([await asking, host.sent[0].signal.aborted]).toEqual([expect.stringContaining("(aborted)"), true]);
});

test("the time limit covers the model call alone", async () => {
  world.fault = hang;
  host.answer = hang;
  const { value, waited } = await timed(ask(await load({ timeoutMs: 1000 })));
  expect([value, host.sent[0].signal.aborted]).toEqual([expect.stringContaining("(timeout)"), true]);
  expect(waited).toBeWithin(4000, 4300);
});

test("advice under either name is counted through the chain, and failures and notices are not", async () => {
  const notCounted = [
    used("advisor", { status: "error" }),
    used("advisor", { output: "The advisor was not asked: no." }),
  ];
  host.sessions.root = { parent: "gone", entries: [prompt, used("ocAdvisor"), ...notCounted] };
  host.sessions.s = { parent: "root", entries: [prompt, used("advisor"), used("advisor", { status: "running" })] };
  await ask(await load());
  expect(host.calls[0]).toMatchObject({ priorConsultations: 2, sessionId: "s", rootSessionId: "root" });
  expect(await ask(await load({ maxCallsPerTurn: 2 }))).toContain("2 calls a turn");
});

test("calls made together cannot pass a cap", async () => {
  const advisor = await load({ maxCallsPerTurn: 1 });
  await Promise.all([ask(advisor), ask(advisor), ask(advisor)]);
  expect(host.sent).toHaveLength(1);
});

test("Memory is asked for what its share allows, and not at all in a project that is off", async () => {
  world.memories["Why a queue?"] = "x".repeat(2700);
  const advisor = await load();
  await ask(advisor);
  const block = host.sent[0].prompt.match(/<powercontext-recall>.*<\/powercontext-recall>/s)[0];
  expect(block).toContain("x".repeat(2700));
  expect(world.sent("/prepare")[0].json.max_bytes + verbatimFrame("").length).toBe(3000);
  world.choose({ enabled: false });
  await ask(advisor);
  expect([world.sent("/prepare").length, host.sent.length]).toEqual([1, 2]);
});

test("the advisor is given the constraints beside the matches, and a count of those that do not fit", async () => {
  world.memories["Why a queue?"] = "The queue is full";
  world.entries.add("Never touch production", { kind: "constraint" });
  const advisor = await load();
  const given = async () => {
    await ask(advisor);
    return host.sent.at(-1).prompt.match(/<powercontext-recall>.*<\/powercontext-recall>/s)[0];
  };
  expect(linesOf(await given())).toEqual(["- [constraint] Never touch production", "- [memory] The queue is full"]);
  world.entries.pad(80, { kind: "constraint" });
  const block = await given();
  expect(block).toContain(`The queue is full\nConstraints and pinned entries left out: ${82 - linesOf(block).length}.`);
  expect(block.length).toBeWithin(2900, 3001);
});

test("a person's session is recorded once, at ten tool calls by other models", async () => {
  const advisor = await load();
  host.sessions.s.entries = [...Array(9).fill(used("read")), used("read", { model: "first/wise" })];
  host.sessions.child = { parent: "s", entries: Array(10).fill(used("read")) };
  for (const id of ["s", "child"]) await advisor.noteWork(id, () => 10);
  expect(host.substantial).toEqual([]);
  host.sessions.s.entries.push(used("read"));
  for (const _ of [1, 2]) await advisor.noteWork("s", () => 11);
  expect(host.substantial).toEqual(["s"]);
});

test("a metrics line starts with ocAdvisor's fields, in its order", async () => {
  await ask(await load());
  expect(Object.keys(host.calls[0]).join(" ")).toStartWith(
    "ts sessionId callerModel callerAgent directory mode trigger questionChars effort outcome errorType latencyMs " +
      "inputTokens outputTokens transcriptChars priorConsultations via ",
  );
});
