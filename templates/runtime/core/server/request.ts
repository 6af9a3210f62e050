// Filling a request of the plan with its values.

import { isObject, member } from "../base/json.ts";
import type { Call, Field, Json, JsonObject } from "../base/plan.ts";

export type Bindings = Record<NonNullable<Field["bind"]>, string>;
export type Request = { path: JsonObject; query: JsonObject; header: JsonObject; body: Json };

/** The lines of a text that are not blank, without the marks of a list. */
export function linesIn(text: string): string[] {
  return text.split("\n").flatMap((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s/, "").trim() || []);
}

function withValue(target: Json | undefined, [name, ...rest]: readonly string[], value: Json): Json {
  if (name === undefined) return value;
  // The model's value stays as it is when it is no object, so that the check can say so.
  if (target !== undefined && !isObject(target)) return target;
  return { ...target, [name]: withValue(member(target, name), rest, value) };
}

export function buildRequest(call: Pick<Call, "fields">, args: JsonObject, bindings: Bindings): Request {
  let request: Json = { path: {}, query: {}, header: {}, body: {} };
  // The model's values go in first, so that none can replace a bound or pinned one.
  for (const field of call.fields.toSorted((a, b) => Number(a.arg === undefined) - Number(b.arg === undefined))) {
    const given = field.arg === undefined ? undefined : member(args, field.arg);
    const listed =
      field.lines && typeof given === "string" ? linesIn(given).map((text) => ({ text, ...field.lines })) : given;
    const value = field.bind ? bindings[field.bind] : listed === undefined ? field.value : listed;
    if (value !== undefined) request = withValue(request, field.at, value);
  }
  return request as Request;
}

/** The request as `Client.send` takes it. */
export function partsOf(call: Pick<Call, "fields" | "hasBody">, args: JsonObject, bindings: Bindings) {
  const request = buildRequest(call, args, bindings);
  return { ...request, body: call.hasBody ? request.body : undefined };
}
