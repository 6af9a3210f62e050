// The ids that the first release gave projects. Memory and choices lie under them.

function splitRemote(remote: string): { host: string; path: string } | undefined {
  if (!remote.includes("://")) {
    // A drive letter is a folder on this machine, not a host.
    const [, host, path] = /^(?![A-Za-z]:[\\/])(?:[^@/\s]+@)?([^:/\s]+):(.+)$/.exec(remote) ?? [];
    return host && path ? { host, path } : undefined;
  }
  try {
    const url = new URL(remote);
    return /^(https?|ssh|git):$/.test(url.protocol) ? { host: url.host, path: url.pathname } : undefined;
  } catch {
    return undefined;
  }
}

/** A remote as `<host>/<path>`, if it has both. This must never change. */
export function firstPlaceOf(remote: string): string | undefined {
  const parts = splitRemote(remote.trim());
  const segments = parts?.path.split(/[\\/]/).filter(Boolean) ?? [];
  const path = segments.join("/").replace(/\/?\.git$/, "");
  return parts?.host && path ? `${parts.host.toLowerCase()}/${path}` : undefined;
}

/** The store has this record when the first release was set up in this home. Memory under its ids may then be ours. */
export const firstReleaseKey = "first-release";
