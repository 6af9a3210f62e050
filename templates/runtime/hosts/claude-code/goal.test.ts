import { expect, test } from "bun:test";
import { readGoal } from "./goal.ts";

const goalIn = (text) => readGoal({ readFile: async () => text }, "/srv/app");

test("a missing or damaged goal file is no goal", async () => {
  const none = { failing: "", steps: "" };
  for (const text of [undefined, "", "null", "{", '{"steps": 3}', '{"step": 0, "results": [{"pass": false}]}']) {
    expect(await goalIn(text)).toEqual(none);
  }
  expect(await readGoal({ readFile: () => Promise.reject(new Error("EISDIR")) }, "/srv/app")).toEqual(none);
});

test("a goal gives its steps and the current step's failing checks, however the file was saved", async () => {
  const checks = [
    { kind: "file", path: "a.txt", text: "ok" },
    { kind: "run", command: "make" },
    { kind: "judge", claim: "It is tidy" },
  ];
  const results = [{ pass: false, output: "absent" }, { pass: true, output: "built" }, { pass: false }];
  const text = JSON.stringify({ step: 1, steps: [{ title: "Plan" }, { title: "Build", checks }], results }, null, 1);
  expect(await goalIn(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual({
    failing: '- file: a.txt must hold "ok"\nabsent\n- judge: It is tidy',
    steps: "1. Plan\n2. Build (current)",
  });
});
