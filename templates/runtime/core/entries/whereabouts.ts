// The fates of the paths that entries name. A turn looks at the disk, and Git is asked only about a path that is
// missing there, once for each commit. The store keeps Git's answers under digests of the names.

import { isObject, member } from "../base/json.ts";
import { resolved } from "../base/paths.ts";
import { readRecord, writeRecord } from "../base/records.ts";
import { digestOf, sha256 } from "../base/text.ts";
import { within } from "../base/time.ts";
import { type Fate, fatesOf } from "../project/fates.ts";
import { GitChanges } from "../project/git-changes.ts";
import type { Project } from "../project/project.ts";
import type { Connection } from "../server/connection.ts";

const maxAnswers = 1000;
const [pluginTimeoutMs, commandTimeoutMs] = [10_000, 120_000];
/** After Git has failed, or has ended with the host that ran it. */
const retryMs = 600_000;
/** The share of a request's time limit for which a turn waits for Git. */
const briefShare = 1 / 6;

/** Marks of what is checked out and of what is staged. */
interface State {
  readonly head: string;
  readonly index: number | undefined;
}

interface Answer extends Fate, State {
  /** The commit in whose history the name means nothing. */
  readonly clearAt?: string | undefined;
  /** Git was asked, and has not answered. */
  readonly retryAt?: number | undefined;
}

type Answers = ReadonlyMap<string, Answer>;

const all = new WeakMap<Connection, Whereabouts>();
const ownFolders = new WeakMap<Project, Promise<string | undefined>>();

export class Whereabouts {
  /** A command asks Git anew, and waits for it. */
  isPatient = false;
  readonly #connection: Connection;
  #asking: { readonly since: number; readonly work: Promise<unknown> } | undefined;

  private constructor(connection: Connection) {
    this.#connection = connection;
  }

  static of(connection: Connection): Whereabouts {
    const whereabouts = all.get(connection) ?? new Whereabouts(connection);
    all.set(connection, whereabouts);
    return whereabouts;
  }

