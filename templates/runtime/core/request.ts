// From a model's arguments to a request: where each goes, and what is wrong with them.

import { check, type Fault, type Path } from "./check.ts";
import { isObject, member, parseJson } from "./json.ts";
import type { Call, Field, Json, JsonObject, Plan, Tool } from "./plan.ts";

export type Bindings = Record<NonNullable<Field["bind"]>, string>;
export type Request = { path: JsonObject; query: JsonObject; header: JsonObject; body: Json };

/** Undoes two habits of models: null for an argument left out, and an object or a list sent as JSON text. */
export function tidy(tool: Tool, args: JsonObject): JsonObject {
  const given = Object.entries(args).filter(([name, value]) => value !== null || tool.shown.required?.includes(name));
  return Object.fromEntries(
    given.map(([name, value]) => {
      const type = member(tool.shown.properties, name, "type");
      const structured = typeof value === "string" && (type === "object" || type === "array");
      return [name, (structured ? parseJson(value) : undefined) ?? value];
    }),
  );
}

export function chooseCall(tool: Tool, args: JsonObject): Call | undefined {
  return tool.calls.find(({ when }) => when === undefined || member(args, when) !== undefined);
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
    const value = field.bind ? bindings[field.bind] : given === undefined ? field.value : given;
    if (value !== undefined) request = withValue(request, field.at, value);
  }
  return request as Request;
}

/** The request as `Client.send` takes it. */
export function partsOf(call: Pick<Call, "fields" | "hasBody">, args: JsonObject, bindings: Bindings) {
  const request = buildRequest(call, args, bindings);
  return { ...request, body: call.hasBody ? request.body : undefined };
}

function spell(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step)).join("");
}

/** Names a place in the request as the model knows it. */
function argumentAt(call: Call, path: Path): string {
  const along = call.fields.filter(
    ({ arg, at }) => arg && at.slice(0, path.length).every((step, i) => step === path[i]),
  );
  const holder = along.findLast(({ at }) => at.length <= path.length);
  if (holder?.arg) return spell([holder.arg, ...path.slice(holder.at.length)]);
  return along.map(({ arg }) => arg).join(", ") || spell(path);
}

/** What would change the request's route or headers, though the contract may allow it. */
function transportFaults(call: Call, args: JsonObject): Fault[] {
  return call.fields.flatMap(({ arg, at }) => {
    const value = arg === undefined ? undefined : member(args, arg);
    if (typeof value !== "string") return [];
    if (at[0] === "path" && /^\.{0,2}$|[/\\]/.test(value)) return [{ path: at, message: "must be an id, not a path" }];
    if (at[0] === "header" && /[^ -~]/.test(value)) return [{ path: at, message: "must be one line of ASCII" }];
    return [];
  });
}

/** One sentence for each thing that is wrong with the arguments. */
export function argumentFaults(plan: Plan, tool: Tool, call: Call, args: JsonObject, bindings: Bindings): string[] {
  const known = Object.keys(tool.shown.properties);
  const unknown = Object.keys(args).filter((name) => !known.includes(name));
  const missing = (tool.shown.required ?? []).filter((name) => member(args, name) === undefined);
  const faults = [
    ...check(call.checked, buildRequest(call, args, bindings), plan.schemas),
    ...transportFaults(call, args),
  ];
  const sentences = [
    ...unknown.map((name) => `${name} is not an argument (known: ${known.join(", ") || "none"})`),
    ...missing.map((name) => `${name} is required`),
    ...faults.map(({ path, message }) => `${argumentAt(call, path)} ${message}`),
  ];
  return [...new Set(sentences)];
}
