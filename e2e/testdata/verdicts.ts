// bun verdicts.ts PLAN CASES: prints whether the runtime's check admits each { schema, value } of the file CASES.

import { check } from "../../templates/runtime/core/tools/check.ts";

const { plan } = await import(process.argv[2]);
const cases = await Bun.file(process.argv[3]).json();
const verdicts = cases.map(({ schema, value }) =>
  Object.hasOwn(plan.schemas, schema) ? check({ $ref: schema }, value, plan.schemas).length === 0 : null,
);
console.log(JSON.stringify(verdicts));
