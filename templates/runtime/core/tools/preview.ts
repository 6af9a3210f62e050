import { isArray, isObject } from "../base/json.ts";
import type { Json, JsonObject } from "../base/plan.ts";
import { oneLine } from "../base/text.ts";
import { linesIn } from "../server/request.ts";

/** An inner value goes by the nearest name that says what it is. */
function leaves(value: Json, name: string): { name: string; text: string }[] {
  if (isArray(value)) return value.flatMap((item) => leaves(item, name));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, part]) => leaves(part, name && key === "text" ? name : key));
  return value === null ? [] : [{ name, text: String(value) }];
}

/** All of a call's arguments for the permission prompt, a line for each value. Prose comes before ids and numbers. */
export function previewOf(args: Json): string {
  const isProse = ({ text }: { text: string }) => Number(/\s|[^ -~]/.test(text));
  return leaves(args, "")
    .toSorted((a, b) => isProse(b) - isProse(a))
    .map(({ name, text }) => oneLine(`${name}: ${text}`, Infinity))
    .join("\n");
}

/** Every word of a Handoff. */
export function handoffPreviewOf({ objective, state, next_step, status }: JsonObject): string {
  const facts = linesIn(String(state)).map((line) => `- ${line}`);
  const lines = [
    `Objective: ${objective}`,
    ...facts,
    `Next step: ${next_step}`,
    ...(status ? [`Status: ${status}`] : []),
  ];
  return lines.map((line) => oneLine(line, Infinity)).join("\n");
}

/** A preview in parts that each fit a box of this many rows and columns. */
export function pagesOf(preview: string, height: number, width: number): string[] {
  const rows = preview.split("\n").flatMap((line) => {
    // A character beyond Latin, Greek, Cyrillic and their punctuation may take two columns.
    const most = /[^ -\u052f\u2010-\u2027]/.test(line) ? Math.floor(width / 2) : width;
    return line.match(new RegExp(`.{1,${most}}(?: |$)|.{${most}}`, "gu")) ?? [];
  });
  if (rows.length <= height) return [preview];
  const pageAt = (at: number) => rows.slice(at * height, (at + 1) * height).join("\n");
  return Array.from({ length: Math.ceil(rows.length / height) }, (_, at) => pageAt(at));
}
