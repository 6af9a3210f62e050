// The person's list as Markdown. A change touches one item's lines, and leaves every other character as it was.

import { oneLine } from "../base/text.ts";

export interface Preference {
  /** With its introduction, so that it can be read alone. */
  readonly text: string;
  /** The headings and the line that introduce it, such as "Never". Most have none. */
  readonly intro: string;
  /** The item's own words, with a line for each that is nested in it. */
  readonly own: string;
}

interface Part {
  kind: "heading" | "item" | "plain";
  /** A heading's level, or else the indentation. */
  depth: number;
  /** An item's bullet or number, with the spaces around it. */
  readonly marker: string;
  words: string;
  /** The indentation of the first line that is nested in it. */
  inner?: number;
  /** Where its lines lie, without the last one's end. */
  readonly start: number;
  end: number;
}

/** `lead` is the line that introduces it. */
export type Item = Preference & Readonly<Part> & { readonly lead: Part | undefined };

/** Stands for each character of a comment, so that all others keep their places. */
const hidden = "\0";
const frontMatter = /^(---|\+\+\+)[ \t]*[\r\n]+[\w-]+ *[:=][\s\S]*?[\r\n]\1/;
const codeOrComment = /```[\s\S]*?```|`[^`\r\n]*`|<!--[\s\S]*?-->|^[ \t]*<!--[\s\S]*|^\[(?:\/\/|comment)\]: .*/gm;
const itemStart = /^\s*(?:(?:[-*+•–]|\d{1,3}[.)])(?:\s+|$)|[-•](?=\p{L}))/u;
const sentenceEnd = /[.!?。！？]["')*_]*$/;
const leadIn = /[:：][*_]*$|^([*_]{2}).*\1$/;
const plainTitle = /^(?:(?:my|personal|user) )*preferences$/i;
/** Without such a title, its items would say more, or the opposite. */
const tellingTitle = /\b(?:never|no|not|don['’]?ts?|avoid|dislikes?|hate|peeves|forbidden|only|when|if)\b|[:：]$/i;
/** Editors wrap no line that is shorter. */
const minWrapped = 60;

function masked(source: string): string {
  const hide = (text: string) => (text[0] === "`" ? text : hidden.repeat(text.length));
  const mark = source[0] === "\ufeff" ? hidden : "";
  return mark + source.slice(mark.length).replace(frontMatter, hide).replace(codeOrComment, hide);
}

/** Whether a line without a bullet goes on with the one above. People also write a preference on each line. */
function goesOn({ kind, words: above }: Part, words: string): boolean {
  if (sentenceEnd.test(above) || leadIn.test(above) || leadIn.test(words)) return false;
  const signs = [kind === "item", above.length >= minWrapped, /^\p{Ll}/u.test(words)];
  return above.endsWith(",") || signs.filter(Boolean).length > 1;
}

/** One space more is a slip, except below a line that introduces something. */
function isNestedIn(above: Part | undefined, depth: number): boolean {
  if (above?.kind !== "item") return false;
  return depth > above.depth + 1 || (depth > above.depth && (depth === above.inner || leadIn.test(above.words)));
}

function partsOf(source: string): Part[] {
  const parts: Part[] = [];
  let [last, isAdjacent, isFenced]: [Part | undefined, boolean, boolean] = [undefined, false, false];
  for (const { 0: whole, 1: line = "", index } of masked(source).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const shown = line.replaceAll(hidden, "");
    const [words, marker = ""] = [oneLine(shown, Infinity).normalize(), itemStart.exec(shown)?.[0]];
    const depth = shown.replaceAll("\t", "    ").search(/\S/);
    const [, hashes, title = ""] = /^(#{1,6}) (.*?)(?: #+)?$/.exec(words) ?? [];
    const isFence = /^(?:```[^`]*|~~~.*)$/.test(words);
    const isNested = isNestedIn(last, depth);
    const place = { start: index + Number(index === 0 && source[0] === "\ufeff"), end: index + line.length };
    const extend = (part: Part, text: string) => Object.assign(part, { words: part.words + text, end: place.end });
    if (!words) {
      isAdjacent &&= whole.includes(hidden);
      continue;
    }
    if (last && (isFenced || isFence || (isNested && (marker || !isAdjacent)))) {
      last.inner ??= depth;
      extend(last, `\n${" ".repeat(Math.max(depth - last.inner, 0))}${words}`);
    } else if (last?.kind === "plain" && isAdjacent && /^(?:=+|--+)$/.test(words)) {
      Object.assign(last, { kind: "heading", depth: words[0] === "=" ? 1 : 2, end: place.end });
      last = undefined;
    } else if (/^([-*_])(?: ?\1){2,}$/.test(words)) {
      // Like the least of headings, a rule ends what a line has introduced.
      if (last?.kind === "item") parts.push({ kind: "heading", depth: 7, marker: "", words: "", ...place });
      last = undefined;
    } else if (hashes) {
      parts.push({ kind: "heading", depth: hashes.length, marker: "", words: title, ...place });
      last = undefined;
    } else if (last && isAdjacent && !marker && (isNested || goesOn(last, words))) extend(last, ` ${words}`);
    else {
      last = {
        kind: marker ? "item" : "plain",
        depth,
        marker,
        words: words.slice(marker.trim().length).trim(),
        ...place,
      };
      parts.push(last);
    }
    isFenced = isFenced !== isFence;
    isAdjacent = !isFence;
  }
  return parts;
}

