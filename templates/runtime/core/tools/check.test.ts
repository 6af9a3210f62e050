import { expect, test } from "bun:test";
import { check } from "./check.ts";

const tagged = (kind, field) => ({ properties: { kind: { enum: [kind] }, [field]: {} }, required: ["kind", field] });
const schemas = {
  Tree: { type: ["object"], properties: { children: { items: { $ref: "Tree" } } } },
  Loop: { allOf: [{ $ref: "Loop" }], type: ["string"] },
};
const evidence = { oneOf: [tagged("source", "id"), tagged("artifact", "ref")], discriminator: "kind" };

// A schema, a value that fits, one that does not, and what is said of it.
test.each([
  [{ type: ["string", "null"] }, null, 1, " must be of type string or null"],
  [{ type: ["integer"] }, 2, 2.5, " must be of type integer"],
  [{ type: ["object"] }, {}, [], " must be of type object"],
  [{ enum: [{ a: 1, b: 2 }, 1] }, { b: 2, a: 1 }, "1", ' must be one of {"a":1,"b":2}, 1'],
  [{ maxLength: 2 }, "😀😀", "abc", " must have at most 2 characters, and has 3"],
  [{ minLength: 1 }, 5, "", " must have at least 1 character"],
  [{ pattern: ".*\\S.*" }, "\n a", " ".repeat(200_000), " must not be blank"],
  [{ pattern: "^\\p{Lu}" }, "É", "é", " must match ^\\p{Lu}"],
  [{ format: "date" }, "2030-12-31", "2030-13-01", " must be a date such as 2030-01-31"],
  [
    { format: "date-time" },
    "2030-01-01T00:00:00.5+01:00",
    "2030-01-01",
    " must be a date-time such as 2030-01-31T09:00:00Z",
  ],
  [{ minimum: 0 }, 0, -1, " must be at least 0"],
  [{ maximum: 0 }, 0, 1, " must be at most 0"],
  [{ exclusiveMinimum: 0 }, 1, 0, " must be above 0"],
  [{ exclusiveMaximum: 0 }, -1, 0, " must be below 0"],
  [{ multipleOf: 0.1 }, 0.3, 0.35, " must be a multiple of 0.1"],
  [{ minItems: 1 }, [0], [], " must have at least 1 item"],
  [
    { uniqueItems: true },
    [1, "1"],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
    " must not repeat an item",
  ],
  [{ maxProperties: 0 }, {}, { a: 1 }, " must have at most 0 fields, and has 1"],
  [{ required: ["constructor"] }, { constructor: null }, {}, "constructor is required"],
  [
    { properties: { a: {} }, additionalProperties: false },
    { a: 1 },
    JSON.parse('{"__proto__":1}'),
    "__proto__ is not a known field (known: a)",
  ],
  [{ additionalProperties: { type: ["number"] } }, { a: 1 }, { a: "" }, "a must be of type number"],
  [
    { $ref: "Tree", required: ["children"] },
    { children: [{}] },
    { children: [{ children: [1] }] },
    "children/0/children/0 must be of type object",
  ],
  [{ $ref: "Loop" }, "", 1, " must be of type string"],
  [{ not: { enum: [1] } }, 2, 1, " has a form that is ruled out"],
  [{ anyOf: [{ type: ["null"] }, { required: ["a"] }] }, null, {}, "a is required"],
  [
    { anyOf: [{ type: ["null"] }, { maxLength: 0 }] },
    "",
    "a",
    " must be of type null, or must have at most 0 characters, and has 1",
  ],
  [
    { oneOf: [{ required: ["id"] }, { required: ["name"] }] },
    { id: 1 },
    { id: 1, name: 1 },
    " fits several of its forms, and must fit exactly one",
  ],
  [evidence, { kind: "source", id: 1 }, { kind: "artifact", id: 1 }, "ref is required"],
  [evidence, { kind: "artifact", ref: 1 }, { kind: "memory" }, 'kind must be "source", or must be "artifact"'],
])("%j", (schema, good, bad, said) => {
  expect(check(schema, good, schemas)).toEqual([]);
  expect(check(schema, bad, schemas).map(({ path, message }) => `${path.join("/")} ${message}`)).toEqual([said]);
});
