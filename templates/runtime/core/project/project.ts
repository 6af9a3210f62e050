// Which project a folder belongs to.

import { numberAt } from "../base/json.ts";
import { native, resolved, upFrom } from "../base/paths.ts";
import type { Port } from "../base/port.ts";
import { readRecord } from "../base/records.ts";
import { codePoints, digestOf, sha256 } from "../base/text.ts";
import { redact } from "../privacy/secrets.ts";
import { birthOf, earlierIds, machineId } from "./checkout.ts";
import { firstPlaceOf, firstReleaseKey } from "./first-release.ts";
import { type Generation, generationOf, lastGeneration } from "./generation.ts";
import { addressOf, ownerOf, placeOf } from "./remote.ts";
import { Programs, type Remote, type Repository } from "./repository.ts";

const maxIdLength = 256;
const minTimeoutMs = 2000;
/** How far clones of clones on this machine are followed. */
const maxHops = 4;

export interface Project {
  /** `git:<host>/<path>` or `local:<sha256>`: the same for every clone and worktree, on every host. */
  readonly id: string;
  /** The id that the Server is given. A local one is made this machine's own, as others may have the same path. */
  readonly serverId: string;
  /** The id that the first release gave this checkout. Undefined when it holds a credential, or was another repository's. */
  readonly firstId?: string | undefined;
  /** The first release gave that id to other repositories too. */
  readonly isFirstIdShared: boolean;
  /** The first release ran in this home while the checkout was there. */
  readonly hadFirstRelease: boolean;
  /** The ids that this checkout had before, the newest first. */
  readonly earlierIds: readonly string[];
  /** A first release's id that this project must not send or use. A `disable` under it still holds. */
  readonly refusedId?: string | undefined;
  /** Where the host was started. */
  readonly directory: string;
  /** The top of the Git worktree, or else the directory. */
  readonly root: string;
  /** The top of the main checkout, or else the directory. */
  readonly main: string;
  readonly gitFolder?: string | undefined;
  /** The file that tells a repository without a remote from the next one in its folder. */
  readonly generationFile?: string | undefined;
}

interface Name {
  readonly id: string;
  readonly isInHome?: boolean;
  readonly generation?: Generation;
}

/** The folders whose choices bear on a project. */
export const foldersAround = ({ directory, root, main }: Project) => [
  ...new Set([native(directory), root, main].flatMap(upFrom)),
];

export const localId = async (folder: string) => `local:${await sha256(native(folder))}`;

/** Each repository that follows another in a folder is a project of its own. */
const numberedId = (folder: string, number: number) => localId(number ? `${folder}\0${number}` : folder);

async function localName(port: Port, folder: string, gitFolder?: string): Promise<Name> {
  const generation = await generationOf(port, native(folder), gitFolder);
  return { id: await numberedId(folder, generation.number), generation };
}

const holdsCredential = (place: string) => /[^/]@|\?/.test(place) || redact(place) !== place;

async function gitId(place: string, isHidden = false): Promise<string> {
  return isHidden || codePoints(`git:${place}`) > maxIdLength ? `git:sha256:${await sha256(place)}` : `git:${place}`;
}

export async function configuredId(id: string): Promise<string> {
  return codePoints(id) > maxIdLength ? `sha256:${await sha256(id)}` : id;
}

export async function serverIdOf(port: Port, id: string): Promise<string> {
  return id.startsWith("local:") ? `local:${await sha256(`${await machineId(port)}\0${id}`)}` : id;
}

/** The id that the first release gave a remote, unless it holds a credential. */
export async function firstIdOf(remote: string): Promise<string | undefined> {
  const place = firstPlaceOf(remote);
  return place && !holdsCredential(place) ? gitId(place) : undefined;
}

/** Undefined when the remote names no host. */
export async function idOfUrl(programs: Programs, url: string) {
  const written = addressOf(url);
  const address = written && (await programs.withSshConfig(written));
  const place = address && placeOf(address);
  if (!place) return undefined;
  // Forges ignore the case of a path.
  const plain = place.toLowerCase().replace(/[^!-~]+/gu, (letters) => encodeURI(letters.toWellFormed()));
  return { id: await gitId(plain, holdsCredential(place)), isInHome: ownerOf(address) !== undefined };
}

/** A clone of a folder is that folder's project. */
async function idOfFolder(programs: Programs, { main }: Repository, { url }: Remote, hops: number) {
  if (/^(?!file:\/\/)\w[\w+.-]+:/.test(url)) return undefined;
  const folder = resolved(main, url.replace(/^file:\/\/(localhost)?/, "").replace(/^\/(?=[A-Za-z]:)/, ""));
  const source = hops < maxHops ? await programs.repositoryAt(folder).catch(() => undefined) : undefined;
  const isWhole = source && [source.root, source.gitFolder].some((path) => nameOf(path) === nameOf(folder));
  if (isWhole) return idOf(programs, source, hops + 1);
  const gone = folder.replace(/[\\/]\.git$/, "");
  return { id: await numberedId(gone, await lastGeneration(programs.port, native(gone))) };
}

