// The off switch. A choice is saved for the project's id, so that it covers all clones, and for the folder, so that
// it covers all below and outlasts a change of remote. A file in `.git` keeps it through a move, and for another user.

import { boundScope, type Choice, type Choices } from "./choices.ts";
import { firstPlaceOf } from "./first-release.ts";
import { native, upFrom } from "./folders.ts";
import type { Port } from "./port.ts";
import { localId, type Project } from "./project.ts";
import type { ServerUrl } from "./url.ts";

export interface Switch {
  /** Undefined when the policy decides. */
  readonly enabled: boolean | undefined;
  /** The folder above or below the project's top whose choice turns it off. */
  readonly offAt?: string;
}

const folderPrefix = "folder:";

/** Windows ignores the case of a path. */
export const folderName = (path: string) =>
  folderPrefix + (/^[A-Za-z]:/.test(path) ? native(path).toLowerCase() : path);

/** It holds the id of the project that was switched off. It can only turn memory off, so a download may bring one. */
export const markPath = (gitFolder: string) => `${gitFolder}/pcgen-off`;

const localIds = new WeakMap<Project, Promise<ReadonlyMap<string, string>>>();

/** By each folder at or above the project's, its id as a project of its own. The first release saved only that. */
function localIdsOf(project: Project): Promise<ReadonlyMap<string, string>> {
  const idsOf = async (folders: ReadonlySet<string>) =>
    new Map(await Promise.all([...folders].map(async (folder) => [folder, await localId(folder)] as const)));
  const ids =
    localIds.get(project) ?? idsOf(new Set([native(project.directory), project.root, project.main].flatMap(upFrom)));
  localIds.set(project, ids);
  return ids;
}

/** The folders from the working folder up to the project's top, without that. */
function insideOf({ directory, root }: Project): string[] {
  const folders = upFrom(native(directory));
  return folders.slice(0, Math.max(0, folders.indexOf(root)));
}

/** The entry that the first release reads, unless it was made for another repository with the same id there. */
function firstChoice(choices: Choices, { id, firstId }: Project): Choice {
  const choice = choices.get(firstId);
  return (choice.project ?? id) === id ? choice : {};
}

/** The first release's `disable` kept a remote's letters outside ASCII, which its plugin encoded. */
function unencodedIds(choices: Choices, { firstId }: Project): string[] {
  const isThisOne = (id: string) =>
    /^git:.*[^ -~]/.test(id) && `git:${firstPlaceOf(`https://${id.slice(4)}`)}` === firstId;
  return choices.names().filter(isThisOne);
}

/** What is known of a project's switch besides the choices. */
export async function readMarks(port: Port, project: Project) {
  const { gitFolder } = project;
  const [mark, ids] = await Promise.all([
    gitFolder && port.readFile(markPath(gitFolder)).catch(() => ""),
    localIdsOf(project),
  ]);
  return { mark: mark?.trim(), ids };
}

export function switchOf(
  choices: Choices,
  project: Project,
  { mark, ids }: Awaited<ReturnType<typeof readMarks>>,
): Switch {
  const { id, root, main, gitFolder } = project;
  const isOff = (name: string | undefined) => choices.get(name).enabled === false;
  const chosenAt = (folder: string): boolean | undefined => {
    const { enabled, project: madeFor } = choices.get(folderName(folder));
    const isCurrent = madeFor === id || (folder !== root && folder !== main);
    if (enabled === undefined || (enabled && !isCurrent)) return isOff(ids.get(folder)) ? false : undefined;
    // An `enable` in another clone undoes a `disable` in this one.
    return !enabled && isCurrent && choices.get(madeFor).enabled ? undefined : enabled;
  };
  const nearest = (folders: readonly string[]) => folders.find((folder) => chosenAt(folder) !== undefined);
  const offAmong = (...lines: (readonly string[])[]): Switch | undefined => {
    const folder = lines.map(nearest).find((found) => found !== undefined && !chosenAt(found));
    return folder === undefined ? undefined : { enabled: false, ...(folder !== root && { offAt: folder }) };
  };

  const [own, first] = [choices.get(id).enabled, firstChoice(choices, project).enabled];
  if (own === false || first === false) return { enabled: false };
  const inside = offAmong(insideOf(project));
  if (inside || chosenAt(root)) return inside ?? { enabled: true };
  const isMarked = mark !== undefined && !(mark === id && own);
  const wasOff = !own && [project.refusedId, ...unencodedIds(choices, project)].some(isOff);
  if (isMarked || wasOff || (!chosenAt(main) && project.earlierIds.some(isOff))) return { enabled: false };
  // A repository needs an `enable` of its own where the policy asks for one. A plain folder takes its parent's.
  const isInherited = !gitFolder && nearest(upFrom(root)) !== undefined;
  const lines = [root, main, native(project.directory)].map(upFrom);
  return offAmong(...lines) ?? { enabled: own ?? first ?? (isInherited || undefined) };
}

/** Whether the nearest choice above a folder is off. For a project that Git cannot name. */
export function isFolderOff(choices: Choices, directory: string): boolean {
  const chosen = upFrom(native(directory)).map((folder) => choices.get(folderName(folder)).enabled);
  return chosen.find((enabled) => enabled !== undefined) === false;
}

export function scopeBoundTo(choices: Choices, project: Project, server: ServerUrl): string | undefined {
  return boundScope(choices.get(project.id), server) ?? boundScope(firstChoice(choices, project), server);
}

/** Changes the project's entry, and those that plugins of the first release read for its checkouts. */
export function changeProject(
  choices: Choices,
  { id, firstId = id }: Project,
  change: (choice: Choice) => Choice,
): void {
  const others = [firstId, ...choices.namesFor(id)].filter((name) => name !== id && !name.startsWith(folderPrefix));
  choices.change(id, { ...change(choices.get(id)), project: undefined });
  for (const name of new Set(others)) {
    const choice = choices.get(name);
    // Another repository's "off" stands, as the first release cannot tell the two apart.
    if ((choice.project ?? id) === id || choice.enabled !== false)
      choices.change(name, { ...change(choice), project: id });
  }
}

/** Saves the choice, and gives the folders below in which an earlier one keeps memory on. */
export async function setSwitch(choices: Choices, project: Project, enabled: boolean): Promise<string[]> {
  changeProject(choices, project, () => ({ enabled }));
  const ids = await localIdsOf(project);
  const inside = insideOf(project).flatMap((folder) => [folderName(folder), ids.get(folder) ?? ""]);
  for (const name of inside) choices.change(name, { enabled: undefined });
  const here = folderName(project.root);
  choices.change(here, { enabled, project: project.id });
  const isOnBelow = (name: string) => {
    const choice = upFrom(name).slice(1).includes(here) ? choices.get(name) : {};
    return choice.enabled && choices.get(choice.project).enabled;
  };
  return enabled
    ? []
    : choices
        .names()
        .filter(isOnBelow)
        .map((name) => name.slice(folderPrefix.length));
}
