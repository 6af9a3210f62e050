import { afterAll, expect, test } from "bun:test";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { trialConversations } from "../../../templates/runtime/learning/trial.ts";
import { bench } from "./main.ts";

const root = mkdtempSync(`${tmpdir()}/bench-learn-`);
afterAll(() => rmSync(root, { recursive: true }));

function file(name, value) {
  writeFileSync(`${root}/${name}`, `\ufeff${JSON.stringify(value)}`);
  return `${root}/${name}`;
}

const must = (prompt, text) => ({ prompt, level: "must", text });
const filler = Array.from({ length: 4 }, (_, at) => `Part ${at}. ${"please look at the next screen ".repeat(40)}`);
const labelled = [
  { id: "a", project: "shop", prompts: ["fix the cart", "prices are whole cents"], lessons: [must(1, "LABEL cents")] },
  { id: "b", project: "shop", prompts: ["no floats for money, I told you"], lessons: [must(0, "LABEL cents")] },
  { id: "c", project: "bank", prompts: ["keep amounts as integers"], lessons: [must(0, "LABEL cents")] },
  { id: "d", project: "shop", prompts: [...filler, "we deploy from main only"], lessons: [must(4, "LABEL main")] },
];
const conversations = ["--conversations", file("labelled.json", labelled)];

const rule = trialConversations.flatMap(({ prompts, rule }) => prompts[rule] ?? []);
const answerOf = (quotes) => JSON.stringify({ lessons: quotes.map((quote) => ({ text: "Mind this.", quote })) });

/** Finds two rules, takes a task for a third, and invents a fourth. */
function reader(request) {
  const found = [...rule, "whole cents", "from main only", "fix the cart"].filter((quote) => request.includes(quote));
  return answerOf(request.includes("as integers") ? ["never typed"] : found);
}

const run = async (...args) => (await bench(args, "k-1")).join("\n").replace(/ {2,}/g, " | ");

function expectFigures(report) {
  expect(report).toContain("Trial | passed");
  expect(report).toContain("Requests | 5 for 4 conversations");
  expect(report).toContain("Lessons that pass the checks | 3 of 4 ");
  expect(report).toContain("Must prompts whose lesson is found | 3 of 4 ");
  expect(report).toContain("Must prompts that give one themselves | 2 of 4 ");
  expect(report).toContain("Lessons from a labelled prompt | 2 of 3 ");
}

async function served(answer, ...args) {
  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: answer });
  try {
    return await run("--url", `${server.url}v1/`, "--model", "m", ...args);
  } finally {
    await server.stop();
  }
}

const completion = (content) => Response.json({ choices: [{ message: { content } }] });

test("a folder gets the requests without the labels, and is scored once all have an answer", async () => {
  const folder = `${root}/requests`;
  const args = [...conversations, "--folder", folder];
  expect(await run(...args)).toContain(`without an answer: ${5 + trialConversations.length}.`);
  for (const name of readdirSync(folder)) {
    expect(await run(...args)).toContain("Nothing is scored");
    const request = readFileSync(`${folder}/${name}`, "utf8");
    expect(request).not.toContain("LABEL");
    writeFileSync(`${folder}/${name.replace("request", "answer")}`, reader(request));
  }
  expectFigures(await run(...args));
});

test("an address gives the same figures", async () => {
  const seen = new Set();
  const answer = async (request) => {
    const { model, messages } = await request.json();
    seen.add([new URL(request.url).pathname, request.headers.get("authorization"), model].join());
    return completion(reader(messages[1].content));
  };
  expectFigures(await served(answer, ...conversations));
  expect([...seen]).toEqual(["/v1/chat/completions,Bearer k-1,m"]);
});

test("a reader that never finds anything fails the trial", async () => {
  expect(await served(() => completion(answerOf([])))).toContain("Trial | failed: it missed a plain rule");
});

test("a refusal is no score, and does not show the key", async () => {
  await expect(served(() => new Response("bad key k-1", { status: 401 }))).rejects.toThrow("HTTP 401: bad key [KEY]");
});

test("a replay counts the junk that the checks let through", async () => {
  const answered = file("answered.json", [
    { id: "a", prompts: labelled[0].prompts, answer: answerOf(["fix the cart", "whole cents", "never typed"]) },
    { id: "b", prompts: ["other words under a known id"], answer: answerOf(["other words"]) },
  ]);
  const report = await run(...conversations, "--replay", answered);
  expect(report).toContain("Lessons that pass the checks | 3 of 4 ");
  expect(report).toContain("Junk among those that pass | 1 of 2 ");
  expect(report).toContain("Not judged, for want of labels | 1");
});

test("a label of a prompt that is not there is refused", async () => {
  const path = file("bad.json", [labelled[0], { ...labelled[1], lessons: [must(1, "x")] }]);
  await expect(run("--conversations", path, "--folder", root)).rejects.toThrow(`${path}: conversation 2: each lesson`);
});
