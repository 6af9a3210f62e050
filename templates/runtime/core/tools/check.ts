import { canonical, isArray, isObject, member } from "../base/json.ts";
import type { Json, JsonObject, JsonType, Plan, Schema } from "../base/plan.ts";
import { codePoints } from "../base/text.ts";

export type Path = readonly (string | number)[];

export interface Fault {
  readonly path: Path;
  /** Completes a sentence that starts with the value's name. It never repeats the value. */
  readonly message: string;
}

type Schemas = Plan["schemas"];

/** Every way in which a value breaks a schema. */
export function check(schema: Schema, value: Json, schemas: Schemas): Fault[] {
  return faults(schema, value, { schemas, path: [], entered: [] });
}

interface Place {
  readonly schemas: Schemas;
  readonly path: Path;
  /** The references followed for this value, so that a schema that includes itself ends. */
  readonly entered: readonly string[];
}

function inside(place: Place, step: string | number): Place {
  return { schemas: place.schemas, path: [...place.path, step], entered: [] };
}

function faults(schema: Schema, value: Json, place: Place): Fault[] {
  const here = (message: string) => ({ path: place.path, message });
  if (schema.type && !schema.type.some((type) => hasType(value, type))) {
    return [here(`must be of type ${schema.type.join(" or ")}`)];
  }
  return [
    ...complaints(schema, value).map(here),
    ...(isArray(value) && schema.items ? itemFaults(schema.items, value, place) : []),
    ...(isObject(value) ? propertyFaults(schema, value, place) : []),
    ...referenceFaults(schema.$ref, value, place),
    ...(schema.allOf ?? []).flatMap((part) => faults(part, value, place)),
    ...(schema.anyOf ? choiceFaults(schema.anyOf, Infinity, schema.discriminator, value, place) : []),
    ...(schema.oneOf ? choiceFaults(schema.oneOf, 1, schema.discriminator, value, place) : []),
    ...(schema.not && faults(schema.not, value, place).length === 0 ? [here("has a form that is ruled out")] : []),
  ];
}

function hasType(value: Json, type: JsonType): boolean {
  if (type === "null") return value === null;
  if (type === "integer") return Number.isInteger(value);
  if (type === "array") return isArray(value);
  if (type === "object") return isObject(value);
  return typeof value === type;
}

function complaints(schema: Schema, value: Json): string[] {
  const found: string[] = [];
  if (schema.enum && !schema.enum.map(canonical).includes(canonical(value))) {
    found.push(`must be ${schema.enum.length > 1 ? "one of " : ""}${schema.enum.map(canonical).join(", ")}`);
  }
  if (typeof value === "string") found.push(...stringComplaints(schema, value));
  if (typeof value === "number") found.push(...numberComplaints(schema, value));
  if (isArray(value)) {
    found.push(...sizeComplaints(value.length, schema.minItems, schema.maxItems, "item"));
    if (schema.uniqueItems && new Set(value.map(canonical)).size < value.length) found.push("must not repeat an item");
  }
  if (isObject(value)) {
    found.push(...sizeComplaints(Object.keys(value).length, schema.minProperties, schema.maxProperties, "field"));
  }
  return found;
}

function sizeComplaints(size: number, min: number | undefined, max: number | undefined, unit: string): string[] {
  const count = (n: number) => `${n} ${unit}${n === 1 ? "" : "s"}`;
  if (min !== undefined && size < min) return [`must have at least ${count(min)}`];
  if (max !== undefined && size > max) return [`must have at most ${count(max)}, and has ${size}`];
  return [];
}

const date = "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])";
const time = "([01]\\d|2[0-3]):[0-5]\\d:([0-5]\\d|60)(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)";
const formats = {
  date: { form: new RegExp(`^${date}$`), example: "2030-01-31" },
  "date-time": { form: new RegExp(`^${date}T${time}$`), example: "2030-01-31T09:00:00Z" },
};

