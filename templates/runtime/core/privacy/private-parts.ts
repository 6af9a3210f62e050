// The parts of a text that stand between <private> and </private>.

export const privateTag = /<\s{0,3}(\/?)\s{0,3}private(?:\s[^<>]{0,100})?>/gi;

/** Whether a tag is a code span of its own, and does not merely lie between two. */
function isQuoted(text: string, index: number, tag: string): boolean {
  if (text[index - 1] !== "`" || text[index + tag.length] !== "`") return false;
  const before = text.slice(Math.max(0, index - 500), index);
  return before.slice(before.lastIndexOf("\n") + 1).split("`").length % 2 === 0;
}

/** The text with a filler for each part in `<private>` tags, and those parts. A tag that is not closed covers the rest. */
export function splitPrivate(text: string, fillerFor = (_withTags: string) => "") {
  const hidden: string[] = [];
  let [open, start, from, depth] = ["", 0, 0, 0];
  if (!/private/i.test(text)) return { open: text, hidden, isUnclosed: false };
  for (const { 0: tag, 1: slash, index } of text.matchAll(privateTag)) {
    if (slash ? depth === 0 : isQuoted(text, index, tag)) continue;
    depth += slash ? -1 : 1;
    if (depth !== (slash ? 0 : 1)) continue;
    if (slash) hidden.push(text.slice(from, index));
    open += slash ? fillerFor(text.slice(start, index + tag.length)) : text.slice(from, index);
    [start, from] = [index, index + tag.length];
  }
  return depth > 0
    ? { open: open + fillerFor(""), hidden: [...hidden, text.slice(from)], isUnclosed: true }
    : { open: open + text.slice(from), hidden, isUnclosed: false };
}
