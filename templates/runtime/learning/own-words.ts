// What is left of a prompt without the things that were pasted into it. A rule in a pasted page is not the person's.

import { byteLength, oneLine } from "../core/base/text.ts";

/** People seldom type more. Of a longer prompt only the ends are read, where they put their own words. */
const maxTypedBytes = 2000;
const maxEndLength = 300;
/** So many lines in a row that look like code, data or output are that. One or two may be a person's. */
const minPastedRun = 3;
const leastLetters = 0.7;
const gap = "[…]";

const fence = /^[ \t]*(```|~~~)[^`\n]*\n[\s\S]*?(?:^[ \t]*\1[ \t]*$|(?![\s\S]))/gm;
/** A quotation, a log, a stack trace, a diff, a shell, or an agent's screen. */
const pastedLine =
  /^\s*(?:>|\[?\d{4}-\d\d-\d\d[T ]\d|\[?\d\d:\d\d:\d\d|at \S+ \(|File "|Traceback \(|@@ |\+\+\+ |--- a\/|\$ |[│┃⏺⎿●]|\[?(?:ERROR|WARN|INFO|DEBUG)[\]:]|npm (?:ERR!|WARN))/;
const listItem = /^\s*(?:[-*•]|\d+[.)]) \S/;
/** Indented, a row of a table, a log's level, or an error's name. */
const likeOutput =
  /^(?:\s{2}|\t)|\S[,;]\S+[,;]\S|\t|\|.*\||^(?:ERROR|WARN|INFO|DEBUG)\b|^[\w.]*(?:Error|Exception|error):/;

const isProse = (line: string) =>
  (line.match(/[\p{L}\p{M}]/gu)?.length ?? 0) >= leastLetters * line.replace(/[\s`*]/g, "").length;

const isSuspect = (line: string) =>
  pastedLine.test(line) || (!listItem.test(line) && (likeOutput.test(line) || !isProse(line)));

function withoutPastes(lines: readonly string[]): string[] {
  const kept = lines.map((line) => (pastedLine.test(line) ? gap : line.trim()));
  let run = 0;
  for (const [at, line] of lines.entries()) {
    run = line !== gap && isSuspect(line) ? run + 1 : 0;
    if (run >= minPastedRun) kept.fill(gap, at + 1 - minPastedRun, at + 1);
  }
  return kept.filter((line, at) => line !== gap || kept[at - 1] !== gap);
}

export function ownWords(prompt: string): string {
  const lines = prompt.replaceAll("\r\n", "\n").replace(fence, gap).split("\n");
  const own = withoutPastes(lines.filter((line) => line.trim()));
  if (byteLength(own.join("\n")) <= maxTypedBytes) return own.join("\n");
  const [first = "", last = ""] = [own.find((line) => line !== gap), own.findLast((line) => line !== gap)];
  return [oneLine(first, maxEndLength), gap, last.slice(-maxEndLength).toWellFormed()].join("\n");
}
