import { isArray, isObject } from "../base/json.ts";
import type { Json, JsonObject } from "../base/plan.ts";
import { oneLine } from "../base/text.ts";
import { linesIn } from "../server/request.ts";

const maxValues = 12;
const maxLineLength = 600;

/** An inner value goes by the nearest name that says what it is. */
function leaves(value: Json, name: string): { name: string; text: string }[] {
  if (isArray(value)) return value.flatMap((item) => leaves(item, name));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, part]) => leaves(part, name && key === "text" ? name : key));
  return value === null ? [] : [{ name, text: String(value) }];
}

/** A call's arguments for the permission prompt, a line for each value. Prose comes before ids and numbers. */
export function previewOf(args: Json): string {
  const isProse = ({ text }: { text: string }) => Number(/\s|[^ -~]/.test(text));
  const all = leaves(args, "").toSorted((a, b) => isProse(b) - isProse(a));
  const lines = all.slice(0, maxValues).map(({ name, text }) => oneLine(`${name}: ${text}`, maxLineLength));
  if (all.length > maxValues) lines.push(`… and ${all.length - maxValues} more values`);
  return lines.join("\n");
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
