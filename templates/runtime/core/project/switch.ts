// The off switch. A choice is saved for the project's id, so that it covers all clones, and for the folder, so that
// it covers all below and outlasts a change of remote. A file in `.git` keeps it through a move, and for another user.

import { native, upFrom } from "../base/paths.ts";
import type { ServerUrl } from "../base/url.ts";
import { boundScope, type Choice, type Choices, folderName } from "./choices.ts";
import { firstPlaceOf } from "./first-release.ts";
import { localId, type Project } from "./project.ts";
import type { SwitchFacts } from "./switch-facts.ts";

export interface Switch {
  /** Undefined when the policy decides. */
  readonly enabled: boolean | undefined;
  /** Another folder than the project's top whose choice turns it off. */
  readonly offAt?: string;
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

export function switchOf(
  choices: Choices,
  project: Project,
  { isMarked, markedAbove, ids, renamed }: SwitchFacts,
): Switch {
  const { id, root, main, gitFolder } = project;
  const isOff = (name: string | undefined) => choices.get(name).enabled === false;
  const chosenAt = (folder: string): boolean | undefined => {
    const { enabled, project: madeFor } = choices.ofFolder(folder);
    // An `enable` does not pass to another project that comes to lie in the folder.
    const isCurrent = madeFor === id || (folder !== root && folder !== main);
    if (enabled === false || (enabled && isCurrent)) return enabled;
    return isOff(ids.get(folder)) || markedAbove.includes(folder) ? false : undefined;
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
  const wasOff = !own && [project.refusedId, ...unencodedIds(choices, project)].some(isOff);
  if (isMarked || wasOff || (!chosenAt(main) && project.earlierIds.some(isOff))) return { enabled: false };
  // A repository needs an `enable` of its own where the policy asks for one. A plain folder takes its parent's.
  const isInherited = !gitFolder && nearest(upFrom(root)) !== undefined;
  const lines = [
    ...[root, main, native(project.directory)].map(upFrom),
    ...(own ? [] : renamed.map((folder) => [folder])),
  ];
  return offAmong(...lines) ?? { enabled: own ?? first ?? (isInherited || undefined) };
}

/** Whether the nearest choice above a folder is off. For a project that Git cannot name. */
export function isFolderOff(choices: Choices, directory: string): boolean {
  const chosen = upFrom(native(directory)).map((folder) => choices.ofFolder(folder).enabled);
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
  const others = [firstId, ...choices.idsFor(id)].filter((name) => name !== id);
  choices.change(id, { ...change(choices.get(id)), project: undefined });
  for (const name of new Set(others)) {
    const choice = choices.get(name);
    // Another repository's "off" stands, as the first release cannot tell the two apart.
    if ((choice.project ?? id) === id || choice.enabled !== false)
      choices.change(name, { ...change(choice), project: id });
  }
}

/** Saves the choice, and gives the folders in which an earlier one to the contrary stands. */
export async function setSwitch(choices: Choices, project: Project, enabled: boolean): Promise<string[]> {
  changeProject(choices, project, () => ({ enabled }));
  for (const folder of insideOf(project)) {
    for (const name of [folderName(folder), await localId(folder)]) choices.change(name, { enabled: undefined });
  }
  const here = folderName(project.root);
  choices.change(here, { enabled, project: project.id });
  return choices.folders().filter((folder) => {
    const choice = choices.ofFolder(folder);
    const isBelow = upFrom(folderName(folder)).slice(1).includes(here);
    if (enabled) return choice.enabled === false && (isBelow || choice.project === project.id);
    return isBelow && choice.enabled && choices.get(choice.project).enabled;
  });
}
