import { beforeEach, expect, test } from "bun:test";
import { envelope, error, linesOf, World } from "../../testing/world.ts";
import { storedForm } from "../entries/content.ts";

let world: World;
beforeEach(() => {
  world = new World();
});

const save = (text, fields = {}, more = {}) =>
  world.entries.add(storedForm({ kind: "decision", text, ...fields }).text, more);
const cited = ({ id, text }, content = text) => ({ content, citation: { artifact_ref: { artifact_id: id } } });
const recalled = async (prompt, memory?) =>
  linesOf((await (memory ?? (await world.load())).recall(prompt))?.text).map((line) => line.replace(/^.*?\] /, ""));

const pnpm = "Use pnpm, never npm.";
const when = "install, add, upgrade a package, dependency, library";
const long = "the tenant dashboard flickers on resize since we installed the new theme last sprint";

test("triggers find an entry, and the block has its bare text", async () => {
  save(pnpm, { when });
  expect((await (await world.load()).recall("install lodash")).text).toEndWith(
    `[decision] ${pnpm}\n</powercontext-recall>`,
  );
});

test("a long prompt must share more with an entry that has triggers, by either route", async () => {
  world.memories[long] = envelope(cited(save(pnpm, { when })));
  save("We installed nothing by hand.");
  expect(await recalled(long)).toEqual(["We installed nothing by hand."]);
  expect(await recalled(`${long}, so upgrade the library`)).toContain(pnpm);
});

test("when the search fails, the prepared context's entries pass the same gate", async () => {
  const entry = cited(save(pnpm, { when }));
  Object.assign(world.memories, { [long]: envelope(entry), "install lodash": envelope(entry) });
  world.fault = ({ path }) => (path.endsWith("Search") ? error(500, "internal_error") : undefined);
  expect([await recalled(long), await recalled("install lodash")]).toEqual([[], [pnpm]]);
});

test("a match on the kind, a label or a path is no match", async () => {
  const prompt = "why is the agent note only in src dropped When pcgen1 runs";
  world.memories[prompt] = envelope(cited(world.entries.add("Tabs are wide.", { kind: "agent-note" })));
  save("Spaces are narrow.", { when: "indent", paths: ["src/"] });
  expect(await recalled(prompt)).toEqual([]);
});

test("a follow-up is given nothing, and asks nothing of a Server that is known to be well", async () => {
  const entry = world.entries.add("Always show the diff and keep it simple.");
  world.memories["show me the diff"] = envelope(cited(entry), { content: "A lesson", kind: "experience" });
  const memory = await world.load();
  expect(await recalled("show me the diff", memory)).toEqual([]);
  world.requests = [];
  expect(await recalled("show me the diff", memory)).toEqual([]);
  expect(world.requests).toEqual([]);
});

test("a follow-up finds the Server back after an outage", async () => {
  const memory = await world.load();
  await recalled("yes", memory);
  world.fault = () => error(500, "internal_error");
  await recalled("install lodash", memory);
  world.fault = () => undefined;
  await recalled("yes", memory);
  expect(world.notices).toEqual([expect.stringContaining("without memory"), expect.stringContaining("back")]);
});

test("an order recalls what a report does not", async () => {
  save("Never deploy on a Friday.");
  expect([await recalled("ok, deploy it"), await recalled("I deployed it")]).toEqual([
    ["Never deploy on a Friday."],
    [],
  ]);
});

test.each(["修复一下 agent 的 header 问题", "why is the user agent header dropped? 用户"])(
  "%s matches no kind",
  async (prompt) => {
    for (const text of ["Tabs are wide.", "支付队列的端口是 7413"]) world.entries.add(text, { kind: "agent-note" });
    expect(await recalled(prompt)).toEqual([]);
  },
);

test("a prompt in Chinese is not held to a count of words", async () => {
  save("支付队列的端口是多少 7413", { when: "billing" });
  expect(await recalled(`支付队列的端口是多少 ${long}`)).toHaveLength(1);
});

test.each([
  ["near 0", 0.1],
  ["near 1", 0.8],
])("by meaning, an entry must stand out, where unrelated cosines lie %s", async (_, usual) => {
  world.entries.hasEmbeddings = true;
  const at = (share) => ({ cosine: usual + share * (1 - usual) });
  world.entries.pad(20, at(0));
  world.memories["what about lodash"] = envelope(cited(save("Slightly nearer", {}, at(0.05))));
  expect(await recalled("what about lodash")).toEqual([]);
  save("Nearer, with triggers", { when }, at(0.2));
  save("Nearer", {}, at(0.2));
  expect(await recalled("what about lodash")).toEqual(["Nearer"]);
  save(pnpm, { when }, at(0.6));
  save("We dropped lodash.", { when }, at(0));
  expect(await recalled("what about lodash")).toEqual([pnpm, "We dropped lodash."]);
});

test("too few entries to compare are matched by their words", async () => {
  world.entries.hasEmbeddings = true;
  save("Unrelated", {}, { cosine: 0.8 });
  save(pnpm, { when }, { cosine: 0.7 });
  expect(await recalled("install lodash")).toEqual([pnpm]);
});

test("a text that was cut before or among its fields brings none of them, and keeps its limits", async () => {
  const entry = save(`Lanterns ${"x ".repeat(400)}`.trim(), { when });
  const cut = `${entry.text.slice(0, entry.text.indexOf("upgrade"))}…`;
  world.entries.all = [];
  world.memories.lanterns = envelope(cited(entry, cut));
  expect(await recalled("lanterns")).toEqual([]);
  world.fault = ({ path }) => (path.endsWith("Search") ? error(500, "internal_error") : undefined);
  expect(await recalled("lanterns")).toEqual([expect.stringMatching(/x x…$/)]);
});
