// The files that a shell command shows or changes, as agents commonly write it. Nothing is expanded or run.

import { isAbsolute } from "../base/paths.ts";
import { looksLikeFile } from "../entries/named-paths.ts";

const maxCommandLength = 20_000;

/** For each program: its options that take a value, and those that stand in for a first word that is no file. */
const programs = new Map<string, { readonly valued?: RegExp; readonly script?: RegExp; readonly searches?: true }>([
  ...["cat", "tac", "less", "more", "tee", "get-content", "gc"].map((name) => [name, {}] as const),
  ...["head", "tail"].map((name) => [name, { valued: /^-[nc]$/ }] as const),
  ["nl", { valued: /^-[bdfhilnsvw]$/ }],
  ["bat", { valued: /^(?:-[lr]|--line-range|--style)$/ }],
  ["sed", { script: /^(?:-[a-zE]*[ef]|--expression)$/ }],
  ["perl", { script: /^-\w*[eE]$/ }],
  ["awk", { valued: /^-[Fv]$/, script: /^-f$/ }],
  ["jq", { script: /^-f$/ }],
  ...["rg", "grep", "egrep"].map(
    (name) =>
      [
        name,
        {
          valued: /^(?:-[ABCgmtT]|--(?:i?glob|type|include|exclude|exclude-dir|context|max-count))$/,
          script: /^(?:-[ef]|--regexp)$/,
          searches: true,
        },
      ] as const,
  ),
]);

const token = /#.*|\d?(?:>>?|<)&\S*|\d?>>?|<{1,3}|[\n;&|()]|(?:'[^']*'|"(?:[^"\\]|\\[\s\S])*"|\\.|[^\s;&|()<>'"\\])+/g;
/** What is quoted is matched too, so that a `<<` in it starts nothing. */
const hereDocument = /'[^']*'|"[^"]*"|<<<|<<-?[ \t]*(?:'([^']+)'|"([^"]+)"|\\?([A-Za-z_][\w-]*))/g;
const before = /^(?:\w+=.*|sudo|env|command|time|then|do|else|if|[{!])$/;

const unquoted = (word: string) =>
  word.replace(/'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|\\([^\w])/g, (_, single, double, escaped) => {
    return single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped;
  });

export const seenFrom = (folder: string, path: string) =>
  folder && !isAbsolute(path) && !path.startsWith("~/") ? `${folder}/${path}` : path;

export function filesInPatch(patch: string): string[] {
  const headers = patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm);
  return [...headers].map(([, path = ""]) => path.trim());
}

function filesIn([first = "", ...args]: readonly string[]): string[] {
  const name = first.replace(/.*\//, "").toLowerCase();
  if (/^(?:ba|z)?sh$/.test(name) && /^-\w*c$/.test(args[0] ?? "")) return filesInCommand(args[1] ?? "");
  const program = programs.get(name);
  if (!program || args.includes("--files")) return [];
  const { valued, script, searches } = program;
  const takesValue = (arg = "") => valued?.test(arg) || script?.test(arg);
  const plain = args.filter((arg, at) => arg && !arg.startsWith("-") && !takesValue(args[at - 1]));
  const files = script && !args.some((arg) => script.test(arg)) ? plain.slice(1) : plain;
  // A search of a folder opens none of its files.
  return searches ? files.filter(looksLikeFile) : files;
}

/** The start of a command without its here-documents. One that is never closed runs to the end. */
function withoutDocuments(command: string): string {
  let script = "";
  const ends: string[] = [];
  for (const line of command.split("\n")) {
    if (ends.length === 0) {
      const kept = line.slice(0, maxCommandLength - script.length).replace(hereDocument, (text, ...groups) => {
        const end: string | undefined = groups.slice(0, 3).find(Boolean);
        if (end) ends.push(end);
        return end ? "" : text;
      });
      script += `${kept}\n`;
      if (script.length >= maxCommandLength) break;
    } else if (line.trim() === ends[0]) ends.shift();
    // In `bash -c '…'`, the quote may close on the same line.
    else if (line === `${ends[0]}'` || line === `${ends[0]}"`) script += `${line.slice(ends.shift()?.length)}\n`;
  }
  return script;
}

/** A target that the shell works out is mostly the project's top, where commands start. */
function folderAfter(args: readonly string[], folder: string, previous: string): string {
  const target = args.at(-1) ?? "~";
  if (args.some((arg) => /[$`]/.test(arg))) return "";
  return target === "-" ? previous : seenFrom(folder, target === "~" ? "~/" : target);
}

/** Each is absolute, or as seen from the folder that the command starts in. */
export function filesInCommand(command: string): string[] {
  const script = withoutDocuments(command).replaceAll("\\\n", " ");
  const [files, outer] = [[] as string[], [] as string[]];
  let [folder, previous, words, last] = ["", "", [] as string[], ""];
  const located = (path: string) => seenFrom(folder, path);
  for (const text of [...(script.match(token) ?? []), ";"]) {
    if (/^[\n;&|()]$/.test(text)) {
      if (words[0] === "cd") [folder, previous] = [folderAfter(words.slice(1), folder, previous), folder];
      else if (words[0] === "apply_patch") files.push(...filesInPatch(command).map(located));
      else files.push(...filesIn(words).map(located));
      if (text === "(") outer.push(folder);
      if (text === ")") folder = outer.pop() ?? folder;
      words = [];
    } else if (/^(?:\d?>>?|<)$/.test(last)) files.push(located(unquoted(text)));
    else if (!/^(?:#|\d?[<>])/.test(text) && last !== "<<<" && (words.length > 0 || !before.test(text)))
      words.push(unquoted(text));
    last = text;
  }
  return files.filter((path) => !/^\/dev\/|\$[{A-Z]/.test(path));
}
