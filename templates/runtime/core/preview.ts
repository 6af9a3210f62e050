import { isArray, isObject } from "./json.ts";
import type { Json } from "./plan.ts";
import { oneLine } from "./text.ts";

const maxLines = 12;
const maxLineLength = 600;

function leaves(value: Json, name: string): { name: string; text: string }[] {
  if (isArray(value)) return value.flatMap((item, index) => leaves(item, `${name}[${index}]`));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, part]) => leaves(part, name ? `${name}.${key}` : key));
  return value === null ? [] : [{ name, text: String(value) }];
}

/** A call's arguments for the permission prompt, a line for each value. Prose comes before ids and numbers. */
export function previewOf(args: Json): string {
  const isProse = ({ text }: { text: string }) => Number(/\s|[^ -~]/.test(text));
  const all = leaves(args, "").toSorted((a, b) => isProse(b) - isProse(a));
  const lines = all.slice(0, maxLines).map(({ name, text }) => oneLine(`${name}: ${text}`, maxLineLength));
  if (all.length > maxLines) lines.push(`… and ${all.length - maxLines} more values`);
  return lines.join("\n");
}
