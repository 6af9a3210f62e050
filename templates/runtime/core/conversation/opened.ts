// Which files a host's tool call reads or edits, from its arguments alone.

import { isArray, member, stringAt } from "../base/json.ts";
import type { Json } from "../base/plan.ts";
import { filesInCommand, filesInPatch, seenFrom } from "./shell.ts";

const maxFiles = 32;

/** The hosts' own tools, by their names in lower case. */
const fileTool = /^(?:read|edit|multiedit|notebookedit|write|read_file|read_many_files|write_file|replace)$/;
const shellTool = /^(?:bash|shell|run_shell_command)$/;
const patchTool = /^(?:apply_)?patch$/;

function firstOf(input: Json | undefined, ...names: string[]): string {
  return names.map((name) => stringAt(input, name)).find(Boolean) ?? "";
}

function filesOf(tool: string, input: Json | undefined): string[] {
  if (patchTool.test(tool)) return filesInPatch(firstOf(input, "command", "patchText"));
  if (shellTool.test(tool)) return filesInCommand(firstOf(input, "command"));
  if (!fileTool.test(tool)) return [];
  const many = member(input, "include");
  if (isArray(many)) return many.filter((path) => typeof path === "string");
  // Some models put the sign of a mention before a path. Pi, whose tools call it `path`, drops that.
  return [firstOf(input, "file_path", "filePath", "notebook_path") || firstOf(input, "path").replace(/^@/, "")];
}

/** Each is absolute, or as seen from the folder that the host works in. `folder` is where the call ran, if elsewhere. */
export function filesOpenedBy(tool: string, input: unknown, folder = ""): string[] {
  const from = firstOf(input as Json, "workdir", "dir_path") || folder;
  const files = new Set(filesOf(tool.toLowerCase(), input as Json).filter(Boolean));
  return [...files].slice(0, maxFiles).map((path) => seenFrom(from, path));
}
