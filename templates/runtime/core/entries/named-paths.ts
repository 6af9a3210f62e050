// The files and folders that an entry's text names. A word that only looks like one does no harm: no file has its name.

const maxNames = 32;
export const maxNameLength = 200;

/** Files that have no extension. */
const bareName = /^(?:[A-Z][A-Za-z]*file|makefile|justfile|README|LICENSE|NOTICE|CHANGELOG|CODEOWNERS|BUILD|gradlew)$/;
const mayName = /[./\\]\S|\S\/|file|[A-Z]{5}|gradlew/;
const extension = /(?:^|[^.])\.[A-Za-z][\w+-]*$/;
/** Chinese, Japanese, Korean and Thai put no space after a name, or before it. */
const unspaced = /[\u0e00-\u0e7f\u2e80-\ud7af\uff00-\uffef]+/;
/** Round brackets belong to a path only as a whole folder, as in `app/(auth)/page.tsx`. */
const between = /[`"',;<>|=!?{}‘’“”„«»‹›…–—]|\]\(|(?<!\/)\(|\)(?!\/)/;

export function looksLikeFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return extension.test(name) || bareName.test(name);
}

function nameIn(piece: string): string | undefined {
  const name = piece
    .replace(/[:#].*/, "")
    .replace(/^(\*\*?|_)([^/]*[^/*].*?)\1\.*$/, "$2")
    .replace(/^\[(?!.*\])|(?<!\[.*)\]$|(?<!\.)\.{1,3}$/g, "")
    .replaceAll("\\", "/")
    .replace(/^(?:(?:\.\.?\/)+|@(?!.*\/$))/, "");
  const isPath = name.includes("/") ? /[^/.*\d]/.test(name) : looksLikeFile(name);
  return isPath && !/^(?:e\.g|i\.e|and\/or)$/.test(name) ? name : undefined;
}

/** Where words have no spaces, what holds a star may be a whole sentence. */
export const isPattern = (name: string) => name.includes("*") && !unspaced.test(name);

/** Each is a file's name or the end of a path, a folder with its slash, or a pattern such as `*.proto`. */
export function pathsNamedIn(text: string): string[] {
  // pcgen's engine is slow to split by a pattern, so it does that only where it must.
  const words = (text.match(/\S+/g) ?? []).filter((word) => word.length <= maxNameLength && mayName.test(word));
  const pieces = words
    .flatMap((word) => (between.test(word) ? word.split(between) : word))
    .filter((piece) => !piece.includes("://"))
    .flatMap((piece) => (unspaced.test(piece) ? [piece, ...piece.split(unspaced)] : piece));
  return [...new Set(pieces.flatMap((piece) => nameIn(piece) ?? []))].slice(0, maxNames);
}
