// Which file an entry was imported from, as the last parts of its stamp. This is a stored format too.

/** internal/commands/memory/provenance makes these and judges by them. */
export interface Provenance {
  /** From the project's top. One that lies outside has only its name, after a slash. */
  readonly file?: string | undefined;
  /** A commit whose file said it, or on which the uncommitted file did. After an import has forgotten it, one that did not. */
  readonly commit?: string | undefined;
  /** Of the text and the paths as they were imported, which shows an edit by any client. */
  readonly digest?: string | undefined;
  /** Names the checkout and the branch, when the main branch did not say it. */
  readonly checkout?: string | undefined;
  /** The Server counts the changes of an entry's state. The one with this number was an import's, which forgot it. */
  readonly forgottenIn?: number | undefined;
}

/** Only letters, digits and underscores keep the stamp one word. */
const escaped = (file: string) =>
  encodeURIComponent(file.toWellFormed())
    .replace(/[^\dA-Za-z%]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%", "_");

function unescaped(file: string): string | undefined {
  try {
    return decodeURIComponent(file.replaceAll("_", "%"));
  } catch {
    return undefined;
  }
}

export function stampParts({ digest, commit, checkout, forgottenIn, file }: Provenance = {}): string {
  const parts = Object.entries({ d: digest, c: commit, h: checkout, x: forgottenIn, f: file && escaped(file) });
  return parts.map(([letter, value]) => (value ? `_${letter}${value}` : "")).join("");
}

const parts = /^(?:_d([\da-f]+))?(?:_c([\da-f]+))?(?:_h([\da-f]+))?(?:_x(\d+))?(?:_[^f_][^_]*)*(?:_f(\w+))?$/;

export function provenanceIn(more: string): Provenance | undefined {
  const [, digest, commit, checkout, forgottenIn, file] = parts.exec(more) ?? [];
  if (!digest && !forgottenIn) return undefined;
  return {
    digest,
    commit,
    checkout,
    forgottenIn: forgottenIn ? Number(forgottenIn) : undefined,
    file: file && unescaped(file),
  };
}
