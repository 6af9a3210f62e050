// What pcgen has gathered of each language. generator/languages/languages.yaml explains the fields.

import { isArray, isObject, parseJson, stringAt } from "../base/json.ts";
import type { Port } from "../base/port.ts";

const version = 1;

/** Words with a space on either side of each. */
type List = string;

export const has = (list: List, word: string) => list.includes(` ${word} `);

export interface Rules {
  readonly code: string;
  readonly script: string;
  readonly accents: string;
  readonly small: List;
  readonly steering: List;
  readonly typed: List;
  readonly endings: string;
  readonly derived: string;
  readonly prefixes: string;
  readonly changes: string;
  readonly never: string;
  readonly misspelt: string;
  readonly stacked: boolean;
}

export interface LanguageData {
  readonly english: List;
  readonly languages: readonly Rules[];
}

const texts = "script accents small steering typed endings derived prefixes changes never misspelt".split(" ");

function isData(data: unknown): data is LanguageData {
  if (!isObject(data) || data.version !== version || typeof data.english !== "string") return false;
  return (
    isArray(data.languages) &&
    data.languages.every((rules) => texts.every((name) => stringAt(rules, name) !== undefined))
  );
}

const loaded = new WeakMap<Port["languages"], LanguageData>();

/** Undefined when it is missing, damaged or of another release. */
export async function languageData(port: Port): Promise<LanguageData | undefined> {
  if (!loaded.has(port.languages)) {
    const data = parseJson((await port.languages().catch(() => "")) ?? "");
    if (isData(data)) loaded.set(port.languages, data);
  }
  return loaded.get(port.languages);
}
