// What Git says of a clone's branches, present and past. It changes nothing, and contacts no remote.

import type { Port } from "../base/port.ts";
import { mainNames, readingOptions } from "../project/git-history.ts";
import type { Project } from "../project/project.ts";

const timeoutMs = 5000;
const maxReflogLines = 5000;

export const isTrunkName = (branch: string) => mainNames.includes(branch);

/** Where a branch stood at a time, in seconds. */
export interface Sighting {
  readonly tip: string;
  readonly at: number;
  /** It had commits of its own. Without any, the main branch holds its tip though nothing was merged. */
  readonly hadWork: boolean;
}

export interface Refs {
  /** The tips, by the branch's name. */
  readonly local: ReadonlyMap<string, string>;
  readonly remote: ReadonlyMap<string, readonly string[]>;
  /** The branches that work is merged into, and their tips. */
  readonly trunkNames: readonly string[];
  readonly trunks: readonly string[];
}

export const linesOf = (output: string) => output.split(/\r?\n/).filter(Boolean);

export class Clone {
  readonly #port: Port;
  readonly #project: Project;

  constructor(port: Port, project: Project) {
    this.#port = port;
    this.#project = project;
  }

  /** Undefined when Git refuses, as it does for a commit that it lacks. Throws when it is too slow. */
  async git(...args: string[]): Promise<string | undefined> {
    const start = ["-C", this.#project.root, "--literal-pathspecs", ...readingOptions];
    const ran = await this.#port.run("git", [...start, ...args], timeoutMs);
    return ran?.status === 0 ? ran.output : undefined;
  }

  async refs(): Promise<Refs> {
    const output = await this.git(
      "for-each-ref",
      "--format=%(objectname) %(refname) %(symref)",
      "refs/heads",
      "refs/remotes",
    );
    if (output === undefined) throw new Error("Git lists no branches");
    const [local, remote, trunkNames] = [new Map<string, string>(), new Map<string, string[]>(), [...mainNames]];
    const nameOf = (ref: string) => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "");
    for (const [tip = "", ref = "", target] of linesOf(output).map((line) => line.split(" "))) {
      if (target) trunkNames.push(nameOf(target));
      else if (ref.startsWith("refs/heads/")) local.set(nameOf(ref), tip);
      else remote.set(nameOf(ref), [...(remote.get(nameOf(ref)) ?? []), tip]);
    }
    const trunks = trunkNames.flatMap((name) => [local.get(name) ?? [], remote.get(name) ?? []].flat());
    return { local, remote, trunkNames, trunks: [...new Set(trunks)] };
  }

  /** Whether one of these commits is that one, or descends from it. */
  async holds(tips: readonly string[], commit: string): Promise<boolean> {
    return (await this.git("rev-list", "-n1", commit, "--not", ...tips, "--")) === "";
  }

  /** Where each branch last stood, by the reflogs of this worktree and the main one. A branch's own goes with it. */
  async sightings(): Promise<Map<string, Sighting>> {
    const { root, main } = this.#project;
    const logs = (root === main ? ["HEAD"] : ["main-worktree/HEAD", "HEAD"]).map((head) =>
      this.git("log", "-g", `-n${maxReflogLines}`, "--date=unix", "--format=%H %gd %gs", head, "--"),
    );
    const all = (await Promise.all(logs)).flatMap((log = "") => sightingsIn(linesOf(log).reverse()));
    return new Map(all.sort(([, a], [, b]) => a.at - b.at));
  }
}

/** The lines and the result have the oldest first. */
function sightingsIn(reflog: readonly string[]): [string, Sighting][] {
  const found: [string, Sighting][] = [];
  const hadWork = new Map<string, string>();
  let [before, hasWork] = ["", false];
  for (const line of reflog) {
    const [, tip = "", time, event = ""] = /^(\w+) \S+@\{(\d+)\} ?(.*)/.exec(line) ?? [];
    const [at, [, left, entered = ""]] = [Number(time), /^checkout: moving from (\S+) to (\S+)/.exec(event) ?? []];
    const merged = /^merge (\S+): (?:Fast-forward|Merge made)/.exec(event)?.[1];
    if (left && before) {
      found.push([left, { tip: before, at, hadWork: hasWork }]);
      hadWork.set(left, hasWork ? before : "");
      // A branch that stands elsewhere now may be a new one of that name.
      hasWork = hadWork.get(entered) === tip;
    } else if (/^(?:commit|cherry-pick|revert|am)\b/.test(event)) hasWork = true;
    else if (event.startsWith("reset:") && tip !== before) hasWork = false;
    if (merged) found.push([merged, { tip, at, hadWork: true }]);
    before = tip;
  }
  return found;
}
