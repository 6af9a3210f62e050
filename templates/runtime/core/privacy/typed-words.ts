// Telling the words that a person typed from what a host, an editor or another plugin has put around them.

import { privateTag, splitPrivate } from "./private-parts.ts";

/** Past this many tags that never close, a prompt is markup that a person pasted. */
const maxUnclosed = 50;

/** Programs name their tags with a hyphen, or with one of these words in front. People write `<task>` or `<bad_example>`. */
const programTag = /-|^(?:ide|editor|system|environment|workspace|user|additional|attached|current|plugin|hook)_/i;
const maxAttributes = 300;
const opening = new RegExp(`^[ \\t]*<([A-Za-z][\\w-]{2,63})(?:\\s[^<>]{0,${maxAttributes}})?>`);
/** The same without tags: a mode's text above a rule, and a message in the system's name. */
const modeBlock = /^\s*\[(?:search|analyze|ultrawork)-mode\][\s\S]*?\n---\r?\n/;
const systemMessage = /^\s*\[SYSTEM (?:DIRECTIVE|REMINDER|NOTIFICATION)\b/;
/** The host's own blocks. A private tag in one is selected code, where in any other it may be the person's. */
const hostTag = /^(?:ide_|system-)/;

/** Where the block ends whose tag opens at the start of `rest`. */
function endOfBlock(rest: string, name: string): number | undefined {
  const closing = `</${name}>`;
  const first = rest.indexOf(closing);
  if (first < 0) return undefined;
  // Selected code may hold the closing tag itself.
  const next = rest.slice(first).search(new RegExp(`(?:\\n|>)[ \\t]*<${name}[\\s>]`));
  const last = rest.lastIndexOf(closing, next < 0 ? Infinity : first + next);
  const endsLine = (at: number) => /^[ \t]*(?:\r?\n|$)/.test(rest.slice(at + closing.length, at + closing.length + 80));
  if (endsLine(last)) return last + closing.length;
  // Two tags that both stand between words are only spoken of.
  const isMention = rest[rest.indexOf(">") + 1] === " " && rest[first - 1] === " " && !endsLine(first);
  return isMention ? undefined : first + closing.length;
}

/** Leaves out each block in a program's tags that starts a line. A tag in a sentence or a code fence is a person's. */
function withoutBlocks(text: string): string {
  let [kept, at, unclosed, isFenced] = ["", 0, 0, false];
  while (at < text.length && unclosed < maxUnclosed) {
    const line = text.slice(at, text.indexOf("\n", at) + 1 || text.length);
    // pcgen's engine copies each slice, and its patterns are slow, so most lines get neither.
    const start = !isFenced && line.includes("<") ? text.slice(at, at + line.length + maxAttributes + 2) : "";
    const name = opening.exec(start)?.[1] ?? "";
    const isProgram = programTag.test(name);
    const end = isProgram ? endOfBlock(text.slice(at), name) : undefined;
    if (isProgram && !end) unclosed++;
    const privateTags = end && !hostTag.test(name) ? text.slice(at, at + end).match(privateTag) : null;
    kept += privateTags?.join("") ?? "";
    at += end ?? line.length;
    if (end) continue;
    kept += line;
    // A fence that never closes must not hide the blocks after it.
    if (line.includes("```") && /^\s*```[^`]*$/.test(line)) isFenced = !isFenced && text.includes("```", at);
  }
  return kept + text.slice(at);
}

/** Some hosts join their blocks to the prompt's last line. A person puts a space before a tag. */
function withoutLastBlocks(text: string): string {
  for (let [rest, count] = [text, 0]; ; count++) {
    const name = /<\/([\w-]+)>\s*$/.exec(rest.slice(-100))?.[1] ?? "";
    const start = hostTag.test(name) && count < maxUnclosed ? rest.lastIndexOf(`<${name}>`) : -1;
    if (start < 0 || rest[start - 1] === " ") return rest;
    rest = rest.slice(0, start);
  }
}

/** Leaves out the files that a host's command line joins to the prompt. They may hold any tag. */
function withoutFiles(text: string): string {
  const [start, end] = [text.indexOf('<file name="'), text.lastIndexOf("</file>")];
  const isAttached = start >= 0 && end > start && text[end - 1] === "\n";
  return isAttached ? text.slice(0, start) + text.slice(end + "</file>".length) : text;
}

/** What may be sent of a prompt. One without added or private parts stays byte for byte. */
export function typedWords(prompt: string): string {
  if (systemMessage.test(prompt)) return "";
  const plain = prompt.replace(modeBlock, "");
  // The blocks go first, or a private tag in selected code would take the block's end along, and leave its start.
  const words = splitPrivate(plain.includes("</") ? withoutLastBlocks(withoutBlocks(withoutFiles(plain))) : plain).open;
  return words === prompt ? prompt : words.trim();
}

/** What a host knows of a prompt. */
export interface Prompt {
  /** As the host has taken it, without the parts that it marks as its own. */
  readonly text: string;
  /** What a person submitted. Undefined when nobody is known to have. */
  readonly typed?: string | undefined;
  /** `typed` is a slash command, and `text` what it expands to. */
  readonly isCommand?: boolean;
}

/**
 * What is searched for, what is stored, and what is private. What another plugin has added is not the person's, and what
 * it has rewritten may have been masked, so then its text is searched for and nothing is stored.
 */
export function wordsIn({ text, typed, isCommand }: Prompt) {
  const isIntact = typed !== undefined && (isCommand || text.includes(typed.trim()));
  const query = typedWords(isIntact ? typed : text);
  const hidden = [...new Set([text, typed ?? text])].flatMap((one) => splitPrivate(one).hidden);
  return { query, toStore: isIntact && !isCommand ? query : "", hidden };
}
