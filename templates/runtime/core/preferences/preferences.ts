// The person's own preferences: one file in their config folder, which holds in every project and goes to no Server.

import { isAbsolute } from "../base/paths.ts";
import { otherVariables, type Port } from "../base/port.ts";
import { Problem } from "../base/problem.ts";
import { byteLength } from "../base/text.ts";
import type { Connection } from "../server/connection.ts";
import { type Item, itemsIn, type Preference } from "./markdown.ts";

/** What a conversation is given at most. */
export const maxBytes = 2000;
const maxFileLength = 32_000;

export async function preferencesPath(port: Port): Promise<string> {
  const config = await port.env(otherVariables.configHome);
  // A relative path would lie inside the project, where a cloned repository could supply the file.
  return `${config && isAbsolute(config) ? config : `${await port.home()}/.config`}/pcgen/preferences.md`;
}

/** Windows PowerShell saves UTF-16, whose mark is two bytes that UTF-8 lacks. A change makes such a file UTF-8, with its mark. */
async function readUnicode(port: Port, path: string): Promise<string | undefined> {
  const text = await port.readFile(path);
  return text?.startsWith("\ufffd\ufffd") ? `\ufeff${await port.readUtf16(path)}` : text;
}

/** Undefined when there is no such file. Throws a `Problem` for one that cannot be used. */
export async function readSource(port: Port, path: string): Promise<string | undefined> {
  const source = await readUnicode(port, path).catch(() => {
    throw new Problem(`${path} cannot be read`, "Check that it is a file, and who may read it.", true);
  });
  if (source === undefined) return undefined;
  if (source.length > maxFileLength)
    throw new Problem(`${path} has over ${maxFileLength} characters`, "Keep only a short list in it.", true);
  const fault = source.search(/[\0\ufffd]/);
  if (fault < 0) return source;
  const line = source.slice(0, fault).split("\n").length;
  throw new Problem(`${path}:${line}: this is not UTF-8 text`, "Save the file as UTF-8.", true);
}

/** The lines that the model is given. Neighbours with the same introduction are nested under it. */
export function linesOf(list: readonly Preference[]): string[] {
  return list.flatMap(({ intro, own }, at) => {
    const indent = intro ? "  " : "";
    const heading = intro && intro !== list[at - 1]?.intro ? [`- ${intro}:`] : [];
    return [...heading, `${indent}- ${own.replaceAll("\n", `\n${indent}  `)}`];
  });
}

export const bytesOf = (list: readonly Preference[]) => byteLength(linesOf(list).join("\n"));

/** Those that fit, the earlier ones first. */
export function givenOf<T extends Preference>(list: readonly T[]): readonly T[] {
  if (bytesOf(list) <= maxBytes) return list;
  const given: T[] = [];
  let used = 0;
  for (const one of list) {
    // Each prompt comes here, so what is plainly too long is not measured.
    const bytes = used + `- ${one.own}`.length > maxBytes ? Infinity : bytesOf([...given, one]);
    if (bytes > maxBytes) continue;
    given.push(one);
    used = bytes;
  }
  return given;
}

/** Undefined while all are given. */
export function excessOf(list: readonly Preference[], path: string): string | undefined {
  const lost = list.length - givenOf(list).length;
  if (lost === 0) return undefined;
  const size = `Your preferences take ${bytesOf(list)} bytes, and agents are given ${maxBytes}`;
  return `${size}, so ${lost} ${lost === 1 ? "is" : "are"} left out. Shorten ${path}.`;
}

/** A prompt asks more than once, and the file seldom changes. */
let newest = { source: "", items: [] as readonly Item[] };

/** The list for a conversation, which no fault of the file may stop. Undefined when the user had to be told of one. */
export async function currentPreferences({ port, notices }: Connection): Promise<readonly Preference[] | undefined> {
  try {
    const path = await preferencesPath(port);
    const source = (await readSource(port, path)) ?? "";
    if (source !== newest.source) newest = { source, items: itemsIn(source) };
    const { items } = newest;
    const excess = excessOf(items, path);
    if (excess) notices.once(excess, "too many preferences");
    return items;
  } catch (error) {
    if (error instanceof Problem) notices.once(`${error.message}, so no preference is given. ${error.remedy}`);
    return undefined;
  }
}
