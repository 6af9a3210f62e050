// The argument `more` of `pc_remember`, as models write it.

import { isArray, isObject, parseJson } from "../base/json.ts";
import type { Json, JsonObject } from "../base/plan.ts";
import { linesIn } from "../server/request.ts";

const label = String.raw`[*\x60]*(when|triggers|paths?|only in|replaces)[*\x60]*:[*\x60]*`;
const startsWithLabel = new RegExp(String.raw`^[\s|-]*${label}`, "i");
/** A sentence may hold such a word too, so it counts only after a bar, a bracket or a line's end. */
const firstLabel = new RegExp(String.raw`(?:\||\n[|-]? ?|\s[([]|(?<=[.;—])\s(?=when))\s?${label}`, "i");
const laterLabel = new RegExp(String.raw`(?:^|[\s|([])${label}`, "i");

/** The lines of a text, each with those that are indented below it, or that hold its fields. */
function itemsOf(text: string): string[] {
  const lines = text.split("\n").filter((line) => line.trim());
  const margin = lines[0]?.search(/\S/) ?? 0;
  const items: string[] = [];
  for (const line of lines) {
    const goesOn = line.search(/\S/) > margin || (items.length > 0 && startsWithLabel.test(line));
    if (goesOn) items.push(`${items.pop()}\n${line.trim()}`);
    else items.push(...linesIn(line));
  }
  return items;
}

function withFields(item: string): JsonObject {
  const at = item.search(firstLabel);
  if (at < 0) return { text: item };
  const fields: Record<string, string> = {};
  const [opening = "", ...parts] = item.slice(at).split(laterLabel);
  const end = /[([]/.test(item.slice(at, at + opening.length + 2)) ? /[)\]]?[\s|;,.-]*$/ : /[\s|;,-]*$/;
  for (let i = 0; i < parts.length; i += 2) {
    const name = /^[wt]/i.test(parts[i] ?? "") ? "when" : /^r/i.test(parts[i] ?? "") ? "replaces" : "paths";
    fields[name] = [fields[name], parts[i + 1]?.replace(end, "").trim()].filter(Boolean).join(", ");
  }
  return { text: item.slice(0, at).trim(), ...fields };
}

function entryOf(item: Json, kinds: Json | undefined): JsonObject {
  const value = typeof item === "string" && item.startsWith("{") ? (parseJson(item) ?? item) : item;
  if (isObject(value) && typeof value.text === "string") return value;
  const line = typeof item === "string" ? item : JSON.stringify(item);
  const [, word = "", text = ""] = /^[[*`]*(\w+(?:[ -]\w+)?)[*`]*(?:\]:?|:)[*`]*\s+(.+)/s.exec(line) ?? [];
  const kind = word.toLowerCase().replace(/[ _]/, "-");
  return isArray(kinds) && kinds.includes(kind) ? { kind, ...withFields(text) } : withFields(line);
}

/** Each has a `text`, and perhaps one of these kinds, `when`, `paths` and `replaces`. */
export function entriesIn(more: string, kinds: Json | undefined): JsonObject[] {
  const list = parseJson(more);
  return (isArray(list) ? list : itemsOf(more)).map((item) => entryOf(item, kinds));
}
