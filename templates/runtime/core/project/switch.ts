// The off switch. A choice is saved for the project's id, so that it covers all clones, and for the folder, so that
// it covers all below and outlasts a change of remote. A mark in the folder keeps an "off" through a move.

import { native, upFrom } from "../base/paths.ts";
import type { Port } from "../base/port.ts";
import { type Choice, Choices, choicesPath, folderName, usualChoicesPath } from "./choices.ts";
import { type Mark, markOf, marksOf, present } from "./marks.ts";
import { migrate } from "./migration.ts";
import { foldersAround, hasId, localId, type Project } from "./project.ts";

/** What the user chose for a project. `enabled` is undefined when the policy decides. */
export interface Switch extends Choice {
  /** Another folder than the project's top whose choice turns it off. */
  readonly offAt?: string | undefined;
  /** The mark that turns it off, where no choice of this user's does. It may have come with a clone. */
  readonly offBy?: string | undefined;
}

/** The folders from the working folder up to the project's top, without that. */
export function insideOf({ directory, root }: Project): string[] {
  const folders = upFrom(native(directory));
  return folders.slice(0, Math.max(0, folders.indexOf(root)));
}

/** Each project is surveyed once. A later `disable` is in the choices. */
const surveys = new WeakMap<Project, { marks: Mark[]; renamed: string[] }>();

/** The marks at and above the project, and the checkouts that were switched off under another id and have its id now. */
async function survey(port: Port, choices: Choices, project: Project) {
  const around = foldersAround(project);
  const others = choices.folders().filter((folder) => {
    const { enabled, project: madeFor } = choices.ofFolder(folder);
    return enabled === false && madeFor !== project.id && !around.includes(folder);
  });
  const [marks, ...isRenamed] = await Promise.all([
    present(port, around.flatMap(marksOf)),
    ...others.map((folder) => hasId(port, folder, project.id).catch(() => false)),
  ]);
  return { marks, renamed: others.filter((_, i) => isRenamed[i]) };
}

function decide(choices: Choices, project: Project, marks: readonly Mark[], renamed: readonly string[]): Switch {
  const { id, root, main } = project;
  const own = choices.get(id).enabled;
  const chosenAt = (folder: string): boolean | undefined => {
    if (marks.some((mark) => mark.folder === folder)) return false;
    const { enabled, project: madeFor } = choices.ofFolder(folder);
    // An `enable` does not pass to another project that comes to lie in the folder.
    return enabled && madeFor !== id && [root, main].includes(folder) ? undefined : enabled;
  };
  const nearest = (folders: readonly string[]) => folders.find((folder) => chosenAt(folder) !== undefined);

  const wasOff = () => project.earlierIds.some((earlier) => choices.get(earlier).enabled === false);
  if (own === false || (!chosenAt(root) && !chosenAt(main) && wasOff())) return { enabled: false };
  const above = [...[root, main, native(project.directory)].map(upFrom), ...(own ? [] : renamed.map((one) => [one]))];
  const offAt = [insideOf(project), ...(chosenAt(root) ? [] : above)]
    .map(nearest)
    .find((folder) => folder !== undefined && !chosenAt(folder));
  if (offAt !== undefined) return { enabled: false, offAt: offAt === root ? undefined : offAt };
  // A repository needs an `enable` of its own where the policy asks for one. A plain folder takes its parent's.
  const isInherited = !project.gitFolder && nearest(upFrom(root)) !== undefined;
  return { enabled: own ?? chosenAt(root) ?? (isInherited || undefined) };
}

/** Throws `BadChoices`. */
export async function switchOf(port: Port, choices: Choices, project: Project): Promise<Switch> {
  const found = surveys.get(project) ?? (await survey(port, choices, project));
  surveys.set(project, found);
  const marks = await present(port, [markOf(project.root, project.gitFolder), ...found.marks]);
  const decideBy = async (file: Choices): Promise<Switch> => {
    await migrate(file, project);
    const choice = decide(file, project, marks, found.renamed);
    if (choice.enabled !== false || decide(file, project, [], found.renamed).enabled === false) return choice;
    return { ...choice, offBy: marks.find(({ folder }) => folder === (choice.offAt ?? project.root))?.path };
  };
  // A terminal may lack the XDG_STATE_HOME that this process has, and an "off" from there holds too.
  const usual = await usualChoicesPath(port).catch(() => undefined);
  const text = usual && usual !== (await choicesPath(port)) && (await port.readFile(usual).catch(() => ""));
  const [here, there] = [await decideBy(choices), text ? await decideBy(new Choices(text)) : undefined];
  return { ...(there?.enabled === false ? there : here), scopes: choices.get(project.id).scopes };
}

/** Whether the nearest choice above a folder is off. For a project that Git cannot name. */
export function isFolderOff(choices: Choices, directory: string): boolean {
  const chosen = upFrom(native(directory)).map((folder) => choices.ofFolder(folder).enabled);
  return chosen.find((enabled) => enabled !== undefined) === false;
}

/** Saves the choice, and gives the folders in which an earlier one to the contrary stands. */
export async function setSwitch(choices: Choices, project: Project, enabled: boolean): Promise<string[]> {
  const oldNames = await migrate(choices, project);
  const lifted = enabled ? oldNames : [];
  for (const folder of insideOf(project)) lifted.push(folderName(folder), await localId(folder));
  for (const name of lifted) choices.change(name, { enabled: undefined });
  const here = folderName(project.root);
  choices.change(project.id, { enabled, project: undefined });
  choices.change(here, { enabled, project: project.id });
  return choices.folders().filter((folder) => {
    const choice = choices.ofFolder(folder);
    const isBelow = upFrom(folderName(folder)).slice(1).includes(here);
    if (enabled) return choice.enabled === false && (isBelow || choice.project === project.id);
    return isBelow && choice.enabled && choices.get(choice.project).enabled;
  });
}
