import { afterEach, beforeEach, expect, jest, test } from "bun:test";
import { useFakeTime, useRealTime } from "../../testing/world.ts";
import { timeLimit } from "./time.ts";

beforeEach(useFakeTime);
afterEach(useRealTime);

test("a limit expires on time", () => {
  const expire = jest.fn();
  timeLimit(1000, expire);
  jest.advanceTimersByTime(1000);
  expect(expire).toHaveBeenCalledTimes(1);
});

test.each([
  [true, 0],
  [false, 1],
])("after the host was blocked past the limit, a waiting answer (%p) is read first", (answered, calls) => {
  const expire = jest.fn();
  const lift = timeLimit(1000, expire);
  jest.spyOn(Date, "now").mockReturnValue(Date.now() + 5000);
  jest.advanceTimersByTime(1000);
  if (answered) lift();
  jest.advanceTimersByTime(100);
  expect(expire).toHaveBeenCalledTimes(calls);
});
