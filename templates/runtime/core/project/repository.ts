// What Git and SSH say of a folder. Neither is made to contact a remote.

import { Failure } from "../base/failure.ts";
import { isAbsolute, native, resolved, upFrom } from "../base/paths.ts";
import type { Port, Ran } from "../base/port.ts";
import { oneLine } from "../base/text.ts";
import { redact } from "../privacy/secrets.ts";
import type { Address } from "./remote.ts";

export interface Remote {
  readonly name: string;
  readonly written: string;
  /** After `insteadOf`. */
  readonly url: string;
}

export interface Repository {
  /** The top of the worktree. */
  readonly root: string;
  /** The top of the main checkout, or the folder of a repository that has none. */
  readonly main: string;
  /** The `.git` folder that all worktrees share. */
  readonly gitFolder: string;
  readonly remotes: readonly Remote[];
  /** The one that names the project. Undefined when there is none, or several of which none stands out. */
  readonly remote: Remote | undefined;
  /** What the first release made the project's id from. */
  readonly first: { readonly remote: string; readonly folder: string };
}

function failureOf(program: string, ran: Ran | undefined): Failure {
  const complaint = ran
    ? oneLine(redact(ran.complaint), 300) || `it ended with ${ran.status}`
    : "it is not on the PATH";
  return new Failure("no_project", undefined, `${program} failed (${complaint})`);
}

/** The nearest folder that has a `.git`, from this one upward. One that cannot be read counts. */
export async function checkoutOnDisk(port: Port, directory: string): Promise<string | undefined> {
  const folders = upFrom(directory);
  const hasGit = async (folder: string) => {
    // It is a file in a worktree, and reading fails when it is a folder.
    const text = await port.readFile(`${folder}/.git`).catch(() => port.readFile(`${folder}/.git/config`));
    return text !== undefined;
  };
  const found = await Promise.all(folders.map((folder) => hasGit(folder).catch(() => true)));
  return folders[found.indexOf(true)];
}

function remotesIn(configured: string, listed: string) {
  const urls = new Map([...listed.matchAll(/^(.+?)\t(.*) \(fetch\)/gm)].map(([, name, url]) => [name, url]));
  const remotes = [...configured.matchAll(/^remote\.(\S+)\.url (.+)/gm)].map(([, name = "", written = ""]) => ({
    name,
    written,
    url: urls.get(name) ?? written,
  }));
  const tracked = /^branch\.\w+\.remote (.+)/m.exec(configured)?.[1];
  const sole = new Set(remotes.map(({ name }) => name)).size === 1 ? remotes[0]?.name : undefined;
  const [remote] = ["origin", tracked, "upstream", sole].flatMap((name) => remotes.filter((one) => one.name === name));
  return { remotes, remote, lastOrigin: remotes.findLast(({ name }) => name === "origin")?.written ?? "" };
}

/** Every method throws a `Failure` when a program fails or is too slow, since a guess could name another project. */
export class Programs {
  readonly port: Port;
  readonly #timeoutMs: number;

  constructor(port: Port, timeoutMs: number) {
    this.port = port;
    this.#timeoutMs = timeoutMs;
  }

  #run(program: "git" | "ssh", args: readonly string[]): Promise<Ran | undefined> {
    return this.port.run(program, args, this.#timeoutMs).catch(() => {
      throw new Failure("no_project", undefined, `${program} did not answer in time`);
    });
  }

  #git(directory: string, ...args: string[]): Promise<Ran | undefined> {
    return this.#run("git", ["-C", directory, ...args]);
  }

  /** The repository that a folder lies in. Undefined when there is certainly none. */
  async repositoryAt(directory: string): Promise<Repository | undefined> {
    const [paths, configured, listed] = await Promise.all([
      this.#git(directory, "rev-parse", "--git-common-dir", "--show-toplevel"),
      this.#git(directory, "config", "--get-regexp", "^(remote\\..*\\.url|branch\\.(main|master|trunk)\\.remote)$"),
      this.#git(directory, "remote", "--verbose"),
    ]);
    // A bare repository has no top, and Git prints its folder before it says so.
    const [common, top] = paths?.output.split(/\r?\n/) ?? [];
    if (!common) {
      const endsAtMount = paths?.complaint.includes("GIT_DISCOVERY_ACROSS_FILESYSTEM");
      const onDisk = await checkoutOnDisk(this.port, directory);
      if (onDisk === undefined || (endsAtMount && (await this.#git(onDisk, "rev-parse"))?.status === 0))
        return undefined;
      throw failureOf("git", paths);
    }
    // The status 1 means that there is no remote.
    if (!configured || configured.status > 1) throw failureOf("git", configured);
    if (listed?.status !== 0) throw failureOf("git", listed);
    const { remotes, remote, lastOrigin } = remotesIn(configured.output, listed.output);
    const root = native(top || directory);
    // Only outside the main checkout is the common folder absolute.
    const gitFolder = top && !isAbsolute(common) ? resolved(root, ".git") : resolved(directory, common);
    const main = gitFolder.replace(/[\\/]\.git$/, "");
    const first = top ? { remote: lastOrigin, folder: main === gitFolder ? root : main } : { remote: "", folder: root };
    return { root, main, gitFolder, remotes, remote, first };
  }

  /** Whether a folder merely lies below a home that is a repository, as a home with dotfiles is. */
  async isBesideDotfiles(directory: string, { root }: Repository): Promise<boolean> {
    const home = native(directory) !== root && (await this.port.home().catch(() => undefined));
    if (!home) return false;
    const top = (await this.#git(home, "rev-parse", "--show-toplevel"))?.output.trim();
    return native(top ?? "") === root && !(await this.#git(directory, "ls-tree", "HEAD"))?.output;
  }

  /** The address with the host and the login that SSH would use for it. */
  async withSshConfig(address: Address): Promise<Address> {
    const { isSsh, user, host } = address;
    // The user's config may put these into a command, so only plain names are passed.
    const isPlain = [host, user || "_"].every((name) => /^\w[\w.-]*$/.test(name));
    if (!isSsh || !isPlain || /^(github\.com|gitlab\.com|bitbucket\.org)$/i.test(host)) return address;
    const ran = await this.#run("ssh", ["-G", "-o", "CanonicalizeHostname=no", "--", user ? `${user}@${host}` : host]);
    if (!ran) return address;
    if (ran.status !== 0) throw failureOf("ssh", ran);
    const setting = (name: string) => new RegExp(`^${name} (.+)`, "m").exec(ran.output)?.[1];
    const name = setting("hostname") ?? host;
    // A full name that the config pins to an address or a tunnel is still the name that others use.
    const isPinned =
      /^([\d.]+|.*:.*|localhost)$/.test(name) && (host.includes(".") || /^(localhost|127\.|::1$)/.test(name));
    return {
      ...address,
      user: setting("user") ?? user,
      host: isPinned ? host : name.includes(":") ? `[${name}]` : name,
    };
  }
}