const bare = (words: string) => words.replace(/^[*_]{2}|[\s:：*_]+$/g, "");

/** The file's title introduces nothing, unless it forbids or limits. */
function bodyOf(source: string): Part[] {
  const parts = partsOf(source);
  const isTop = ({ kind, depth }: Part) => kind === "heading" && depth === 1;
  const words = parts[0]?.words ?? "";
  const hasTitle = parts[0] && isTop(parts[0]) && parts.filter(isTop).length === 1 && !tellingTitle.test(words);
  return parts.slice(hasTitle || plainTitle.test(bare(words)) ? 1 : 0);
}

export function itemsIn(source: string): Item[] {
  let [headings, lead]: [Part[], Part | undefined] = [[], undefined];
  return bodyOf(source).flatMap((part, at, parts) => {
    const { kind, depth, marker, words } = part;
    if (kind === "heading") {
      [headings, lead] = [[...headings.filter((above) => above.depth < depth), part], undefined];
      return [];
    }
    if (kind === "plain") {
      const isAboveList = parts[at + 1]?.kind === "item";
      const introduces = /[:：][*_]*$/.test(words) || (isAboveList && (leadIn.test(words) || !sentenceEnd.test(words)));
      // Only a list's end shows where an introduction ends.
      if (introduces || parts[at - 1]?.kind === "item") lead = introduces ? part : undefined;
      if (introduces) return [];
    }
    if (!words) return [];
    const intro = [...headings, lead]
      .map((above) => bare(above?.words ?? ""))
      .filter(Boolean)
      .join(": ");
    // The steps of "In this order:" keep their numbers.
    const own = lead && /\d/.test(marker) ? `${marker.trim()} ${words}` : words;
    return { ...part, own, intro, lead, text: oneLine(intro ? `${intro}: ${own}` : own, Infinity) };
  });
}

const lineEndOf = (source: string) => /\r\n?|\n/.exec(source)?.[0] ?? "\n";

/** The new item goes where no heading or other line can change its meaning. */
export function withItem(source: string, text: string): string {
  const lineEnd = lineEndOf(source);
  const above = itemsIn(source).findLast(({ kind, intro }) => kind === "item" && !intro);
  if (above) {
    const marker = above.marker.replace(/\d+/, (number) => String(Number(number) + 1)).replace(/\S$/, "$& ");
    const item = source.slice(0, above.end) + lineEnd + marker + text;
    // A line without a bullet must not pass for the new item's end.
    const isJoined = !itemsIn(item + source.slice(above.end)).some((one) => one.text === text);
    return item + (isJoined ? lineEnd : "") + source.slice(above.end);
  }
  const at = bodyOf(source)[0]?.start;
  if (at !== undefined) return `${source.slice(0, at)}- ${text}${lineEnd}${lineEnd}${source.slice(at)}`;
  return `${source}${/^\ufeff?$|[\r\n]$/.test(source) ? "" : lineEnd}- ${text}${lineEnd}`;
}

/** Gives a part other words, or with none takes it out. The comments among its lines stay. */
export function withWords(source: string, { start, end, marker }: Part, text = ""): string {
  const comments = [...masked(source).slice(start, end).matchAll(/\0+/g)].map(({ 0: { length }, index }) =>
    source.slice(start + index, start + index + length).trim(),
  );
  const line = [text && marker + text, ...comments].filter(Boolean).join(" ");
  return source.slice(0, start) + line + (line ? source.slice(end) : source.slice(end).replace(/^(?:\r\n?|\n)/, ""));
}

/** A line that introduces nothing else goes with it, or it would be read as a preference. */
export function withoutItem(source: string, item: Item): string {
  const [{ lead }, rest] = [item, withWords(source, item)];
  const isLast = lead && itemsIn(source).filter((one) => one.lead?.start === lead.start).length === 1;
  return isLast ? withWords(rest, lead) : rest;
}