const nameOf = (path: string) => path.replace(/.*[\\/]/, "");

async function idOf(programs: Programs, repository: Repository, hops = 0): Promise<Name> {
  const { remote } = repository;
  // `insteadOf` may lead to a mirror on this machine, which says less than the remote as it was written.
  const found =
    remote &&
    ((await idOfUrl(programs, remote.url)) ??
      (await idOfUrl(programs, remote.written)) ??
      (await idOfFolder(programs, repository, remote, hops)));
  return found ?? localName(programs.port, repository.main, repository.gitFolder);
}

/** Git is asked only about a checkout whose config holds the project's name. */
export async function hasId(port: Port, folder: string, id: string): Promise<boolean> {
  const config = await port.readFile(`${folder}/.git/config`);
  if (!config?.toLowerCase().includes(id.replace(/.*\//, ""))) return false;
  const programs = programsOf(port, 0);
  const repository = await programs.repositoryAt(folder);
  return repository !== undefined && (await idOf(programs, repository)).id === id;
}

/** An alias such as `work:` means what each user's config says. */
function isAlias({ remote }: Repository, id: string): boolean {
  const host = remote && addressOf(remote.written)?.host.toLowerCase();
  return Boolean(host && !host.includes(".") && id.split(/[:/]/)[1] !== host);
}

async function hadFirstRelease(port: Port, gitFolder: string | undefined): Promise<boolean> {
  const record = await readRecord(port, firstReleaseKey);
  const madeAt = record && gitFolder && / (\d+) [+-]\d{4}/.exec((await birthOf(port, gitFolder)) ?? "")?.[1];
  return record !== undefined && !(1000 * Number(madeAt) > (numberAt(record, "until") ?? Infinity));
}

export const programsOf = (port: Port, timeoutMs: number) => new Programs(port, Math.max(timeoutMs, minTimeoutMs));

/** Throws a `Failure` when Git or SSH fails: a guess would file this project's memory under another id. */
export async function identify(port: Port, directory: string, timeoutMs = 0): Promise<Project> {
  const programs = programsOf(port, timeoutMs);
  const repository = await programs.repositoryAt(directory);
  const firstPlace = repository && firstPlaceOf(repository.first.remote);
  const first = firstPlace ? await gitId(firstPlace) : await localId(repository?.first.folder ?? directory);
  const known = async ({ id, generation }: Name, root: string, gitFolder?: string) => ({
    id,
    directory,
    root,
    gitFolder,
    generationFile: generation?.file,
    serverId: await serverIdOf(port, id),
    hadFirstRelease: await hadFirstRelease(port, gitFolder),
    earlierIds: await earlierIds(port, id, root, gitFolder),
  });
  if (!repository || (await programs.isBesideDotfiles(directory, repository))) {
    const name = await localName(port, directory);
    const folder = await known(name, native(directory));
    const firstId = name.generation?.number ? undefined : name.id;
    return { ...folder, main: folder.root, firstId, isFirstIdShared: true, refusedId: repository && first };
  }
  const name = await idOf(programs, repository);
  const firstId = name.generation?.number ? undefined : first;
  return {
    ...(await known(name, repository.root, repository.gitFolder)),
    ...(firstPlace && holdsCredential(firstPlace) ? { refusedId: first } : { firstId }),
    isFirstIdShared: name.isInHome || !firstPlace || isAlias(repository, name.id),
    main: repository.main,
  };
}

/** The id that `identify` would give, without a note of the checkout. It throws as that does. */
export async function idAt(port: Port, directory: string, timeoutMs: number): Promise<string> {
  const programs = programsOf(port, timeoutMs);
  const repository = await programs.repositoryAt(directory);
  const isPlain = !repository || (await programs.isBesideDotfiles(directory, repository));
  return (await (isPlain ? localName(port, directory) : idOf(programs, repository))).id;
}

/** Changes with the project's remotes, or when its folder gains, loses or changes its repository. It starts no process. */
export async function stateOf(port: Port, { gitFolder, root, generationFile }: Project): Promise<string> {
  const [config, generation] = await Promise.all(
    [`${gitFolder ?? `${root}/.git`}/config`, generationFile].map(
      (path) => path && port.readFile(path).catch(() => ""),
    ),
  );
  // It may be stored, and a remote may hold a credential.
  return digestOf(
    JSON.stringify([config?.replace(/^(?!\s*(?:\[remote|\[url|url\b|insteadof\b)).*\s*/gim, ""), generation]),
  );
}
