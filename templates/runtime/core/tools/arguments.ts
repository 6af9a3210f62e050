// A model's arguments: tidying them, and saying what is wrong with them.

import { isArray, isObject, member, parseJson } from "../base/json.ts";
import type { Call, Json, JsonObject, Plan, Tool } from "../base/plan.ts";
import { type Bindings, buildRequest } from "../server/request.ts";
import { check, type Fault, type Path } from "./check.ts";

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

/** A value, at any depth, that came as text where the schema takes none. It stays text unless it then fits. */
function asTyped(value: Json, schema: Json | undefined): Json {
  const types = [member(schema, "type") ?? []].flat();
  if (types.length === 0 || types.includes("string")) return value;
  const parsed =
    typeof value === "string" ? parseJson(/^(?:true|false)$/i.test(value) ? value.toLowerCase() : value) : value;
  if (isArray(parsed) && types.includes("array")) return parsed.map((item) => asTyped(item, member(schema, "items")));
  if (isObject(parsed) && types.includes("object"))
    return Object.fromEntries(
      Object.entries(parsed).map(([name, part]) => [name, asTyped(part, member(schema, "properties", name))]),
    );
  const fits = types.includes(typeof parsed) || (typeof parsed === "number" && types.includes("integer"));
  return fits ? (parsed ?? value) : value;
}

/** What a model writes into a field that it has nothing for. */
export const isFiller = (text: string) => /^\(?(?:none|null|n\/a|-)\)?\.?$/i.test(text.trim());

/** A list of texts, also one that came as JSON, as one text. Any other value stays. */
export function listAsText(value: Json, separator: string): Json {
  const list = typeof value === "string" && value.trimStart().startsWith("[") ? parseJson(value) : value;
  return isArray(list) && list.every((item) => typeof item === "string") ? list.join(separator) : value;
}

/**
 * Reads the objects that are shown as JSON text. It also undoes three habits of models: null for an argument left out,
 * a value of another type sent as text, and a text sent as a list.
 */
export function tidy(tool: Tool, args: JsonObject): JsonObject {
  const given = Object.entries(args).filter(([name, value]) => value !== null || tool.shown.required?.includes(name));
  const savesEntries = tool.role === "saves" || tool.role === "revises";
  const takesLines = (name: string) => tool.calls[0]?.fields.some(({ arg, lines }) => arg === name && lines);
  const tidied = Object.fromEntries(
    given.map(([name, value]) => {
      if (savesEntries && name === "when") return [name, listAsText(value, ", ")];
      if (savesEntries && name === "paths") return [name, listAsText(value, "\n")];
      // The Server's own form of a revision, as pc_handoff_commit gives it.
      if (tool.role === "continues" && name === "revision" && member(value, "artifact_id") === "handoff")
        return [name, member(value, "revision") ?? value];
      if (tool.savesSeveral && name === "more" && typeof value === "object")
        return [
          name,
          [value]
            .flat()
            .map((line) => (typeof line === "string" ? line : JSON.stringify(line)))
            .join("\n"),
        ];
      if (takesLines(name) && isArray(value) && value.every((line) => typeof line === "string"))
        return [name, value.join("\n")];
      return [name, asTyped(value, member(tool.shown.properties, name))];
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

export function chooseCall(tool: Tool, args: JsonObject): Call | undefined {
  return tool.calls.find(({ when }) => when === undefined || member(args, when) !== undefined);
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

function requestFaults(plan: Plan, call: Call, args: JsonObject, bindings: Bindings): string[] {
  const faults = [
    ...check(call.checked, buildRequest(call, args, bindings), plan.schemas),
    ...transportFaults(call, args),
  ];
  return faults.map(({ path, message }) => `${argumentAt(call, path)} ${message}`);
}

const textFaults = (args: JsonObject) =>
  Object.keys(args).flatMap((name) => (typeof args[name] === "string" ? [] : `${name} must be a text`));

/** One sentence for each thing that is wrong with the arguments. A tool that works on this machine has no call. */
export function argumentFaults(
  plan: Plan,
  tool: Tool,
  call: Call | undefined,
  args: JsonObject,
  bindings: Bindings,
): string[] {
  const known = Object.keys(tool.shown.properties);
  const unknown = Object.keys(args).filter((name) => !known.includes(name));
  const missing = (tool.shown.required ?? []).filter((name) => member(args, name) === undefined);
  const sentences = [
    ...unknown.map((name) => `${name} is not an argument (known: ${known.join(", ") || "none"})`),
    ...missing.map((name) => `${name} is required`),
    ...(call ? requestFaults(plan, call, args, bindings) : textFaults(args)),
  ];
  return [...new Set(sentences)];
}
