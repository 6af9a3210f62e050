// From a model's arguments to a request: where each goes, and what is wrong with them.

import { check, type Fault, type Path } from "./check.ts";
import { isArray, isObject, member, parseJson } from "./json.ts";
import type { Call, Field, Json, JsonObject, Plan, Tool } from "./plan.ts";

export type Bindings = Record<NonNullable<Field["bind"]>, string>;
export type Request = { path: JsonObject; query: JsonObject; header: JsonObject; body: Json };

/** No schema that a model is shown goes deeper. */
const maxShownDepth = 12;

/** Changes each value, or each item of a list, that the tool shows as JSON text. */
function mapJsonText(tool: Tool, args: JsonObject, change: (value: Json) => Json): JsonObject {
  const visit = (value: Json, name: string, depth: number): Json => {
    if (depth > maxShownDepth) return value;
    if (isArray(value)) return value.map((item) => visit(item, name, depth + 1));
    if (tool.jsonText?.includes(name)) return change(value);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, visit(part, key, depth + 1)]));
  };
  return visit(args, "", 0) as JsonObject;
}

/**
 * Reads the objects that are shown as JSON text. It also undoes three habits of models: null for an argument left out,
 * an object or a list sent as JSON text, and lines sent as a list.
 */
export function tidy(tool: Tool, args: JsonObject): JsonObject {
  const given = Object.entries(args).filter(([name, value]) => value !== null || tool.shown.required?.includes(name));
  const takesLines = (name: string) =>
    (tool.savesSeveral && name === "more") || tool.calls[0]?.fields.some(({ arg, lines }) => arg === name && lines);
  const tidied = Object.fromEntries(
    given.map(([name, value]) => {
      if (takesLines(name) && isArray(value) && value.every((line) => typeof line === "string"))
        return [name, value.join("\n")];
      const type = member(tool.shown.properties, name, "type");
      const structured = typeof value === "string" && (type === "object" || type === "array");
      return [name, (structured ? parseJson(value) : undefined) ?? value];
    }),
  );
  return mapJsonText(tool, tidied, (value) => {
    const parsed = typeof value === "string" ? parseJson(value) : undefined;
    return isObject(parsed) ? parsed : value;
  });
}

/** The same arguments in the form that the tool's schema shows. */
export function asShown(tool: Tool, args: JsonObject): JsonObject {
  return mapJsonText(tool, tidy(tool, args), (value) => (isObject(value) ? JSON.stringify(value) : value));
}

/** The lines of a text that are not blank, without the marks of a list. */
export function linesIn(text: string): string[] {
  return text.split("\n").flatMap((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s/, "").trim() || []);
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