  /** It has only the names that are not paths on disk, and whose fate is known in time. Throws when Git fails. */
  async fates(project: Project, names: readonly string[]): Promise<ReadonlyMap<string, Fate>> {
    const distinct = project.gitFolder ? [...new Set(names)] : [];
    const areThere = await Promise.all(distinct.map((name) => this.#exists(project, name)));
    const missing = distinct.filter((_, at) => !areThere[at]);
    if (missing.length === 0) return new Map();
    if (this.isPatient) return this.#ask(project, missing, await this.#state(project), await this.#read(project));

    const { known, unknown } = await this.#lookUp(project, missing, true);
    if (unknown.length === 0) return known;
    // Questions take turns, and share one wait.
    const since = this.#asking?.since ?? Date.now();
    const work = Promise.allSettled([this.#asking?.work])
      .then(() => this.#lookUp(project, unknown))
      .then(async (now) => [...now.known, ...(await this.#ask(project, now.unknown, now.state, now.answers))])
      .finally(() => {
        if (this.#asking?.work === work) this.#asking = undefined;
      });
    this.#asking = { since, work };
    const leftMs = since + this.#connection.settings.requestTimeoutMs * briefShare - Date.now();
    return new Map([...known, ...((await within(Math.max(0, leftMs), work)) ?? [])]);
  }

  /** What cannot be looked at is not called missing. */
  #exists({ root }: Project, path: string): Promise<boolean> {
    return this.#connection.port.modifiedAt(`${root}/${path.replace(/^\/|\/$/g, "")}`).then(
      (at) => at !== undefined,
      () => true,
    );
  }

  /** It changes with each `git mv`, merge or checkout, and takes one look at the disk. */
  async indexTime(project: Project): Promise<number | undefined> {
    return this.#connection.port.modifiedAt(`${await this.#ownFolder(project)}/index`).catch(() => undefined);
  }

  /** A linked worktree has a folder of its own within Git's. */
  #ownFolder(project: Project): Promise<string | undefined> {
    const { root, gitFolder } = project;
    const find = async () => {
      const text = await this.#connection.port.readFile(`${root}/.git`).catch(() => "");
      const linked = /^gitdir: (.+)/.exec(text ?? "")?.[1];
      return linked ? resolved(root, linked) : gitFolder;
    };
    const folder = ownFolders.get(project) ?? find();
    ownFolders.set(project, folder);
    return folder;
  }

  async #state(project: Project): Promise<State> {
    const [{ port }, { gitFolder }, own] = [this.#connection, project, await this.#ownFolder(project)];
    const read = (path: string) => port.readFile(path).catch(() => undefined);
    const head = (await read(`${own}/HEAD`)) ?? "";
    const ref = /^ref: (.+)/.exec(head)?.[1] ?? "HEAD";
    const [index, ...refs] = await Promise.all([
      this.indexTime(project),
      read(`${gitFolder}/${ref}`),
      // A push makes a change of the main branch everyone's.
      read(`${gitFolder}/${ref.replace("refs/heads/", "refs/remotes/origin/")}`),
      port.modifiedAt(`${gitFolder}/packed-refs`),
      read(`${own}/reftable/tables.list`),
      read(`${gitFolder}/reftable/tables.list`),
    ]);
    return { head: digestOf(JSON.stringify([head, refs])), index };
  }

  async #read(project: Project): Promise<Answers> {
    const answers = member(await readRecord(this.#connection.port, await keyOf(project)), "answers");
    return new Map(isObject(answers) ? (Object.entries(answers) as [string, never][]) : []);
  }

  async #holds(project: Project, answer: Answer, { head, index }: State): Promise<boolean> {
    const { livesAt, departure, retryAt } = answer;
    if (retryAt) return Date.now() < retryAt;
    if (answer.head === head && answer.index === index) return true;
    for (const path of [livesAt, departure?.to]) if (path && !(await this.#exists(project, path))) return false;
    return livesAt && !departure ? true : answer.head === head && departure?.reach !== "uncommitted";
  }

  /** A question that is under way has left the mark of one that failed, though its answer is worth waiting for. */
  async #lookUp(project: Project, names: readonly string[], mayWait = false) {
    const wasAsking = this.#asking;
    const [state, answers] = await Promise.all([this.#state(project), this.#read(project)]);
    const known = new Map<string, Fate>();
    const check = async (name: string) => {
      const answer = answers.get(markOf(name));
      if (answer?.retryAt && mayWait && (wasAsking || this.#asking)) return;
      if (answer && (await this.#holds(project, answer, state))) known.set(name, answer);
    };
    await Promise.all(names.map(check));
    return { known, unknown: names.filter((name) => !known.has(name)), state, answers };
  }

  async #ask(project: Project, names: readonly string[], state: State, before: Answers): Promise<Map<string, Fate>> {
    if (names.length === 0) return new Map();
    const { port } = this.#connection;
    const keep = async (answerOf: (name: string) => Answer, kept = names) => {
      const fresh = new Map(kept.slice(-maxAnswers).map((name) => [markOf(name), answerOf(name)]));
      const answers = [...[...before].filter(([mark]) => !fresh.has(mark)), ...fresh].slice(-maxAnswers);
      await writeRecord(port, await keyOf(project), { answers: Object.fromEntries(answers) });
    };
    // Only the new commits are read for a word that has never been a path, such as "Node.js".
    const [since, ...others] = this.isPatient ? [] : new Set(names.map((name) => before.get(markOf(name))?.clearAt));
    if (!this.isPatient) await keep(() => ({ ...state, retryAt: Date.now() + retryMs }));
    const git = new GitChanges(port, project.root, this.isPatient ? commandTimeoutMs : pluginTimeoutMs);
    const [commit, exists] = [await git.head(), (path: string) => this.#exists(project, path)];
    const fates = await fatesOf(git, exists, commit ? names : [], others.length === 0 ? since : undefined);
    const hasLeft = (name: string) => fates.get(name)?.departure !== undefined;
    await keep(
      (name) => ({ ...state, ...fates.get(name), clearAt: fates.get(name)?.wasNever ? commit : undefined }),
      [...names.filter((name) => !hasLeft(name)), ...names.filter(hasLeft)],
    );
    return fates;
  }
}

/** A key that looked like a number would not keep its place in a record. */
const markOf = (name: string) => `_${digestOf(name)}`;

const keyOf = async ({ root }: Project) => `paths-${(await sha256(root)).slice(0, 32)}` as const;
