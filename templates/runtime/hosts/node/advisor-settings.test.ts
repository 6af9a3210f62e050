import { expect, test } from "bun:test";
import { withVariant } from "../../advisor/models.ts";
import { advisor } from "../../testing/advisor.ts";
import { advisorSettings } from "./advisor-settings.ts";

function read(options, env = {}) {
  const variables = Object.entries(env).map(([name, value]) => [`OCADVISOR_${name}`, value]);
  return advisorSettings(advisor.opencode, options, Object.fromEntries(variables));
}

test.each([
  [{}, {}, "first/wise#max second/vendor/sage#high"],
  [{ model: "", provider: null }, { MODEL: " " }, "first/wise#max second/vendor/sage#high"],
  [{ model: "other" }, {}, "first/other#max"],
  [{ model: "p/vendor/m#low" }, {}, "p/vendor/m#low"],
  [{ model: "p/m#low", provider: "q", variant: "high" }, {}, "q/m#high q/p/m#high"],
  [{ model: "p/m#low", variant: null }, {}, "p/m"],
  [{ model: "p/m#none" }, {}, "p/m"],
  [{ provider: "q" }, { VARIANT: "None" }, "q/wise q/vendor/sage"],
  [{}, { MODEL: " p/m#low\r", VARIANT: "high" }, "p/m#high"],
  [{ model: "p/m#low" }, { MODEL: "x/y", PROVIDER: "q", VARIANT: "high" }, "p/m#low"],
  [{ model: "m" }, { PROVIDER: "q", VARIANT: "high" }, "q/m#high"],
  [{ variant: "high" }, { MODEL: "p/m#low" }, "p/m#high"],
])("options %j over variables %j name %s", (options, env, want) => {
  const { candidates, warnings } = read(options, env);
  expect([candidates.map(withVariant).join(" "), warnings]).toEqual([want, []]);
});

test.each([
  [true, ["high", "xhigh", "max"]],
  ["TRUE", ["high", "xhigh", "max"]],
  ["0", []],
  [[], []],
  [" low, high,low,", ["low", "high"]],
  [["max"], ["max"]],
])("agentEffort %j allows %j", (agentEffort, want) => {
  expect(read({ agentEffort }, { AGENT_EFFORT: "medium" })).toMatchObject({ efforts: want, warnings: [] });
});

test("the agent may choose no effort by default", () => {
  expect(read({}).efforts).toEqual([]);
});

test("an option of zero outranks a variable", () => {
  const settings = read({ maxTranscriptChars: 0 }, { MAX_TRANSCRIPT_CHARS: "9", TIMEOUT_MS: "1500" });
  expect(settings).toMatchObject({ maxTranscriptChars: 0, timeoutMs: 1500 });
});

test.each([
  [{ model: 7 }, 0],
  [{ model: "p/m#" }, 0],
  [{ model: "/m" }, 0],
  [{ provider: "a b" }, 0],
  [{ maxTranscriptChars: "10k" }, 0],
  [{ timeoutMs: 0 }, 2],
  [{ timeoutMs: 2 ** 31 }, 2],
  [{ agentEffort: [3] }, 2],
])("the bad value %j gives one warning and leaves %d models", (options, models) => {
  const { candidates, warnings, timeoutMs, efforts } = read(options);
  expect([candidates.length, warnings.length, timeoutMs, efforts]).toEqual([models, 1, 300_000, []]);
  expect(warnings[0].message).toContain(Object.keys(options)[0]);
});
