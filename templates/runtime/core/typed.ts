// Telling the words that a person typed from what a host, an editor or another plugin has put around them.

/** Past this many tags that never close, a prompt is markup that a person pasted. */
const maxUnclosed = 50;

/** Programs name their tags with a hyphen, or with one of these words in front. People write `<task>` or `<bad_example>`. */
const programTag = /-|^(?:ide|editor|system|environment|workspace|user|additional|attached|current|plugin)_/i;
const opening = /^[ \t]*<([A-Za-z][\w-]{2,63})(?:\s[^<>]{0,300})?>/;
/** The same without tags: a mode's text above a rule, and a message in the system's name. */
const modeBlock = /^\s*\[[a-z]+-mode\][\s\S]*?\n---\r?\n/;
const systemMessage = /^\s*\[SYSTEM [A-Z]+\b/;

/** Where the block ends whose tag opens at the start of `rest`. */
function endOfBlock(rest: string, name: string): number | undefined {
  const closing = `</${name}>`;
  const first = rest.indexOf(closing);
  if (first < 0) return undefined;
  // Selected code may hold the closing tag itself.
  const next = rest.slice(first).search(new RegExp(`(?:\\n|>)[ \\t]*<${name}[\\s>]`));
  const last = rest.lastIndexOf(closing, next < 0 ? Infinity : first + next);
  const endsLine = (at: number) => /^[ \t]*(?:\r?\n|$)/.test(rest.slice(at + closing.length, at + closing.length + 80));
  return (endsLine(last) ? last : first) + closing.length;
}

/** Leaves out each block in a program's tags that starts a line. A tag in a sentence or a code fence is a person's. */
function withoutBlocks(text: string): string {
  let [kept, rest, unclosed, isFenced] = ["", text, 0, false];
  while (rest && unclosed < maxUnclosed) {
    const name = isFenced ? undefined : opening.exec(rest)?.[1];
    const isProgram = name !== undefined && programTag.test(name);
    const end = isProgram ? endOfBlock(rest, name) : undefined;
    if (isProgram && !end) unclosed++;
    const line = rest.slice(0, end ?? (rest.indexOf("\n") + 1 || rest.length));
    rest = rest.slice(line.length);
    if (end) continue;
    kept += line;
    // A fence that never closes must not hide the blocks after it.
    if (/^\s*```[^`]*$/.test(line)) isFenced = !isFenced && rest.includes("```");
  }
  return kept + rest;
}

/** Some hosts join the last block to the prompt's last line. */
function withoutLastBlock(text: string): string {
  const name = /<\/((?:ide_|system-)[\w-]+)>\s*$/.exec(text.slice(-100))?.[1];
  const start = name ? text.lastIndexOf(`<${name}>`) : -1;
  return start < 0 ? text : text.slice(0, start);
}

/** The text with `filler` for each part in `<private>` tags, and those parts. A tag that is not closed covers the rest. */
export function splitPrivate(text: string, filler = ""): { open: string; hidden: string[] } {
  const hidden: string[] = [];
  let [open, from, depth] = ["", 0, 0];
  if (!/private/i.test(text)) return { open: text, hidden };
  for (const { 0: tag, 1: slash, index } of text.matchAll(
    /`<private>`|<\s{0,3}(\/?)\s{0,3}private(?:\s[^<>]{0,100})?>/gi,
  )) {
    if (slash === undefined || (slash && depth === 0)) continue;
    depth += slash ? -1 : 1;
    if (depth !== (slash ? 0 : 1)) continue;
    if (slash) hidden.push(text.slice(from, index));
    else open += text.slice(from, index) + filler;
    from = index + tag.length;
  }
  return depth > 0 ? { open, hidden: [...hidden, text.slice(from)] } : { open: open + text.slice(from), hidden };
}

/** What may be sent of a prompt. One without added or private parts stays byte for byte. */
export function typedWords(prompt: string): string {
  if (systemMessage.test(prompt)) return "";
  const plain = prompt.replace(modeBlock, "");
  // The blocks go first, or a private tag in selected code would take the block's end along, and leave its start.
  const words = splitPrivate(plain.includes("</") ? withoutLastBlock(withoutBlocks(plain)) : plain).open;
  return words === prompt ? prompt : words.trim();
}
