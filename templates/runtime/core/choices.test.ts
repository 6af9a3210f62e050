import { expect, test } from "bun:test";
import { choicesIn, withChoices } from "./choices.ts";

test.each([
  ["git:bücher.example/a/b", "git:xn--bcher-kva.example/a/b"],
  ["git:git.test/größen/b", "git:git.test/gr%C3%B6%C3%9Fen/b"],
])("a project that the first release switched off as %s is off, until it is enabled", (stored, id) => {
  const text = withChoices(undefined, stored, { enabled: false });
  expect(choicesIn(text, id)).toEqual({ enabled: false });
  expect(choicesIn(text, `${id}c`)).toEqual({});
  expect(choicesIn(withChoices(text, id, { enabled: true }), id)).toEqual({ enabled: true });
});
