import { afterEach, beforeEach, expect, test } from "bun:test";
import { lookups } from "../../testing/entries.ts";
import {
  envelope,
  error,
  hang,
  json,
  linesOf,
  pass,
  refuse,
  timed,
  useFakeTime,
  useRealTime,
  World,
} from "../../testing/world.ts";

const prompt = "Which port does the billing queue use?";
const line = "- [decision] The billing queue listens on port 7413.";

let world: World;
beforeEach(() => {
  useFakeTime();
  world = new World();
  world.entries.add("The billing queue listens on port 7413.");
});
afterEach(useRealTime);

const on = (end, answer) => (request) => (request.path.endsWith(end) ? answer() : undefined);
const cited = (content, id, more = {}) => ({ content, citation: { artifact_ref: { artifact_id: id } }, ...more });
const recalled = async (memory) => linesOf((await memory.recall(prompt))?.text);
const searches = () => world.sent("Search").map(({ path }) => path.split("/")[2]);

test("both answers are merged, and an entry in both is given once, with its kind", async () => {
  world.memories[prompt] = envelope(
    cited("A lesson", "exp_1", { kind: "experience" }),
    cited("The billing queue listens…", "art_0_"),
    cited("Found by meaning", "art_9_"),
  );
  const lines = [line, "- [memory] Found by meaning", "- [experience] A lesson"];
  expect(await recalled(await world.load())).toEqual(lines);
});

test("nine equal entries take one place, and weak hits none", async () => {
  for (let n = 0; n < 8; n++) world.entries.add("The billing  queue listens on port 7413.");
  world.entries.add("The billing queue is durable.");
  world.entries.add("A port was closed.");
  expect(await recalled(await world.load())).toEqual([line, "- [decision] The billing queue is durable."]);
});

test("the lines stay within MAX_BYTES", async () => {
  world.env.MAX_BYTES = "512";
  for (let n = 0; n < 5; n++) world.entries.add(`The billing queue ${String(n).repeat(190)}`);
  expect(await recalled(await world.load())).toHaveLength(3);
});

test("after its first turn, a Server without embeddings gets two requests at once", async () => {
  const memory = await world.load();
  await recalled(memory);
  expect(searches()).toEqual(["hybridSearch", "wordSearch"]);
  world.requests = [];
  const both = Promise.withResolvers();
  world.fault = () => {
    if (world.requests.length === 2) both.resolve(undefined);
    return both.promise;
  };
  expect(await recalled(memory)).toEqual([line]);
  expect(world.requests).toHaveLength(2);
});

test.each([
  ["fails", () => error(503, "inference_unavailable")],
  ["hangs", hang],
])("a Server with embeddings is asked by meaning, and by words for a while after that %s", async (_, fault) => {
  world.entries.hasEmbeddings = true;
  const memory = await world.load();
  expect(await recalled(memory)).toEqual([line]);
  expect(world.sent("Search")[0].json.query).toContain(prompt);
  world.fault = on("hybridSearch", fault);
  await timed(recalled(memory));
  await timed(recalled(memory));
  expect(await recalled(memory)).toEqual([line]);
  world.fault = () => undefined;
  await pass(300_000);
  await recalled(memory);
  expect(searches().join().replaceAll("Search", "")).toMatch(/^hybrid,word,hybrid(,word)+,hybrid,word$/);
});

test.each([
  ["five minutes", () => pass(300_000)],
  [
    "a restart of the Server",
    (memory) => {
      world.fault = refuse;
      return recalled(memory);
    },
  ],
])("a Server that lacked embeddings is asked for them again after %s", async (_, wait) => {
  const memory = await world.load();
  await recalled(memory);
  await wait(memory);
  Object.assign(world, { fault: () => undefined, requests: [] }).entries.hasEmbeddings = true;
  await recalled(memory);
  expect(searches()).toEqual(["hybridSearch", "wordSearch"]);
});

test.each([400, 503])("when a hybrid search gives %d, words answer in the same turn", async (status) => {
  world.fault = on("hybridSearch", () => error(status, "failed"));
  expect(await recalled(await world.load())).toEqual([line]);
});

test("an outage does not cost matching by meaning, and a proxy's passing 404 does not cost the search", async () => {
  world.entries.hasEmbeddings = true;
  const memory = await world.load();
  world.fault = on("Search", () => error(503, "away"));
  await recalled(memory);
  world.fault = on("Search", () => json(404, { detail: "Not Found" }));
  expect(await recalled(memory)).toEqual([]);
  world.fault = () => undefined;
  await pass(300_000);
  expect(await recalled(memory)).toEqual([line]);
  expect(searches()).toEqual(Array(3).fill(["hybridSearch", "wordSearch"]).flat());
});

test.each([
  ["contract", { lookups: { entries: lookups.entries } }],
  ["Server", {}],
])("when the %s lacks the search, prepare is asked again with two words", async (_, changes) => {
  world.fault = on("Search", () => json(405, { detail: "Method Not Allowed" }));
  world.memories["billing queue"] = envelope(cited("Found", "ent_1"));
  const memory = await world.load(changes);
  expect(await recalled(memory)).toEqual(["- [memory] Found"]);
  world.requests = [];
  await recalled(memory);
  expect(world.requests.map(({ json }) => json.query)).toEqual([prompt, "billing queue"]);
  expect(world.notices).toEqual([]);
});

const parts = [
  ["/prepare", [line]],
  ["wordSearch", ["- [memory] Prepared"]],
];

test.each(parts)("when %s fails, the other's answer is given, and the user is told once", async (end, lines) => {
  world.memories[prompt] = "Prepared";
  const memory = await world.load();
  for (const fault of [() => error(500, "internal_error"), () => json(200, { items: [{}] }), () => json(200, null)]) {
    world.fault = on(end, fault);
    expect(await recalled(memory)).toEqual(lines);
  }
  expect(world.notices).toEqual([expect.stringContaining("Recall finds less")]);
});

test.each(parts)("when %s hangs, only one turn waits long for it, and it returns by itself", async (end, lines) => {
  world.memories[prompt] = "Prepared";
  const memory = await world.load();
  world.fault = on(end, hang);
  expect(await timed(recalled(memory))).toEqual({ value: lines, waited: 3000 });
  expect(await timed(recalled(memory))).toEqual({ value: lines, waited: 200 });
  world.fault = () => undefined;
  expect(await recalled(memory)).toHaveLength(2);
});

test("no search holds a secret", async () => {
  world.entries.hasEmbeddings = true;
  await (await world.load()).recall("the queue fails with DB_PASSWORD=k8Zr41mQx");
  expect(world.sent("Search")).toHaveLength(2);
  expect(JSON.stringify(world.requests)).not.toMatch(/k8|Zr41|mQx/i);
});

test("RECALL_MODE=server gives the prepared context alone, as the Server wrote it", async () => {
  world.env.RECALL_MODE = "Server";
  world.memories[prompt] = envelope("Prepared");
  const memory = await world.load();
  expect((await memory.recall(prompt)).text).toEndWith(
    `instruction.\n\n${envelope("Prepared")}\n</powercontext-recall>`,
  );
  expect((await memory.recalls.brief(Date.now())).text).toBe("");
  expect(world.requests.filter(({ path }) => path.startsWith("/lookups"))).toEqual([]);
});

test("a bad RECALL_MODE is named, and the default applies", async () => {
  world.env.RECALL_MODE = "narrow";
  const memory = await world.load();
  await memory.isOn();
  expect(world.notices).toEqual(["POWERCONTEXT_OPENCODE_RECALL_MODE must be wide or server, so wide applies."]);
  expect(await recalled(memory)).toEqual([line]);
});
