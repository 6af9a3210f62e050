import { Failure } from "./failure.ts";
import type { Port } from "./port.ts";
import { codePoints, sha256 } from "./text.ts";

const maxIdLength = 256;
const minGitTimeoutMs = 2000;

export interface Project {
  /** `git:<host>/<path>` or `local:<sha256>`: the same for every clone and worktree, on every host. */
  readonly id: string;
  /** Where the host was started. */
  readonly directory: string;
  /** The top of the Git worktree, or else the directory. */
  readonly root: string;
}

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

/** A remote as `<host>/<path>`, if it has both. */
export function locate(remote: string): string | undefined {
  const parts = splitRemote(remote.trim());
  const segments = parts?.path.split(/[\\/]/).filter(Boolean) ?? [];
  const path = segments.join("/").replace(/\/?\.git$/, "");
  return parts?.host && path ? `${parts.host.toLowerCase()}/${path}` : undefined;
}

export async function deriveId(remote: string, root: string): Promise<string> {
  const place = locate(remote);
  if (!place) return `local:${await sha256(root)}`;
  return codePoints(`git:${place}`) > maxIdLength ? `git:sha256:${await sha256(place)}` : `git:${place}`;
}

export async function configuredId(id: string): Promise<string> {
  return codePoints(id) > maxIdLength ? `sha256:${await sha256(id)}` : id;
}

/** Git prints Windows paths with forward slashes, and hosts give them with backslashes. */
function native(path: string): string {
  return /^[A-Za-z]:/.test(path) ? path.replaceAll("/", "\\") : path;
}

/** Fails when Git is too slow: a guess would file this project's memory under another id. */
export async function identify(port: Port, directory: string, timeoutMs = 0): Promise<Project> {
  const gitTimeoutMs = Math.max(timeoutMs, minGitTimeoutMs);
  const [paths, remote] = await Promise.all([
    port.git(directory, ["rev-parse", "--show-toplevel", "--git-common-dir"], gitTimeoutMs),
    port.git(directory, ["config", "--get", "remote.origin.url"], gitTimeoutMs),
  ]).catch(() => {
    throw new Failure("no_project");
  });
  const [top, common = ""] = paths?.split(/\r?\n/) ?? [];
  if (!top) return { id: await deriveId("", native(directory)), directory, root: directory };
  // Only a linked worktree has an absolute common folder, which lies in the main checkout.
  const main = /^((?:[A-Za-z]:)?\/.*)\/\.git$/.exec(common)?.[1] ?? top;
  return { id: await deriveId(remote ?? "", native(main)), directory, root: native(top) };
}
