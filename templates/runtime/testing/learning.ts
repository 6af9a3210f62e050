// A model for the learner's tests, which passes the trial and knows a few lessons.

import { saveLearningChoice } from "../core/settings/learning.ts";
import { comparison } from "../learning/compare.ts";
import { layOut } from "../learning/request.ts";
import { trialConversations } from "../learning/trial.ts";
import type { World } from "./world.ts";

export const lesson = (text, quote, more = {}) => ({
  text,
  quote,
  about: "project",
  kind: "constraint",
  when: "",
  ...more,
});

const ofTrial = lesson("Handlers never call the database.", "never call the database from a handler");
const isTrial = (prompt) => trialConversations.some(({ prompts }) => layOut(prompts) === prompt);

export async function startLearning(world: World) {
  await saveLearningChoice(world.port, true);
  return world.load();
}

export class ScriptedModel {
  requests = [];
  /** Each is given for a conversation that has its quote, or its `on`. */
  lessons;
  /** For every pair. Without one, a comparison is answered with rubbish. */
  verdict;
  /** Answers in the model's place, unless it returns undefined. */
  fault;

  constructor(...lessons) {
    this.lessons = lessons;
  }

  async readerFor(typedTo) {
    return typedTo?.provider === "acme" ? { provider: "acme", id: "small" } : undefined;
  }

  async generate(request) {
    const { system, prompt } = request;
    this.requests.push(request);
    const pairs = this.verdict && prompt.split("\n").map((_, pair) => ({ pair, verdict: this.verdict }));
    const lessons = [ofTrial, ...this.lessons].filter(({ quote, on = quote }) => prompt.includes(on));
    const text = JSON.stringify(system === comparison ? { pairs } : { lessons });
    return (await this.fault?.(request)) ?? { text, inputTokens: 700, outputTokens: 50 };
  }

  /** The requests that held a person's words. */
  readings() {
    return this.requests
      .filter(({ system, prompt }) => system !== comparison && !isTrial(prompt))
      .map(({ prompt }) => prompt);
  }
}
