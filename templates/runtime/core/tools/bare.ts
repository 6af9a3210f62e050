// A reply as the model is given it: each entry's bare text, with its triggers and paths beside it.

import { isArray, isObject, parseJson } from "../base/json.ts";
import type { Json } from "../base/plan.ts";
import { byteLength } from "../base/text.ts";
import { type Fields, mayHoldFields, splitFields, withoutCutFields } from "../entries/stored-text.ts";

export const fieldsOf = ({ when, paths }: Fields) => ({ ...(when && { when }), ...(paths && { paths }) });

/** The start of an entry's fields within JSON. A text that the Server has cut has lost its stamp. */
const nestedFields = /\\n\\n(?:When|Only in): /;

/** The prepared context holds its entries as JSON within a text. */
function bareWithin(text: string): string {
  const [start, end] = [text.indexOf("{"), text.lastIndexOf("}") + 1];
  const inner = parseJson(text.slice(start, end));
  return isObject(inner) ? text.slice(0, start) + JSON.stringify(bare(inner)) + text.slice(end) : text;
}

/** Each release and each route has its own place for an entry's text, so every text is looked at. */
export function bare(value: Json): Json {
  if (isArray(value)) return value.map(bare);
  if (!isObject(value)) return value;
  const members = Object.entries(value).flatMap(([name, given]): [string, Json][] => {
    if (typeof given !== "string") return [[name, bare(given)]];
    const part = name === "content" && given.endsWith("…") ? withoutCutFields(given) : given;
    if (!mayHoldFields(part) && !(name === "content" && nestedFields.test(part))) return [[name, part]];
    const { text, ...fields } = splitFields(part);
    return Object.entries({ [name]: fields.savedAt ? text : bareWithin(part), ...fieldsOf(fields) });
  });
  const result = Object.fromEntries(members);
  const isResized = typeof result.content === "string" && result.content !== value.content && "content_bytes" in result;
  return isResized ? { ...result, content_bytes: byteLength(String(result.content)) } : result;
}
