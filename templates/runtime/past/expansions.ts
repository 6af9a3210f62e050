// Pi and OpenCode record what a command expands to as if it had been typed. It is told by the command's own text.

import { textOf } from "../engine/models/places.ts";
import { filesBelow } from "./files.ts";
import type { PastPrompt } from "./source.ts";

/** People seldom type more, and a command that has since been changed or removed usually expands to more. */
const maxTypedLength = 1000;
/** A shorter stretch of a command tells it only at the start of a prompt. */
const tellingLength = 20;

const frontMatter = /^\uFEFF?---\r?\n[\s\S]*?\n---\r?\n/;
/** A line's end, an argument, or a shell command whose output is put in. */
const gaps = /[\r\n]+|\$(?:ARGUMENTS|@|\d+|\{[^}]*\})|!`[^`]*`/;
/** A Skill, on either host. */
const skill = /^<skill name="|\nBase directory for this skill: /;

export const templatesIn = (folders: readonly string[]) =>
  folders.flatMap((folder) => filesBelow(folder, ".md", 3)).map(({ path }) => textOf(path).replace(frontMatter, ""));

export function doubtBy(templates: readonly string[]): (text: string) => PastPrompt["isDoubtful"] {
  const all = templates.map((template) => template.split(gaps).flatMap((stretch) => stretch.trim() || []));
  const expands = (text: string, stretches: readonly string[]) =>
    stretches.some((stretch) => stretch.length >= tellingLength && text.includes(stretch)) ||
    (stretches[0] !== undefined && text.trimStart().startsWith(stretches[0]));
  return (text) =>
    text.length > maxTypedLength || skill.test(text) || all.some((stretches) => expands(text, stretches)) || "if alone";
}
