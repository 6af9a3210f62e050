// What Git knows of a checkout's files and their history. A name is a path's end, or a whole path after a slash.

import type { Port } from "../base/port.ts";
import { mainNames, readingOptions } from "./git-history.ts";

/** Git holds each file against each pattern, so for more names it is quicker to ask about all files. */
const maxPatterns = 40;
const maxCommits = 10_000;
/** Windows takes no longer command line. */
const maxArgumentsLength = 24_000;
const commitMark = "\x01";
const log = ["log", "-z", "--name-status", "--no-color", "--format=%x01%H %ct"];

export interface Commit {
  /** Empty for what is staged. */
  readonly id: string;
  readonly at: number;
  /** The files that it changed, each with its new name if it has one. */
  readonly files: ReadonlyMap<string, string | undefined>;
}

function filesIn(fields: readonly string[]): Commit["files"] {
  const files = new Map<string, string | undefined>();
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const [status = "", file = ""] = [fields[at], fields[at + 1]];
    files.set(file, status.includes("R") ? fields[++at + 1] : undefined);
  }
  return files;
}

function commitsIn(output: string): Commit[] {
  return output
    .split(commitMark)
    .slice(1)
    .map((part) => {
      const [heading = "", ...fields] = part.split("\0");
      const [id = "", seconds] = heading.split(" ");
      return { id, at: 1000 * Number(seconds), files: filesIn(fields) };
    });
}

function patternsOf(names: readonly string[]): string[] {
  if (names.length > maxPatterns) return [];
  return names.flatMap((name) => {
    if (name.startsWith("/")) return `:(literal)${name.slice(1)}`;
    const pattern = `:(glob)**/${name.replace(/\/$/, "").replace(/[*?[\]\\]/g, "\\$&")}`;
    return [pattern, `${pattern}/**`];
  });
}

function inBatches(words: readonly string[]): string[][] {
  const batches: string[][] = [];
  let left = 0;
  for (const word of words) {
    if (word.length >= left) {
      batches.push([]);
      left = maxArgumentsLength;
    }
    batches.at(-1)?.push(word);
    left -= word.length + 1;
  }
  return batches;
}

/** It contacts no remote and writes nothing. Every method throws when Git fails or is too slow. */
export class GitChanges {
  readonly #port: Port;
  readonly #root: string;
  readonly #deadline: number;
  readonly #outputs = new Map<string, Promise<string>>();

  constructor(port: Port, root: string, timeoutMs: number) {
    this.#port = port;
    this.#root = root;
    this.#deadline = Date.now() + timeoutMs;
  }

  async #run(args: readonly string[]): Promise<string> {
    const all = ["-C", this.#root, ...readingOptions, ...args];
    const ran = await this.#port.run("git", all, Math.max(1, this.#deadline - Date.now())).catch(() => {
      throw new Error("git did not answer in time");
    });
    // The status 1 means that nothing was found.
    if (!ran || ran.status > 1 || ran.status < 0) throw new Error(ran?.complaint.trim() || "git is not on the PATH");
    // A host may cut a long output.
    if (/[^\0\n]/.test(ran.output.slice(-1))) throw new Error("git's answer is too long");
    return ran.output;
  }

  #git(...args: string[]): Promise<string> {
    const key = args.join("\0");
    const output = this.#outputs.get(key) ?? this.#run(args);
    this.#outputs.set(key, output);
    return output;
  }

  /** Empty before the first commit. */
  async head(): Promise<string> {
    return (await this.#git("rev-parse", "--quiet", "--verify", "HEAD")).trim();
  }

  /** The tracked files that these names can mean, and perhaps others. */
  async tracked(names: readonly string[]): Promise<string[]> {
    return (await this.#git("ls-files", "-z", "--", ...patternsOf(names))).split("\0");
  }

  /** Without the files' contents, as in a partial clone, only a file that moved unchanged can be followed. */
  #withRenames(command: readonly string[], ...args: string[]): Promise<string> {
    const run = (likeness: string) => this.#git(...command, likeness, "-l3000", "--diff-filter=DR", ...args, "--");
    return run("-M").catch(() => run("-M100%"));
  }

  async staged(): Promise<Commit> {
    const output = await this.#withRenames(["diff-index", "-z", "--name-status", "--cached"], "HEAD");
    return { id: "", at: Date.now(), files: filesIn(output.split("\0")) };
  }

  async #commitsThat(filter: "A" | "D", range: readonly string[], names: readonly string[]): Promise<Commit[]> {
    const options = ["--full-history", "--no-renames", `--diff-filter=${filter}`, `--max-count=${maxCommits}`];
    return commitsIn(await this.#git(...log, ...options, "--ignore-missing", ...range, "--", ...patternsOf(names)));
  }

  /** The commits that took such files away, the newest first, and without their new names. */
  removing(names: readonly string[], since?: string): Promise<Commit[]> {
    return this.#commitsThat("D", ["HEAD", ...(since ? [`^${since}`] : [])], names);
  }

  /** With all that each moved or removed. */
  async read(ids: readonly string[]): Promise<Commit[]> {
    const outputs = inBatches(ids).map((some) => this.#withRenames([...log, "--no-walk"], ...some));
    return (await Promise.all(outputs)).flatMap(commitsIn);
  }

  /** The branches that others start from: each remote's default, and those with the usual names, or else the only one. */
  async #mainBranches(): Promise<string[]> {
    const listed = await this.#git("for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes");
    const refs = listed.split("\n").flatMap((line) => (line ? [line.split(" ")] : []));
    const nameOf = (ref = "") => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "");
    const names = [...mainNames, ...refs.map(([, target]) => nameOf(target))];
    const all = refs.map(([ref = ""]) => ref);
    return all.length === 1 ? all : all.filter((ref) => names.includes(nameOf(ref)));
  }

  /** The commits of this checkout that no main branch has. Where a remote has one, what is not pushed is nobody else's. */
  async ownCommits(): Promise<Set<string>> {
    const all = await this.#mainBranches();
    const shared = all.filter((ref) => ref.startsWith("refs/remotes/"));
    return new Set(
      (await this.#git("rev-list", "HEAD", "--not", ...(shared.length > 0 ? shared : all), "--")).split("\n"),
    );
  }

  /** Such files that a main branch has gained, in commits that this checkout lacks. */
  async coming(names: readonly string[]): Promise<string[]> {
    const commits = await this.#commitsThat("A", [...(await this.#mainBranches()), "^HEAD"], names);
    return commits.flatMap(({ files }) => [...files.keys()]);
  }

  /** Those of these paths that Git is told to ignore. */
  async ignored(paths: readonly string[]): Promise<Set<string>> {
    const batches = inBatches(paths.map((path) => `./${path}`));
    // Git refuses a path that leads through a link.
    const outputs = batches.map((some) => this.#git("check-ignore", "--no-index", "--", ...some).catch(() => ""));
    return new Set((await Promise.all(outputs)).flatMap((output) => output.split("\n").map((line) => line.slice(2))));
  }
}
