import { expect, test } from "bun:test";
import { Failure } from "./failure.ts";

test.each([
  [409, "revision_conflict", { isConflict: true, isAboutContent: true }],
  [409, "binding-version", { isConflict: false, isAboutContent: false }],
  [412, "precondition_failed", { isConflict: true, isAboutContent: false }],
  [422, "invalid_request", { isConflict: false, isAboutContent: true }],
  [403, "forbidden", { isConflict: false, isAboutContent: false }],
  [503, "not_ready", { isConflict: false, isAboutContent: false }],
])("HTTP %d with %s is %j", (status, code, expected) => {
  const { isConflict, isAboutContent } = new Failure("refused", { status, code });
  expect({ isConflict, isAboutContent }).toEqual(expected);
});

test("a refusal from before the request left says nothing about its content", () => {
  expect(Object.assign(new Failure("refused", { status: 400 }), { isEarly: true }).isAboutContent).toBe(false);
});
