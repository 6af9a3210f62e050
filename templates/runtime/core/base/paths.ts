// Paths as text, since the Port has no calls for them.

/** Git prints Windows paths with forward slashes, and hosts give them with backslashes. */
export function native(path: string): string {
  return /^[A-Za-z]:/.test(path) ? path.replaceAll("/", "\\") : path;
}

export const isAbsolute = (path: string) => /^([A-Za-z]:)?[\\/]/.test(path);

/** The folder and all above it, the nearest first. */
export function upFrom(folder: string): string[] {
  const parent = folder.replace(/[\\/][^\\/]*$/, "");
  if (parent === folder) return [folder];
  return /^([A-Za-z]:)?$/.test(parent)
    ? [...new Set([folder, folder.slice(0, parent.length + 1)])]
    : [folder, ...upFrom(parent)];
}

/** The names of a path, with each `..` followed, and without `.` and empty ones. */
export function withoutDots(names: readonly string[]): string[] {
  const kept: string[] = [];
  for (const name of names) {
    if (name === "..") kept.pop();
    else if (name && name !== ".") kept.push(name);
  }
  return kept;
}

/** A path as seen from a folder. */
export function resolved(folder: string, path: string): string {
  const [start = "", ...names] = (isAbsolute(path) ? path : `${folder}/${path}`).split(/[\\/]/);
  return native(`${start}/${withoutDots(names).join("/")}`);
}
