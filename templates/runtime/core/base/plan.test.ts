import { expect, test } from "bun:test";
import { plan } from "#plan";
import file from "../../../../out/opencode/plugins/powercontext-plan.json";

test("the plan file beside a plugin holds the plan that the plugin was bundled with", () => {
  const { version, ...stored } = file;
  expect(version).toBe(4);
  expect({ ...stored, build: plan.build }).toEqual(plan);
});