function stringComplaints(schema: Schema, value: string): string[] {
  const size = sizeComplaints(codePoints(value), schema.minLength, schema.maxLength, "character");
  if (size.length > 0) return size;
  const format = schema.format && formats[schema.format];
  if (format && !format.form.test(value)) return [`must be a ${schema.format} such as ${format.example}`];
  if (schema.pattern === undefined) return [];
  // A leading `.*` means nothing in an unanchored pattern, but makes a miss take quadratic time.
  const pattern = schema.pattern.replace(/^\.\*\??/, "");
  if (new RegExp(pattern, "u").test(value)) return [];
  return [/^\\S(\.\*)?$/.test(pattern) ? "must not be blank" : `must match ${schema.pattern}`];
}

function numberComplaints(schema: Schema, value: number): string[] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  return [
    minimum !== undefined && value < minimum && `must be at least ${minimum}`,
    maximum !== undefined && value > maximum && `must be at most ${maximum}`,
    exclusiveMinimum !== undefined && value <= exclusiveMinimum && `must be above ${exclusiveMinimum}`,
    exclusiveMaximum !== undefined && value >= exclusiveMaximum && `must be below ${exclusiveMaximum}`,
    multipleOf !== undefined && !isMultiple(value, multipleOf) && `must be a multiple of ${multipleOf}`,
  ].filter((complaint) => complaint !== false);
}

/** Allows for binary rounding, in which 0.3 / 0.1 is not 3. */
function isMultiple(value: number, of: number): boolean {
  const times = value / of;
  return Math.abs(times - Math.round(times)) <= Math.abs(times) * Number.EPSILON;
}

function itemFaults(schema: Schema, items: readonly Json[], place: Place): Fault[] {
  return items.flatMap((item, index) => faults(schema, item, inside(place, index)));
}

function propertyFaults(schema: Schema, value: JsonObject, place: Place): Fault[] {
  const { properties = {}, required = [], additionalProperties } = schema;
  const missing = required.filter((name) => member(value, name) === undefined);
  return [
    ...missing.map((name) => ({ path: [...place.path, name], message: "is required" })),
    ...Object.entries(value).flatMap(([name, part]) => {
      const rule = Object.hasOwn(properties, name) ? properties[name] : additionalProperties;
      if (rule !== false) return rule ? faults(rule, part, inside(place, name)) : [];
      const known = Object.keys(properties).join(", ") || "none";
      return [{ path: [...place.path, name], message: `is not a known field (known: ${known})` }];
    }),
  ];
}

function referenceFaults(name: string | undefined, value: Json, place: Place): Fault[] {
  if (name === undefined || place.entered.includes(name)) return [];
  const schema = Object.hasOwn(place.schemas, name) ? place.schemas[name] : undefined;
  if (!schema) return [{ path: place.path, message: `cannot be checked: the plan has no schema ${name}` }];
  return faults(schema, value, { ...place, entered: [...place.entered, name] });
}

/** When no choice fits, the faults are those of the one that was most likely meant. */
function choiceFaults(choices: readonly Schema[], most: number, tag: string | undefined, value: Json, place: Place) {
  const results = choices.map((choice) => faults(choice, value, place));
  const fitting = results.filter((result) => result.length === 0).length;
  if (fitting > most) return [{ path: place.path, message: "fits several of its forms, and must fit exactly one" }];
  if (fitting > 0) return [];
  const depth = place.path.length;
  const rulesOut = ({ path }: Fault) => path.length === depth || (path.length === depth + 1 && path[depth] === tag);
  const distance = (result: Fault[]) => result.length + (result.some(rulesOut) ? 1e6 : 0);
  const [nearest] = results.toSorted((a, b) => distance(a) - distance(b));
  if (nearest && !nearest.some(rulesOut)) return nearest;
  const reasons = results.flatMap((result) => result.find(rulesOut) ?? []);
  const path = reasons.find((reason) => reason.path.length > depth)?.path ?? place.path;
  const messages = new Set(
    reasons.filter((reason) => reason.path.length === path.length).map(({ message }) => message),
  );
  return [{ path, message: [...messages].join(", or ") || "fits none of its forms" }];
}
