import { afterEach, beforeEach, expect, jest, test } from "bun:test";
import { requestsADay, spend } from "../learning/spending.ts";
import { sitTrial } from "../learning/trial.ts";
import { ModelError } from "../model/error.ts";
import { pass, useFakeTime, useRealTime, World } from "../testing/world.ts";
import { learningUsage } from "./learning-status.ts";

beforeEach(useFakeTime);
afterEach(useRealTime);

const answers = async () => ({ text: "no JSON", inputTokens: 700, outputTokens: 50 });
const refuses = () => Promise.reject(new ModelError("rate_limit", "HTTP 429"));

function machine() {
  const { port } = new World();
  const signal = new AbortController().signal;
  const reader = (generate, provider = "acme") => {
    return { port, host: "pi", model: { provider, id: "small" }, hostModel: { generate }, signal };
  };
  async function finished(work) {
    let isDone = false;
    const ended = work.catch(() => {}).then(() => (isDone = true));
    while (!isDone) await pass(10);
    return ended;
  }
  const request = { subject: "c1", system: "", prompt: "" };
  return {
    send: (generate, provider?) => finished(spend(reader(generate, provider), request, (text) => text)),
    sit: (generate) => finished(sitTrial(reader(generate))),
    usage: () => learningUsage({ port }),
  };
}

test("a request counts for a week, and the cap for a day", async () => {
  const { send, usage } = machine();
  await send(refuses);
  for (let i = 1; i < requestsADay; i++) await send(answers);
  const week = { requests: 30, requests_without_tokens: 1, input_tokens: 29 * 700, output_tokens: 29 * 50 };
  expect(await usage()).toMatchObject({ ...week, capped_until: expect.any(Date) });
  jest.advanceTimersByTime(86_401_000);
  expect(await usage()).toMatchObject({ ...week, capped_until: undefined });
  jest.advanceTimersByTime(6 * 86_400_000);
  expect((await usage()).requests).toBe(0);
});

test("a provider is named from its second failure in a row until it answers", async () => {
  const { send, usage } = machine();
  await send(refuses);
  expect((await usage()).failing_providers).toEqual([]);
  await send(answers, "other");
  await send(refuses);
  expect((await usage()).failing_providers).toEqual([
    { host: "pi", provider: "acme", failures: 2, error: "rate_limit", rests_until: expect.any(Date) },
  ]);
  await send(answers);
  expect((await usage()).failing_providers).toEqual([]);
});

test("a model that has failed its trial is named", async () => {
  const { sit, usage } = machine();
  await sit(answers);
  expect((await usage()).failed_trials).toEqual([
    { host: "pi", provider: "acme", model: "small", fault: "it answered rubbish" },
  ]);
});
