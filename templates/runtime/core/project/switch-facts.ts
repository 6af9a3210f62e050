// What bears on a project's switch besides its own entry in the choices.

import { native, upFrom } from "../base/paths.ts";
import type { Port } from "../base/port.ts";
import type { Choices } from "./choices.ts";
import { idOf, localId, type Project, programsOf } from "./project.ts";

export interface SwitchFacts {
  /** The project's own checkout has the mark. */
  readonly isMarked: boolean;
  /** The checkouts above it that have one. */
  readonly markedAbove: readonly string[];
  /** By each folder at or above the project's, its id as a project of its own. The first release saved only that. */
  readonly ids: ReadonlyMap<string, string>;
  /** Checkouts that were switched off under another id, and have this project's now. */
  readonly renamed: readonly string[];
}

/** It can only turn memory off, so a download may bring one. */
export const markPath = (gitFolder: string) => `${gitFolder}/pcgen-off`;

/** One that cannot be read counts. */
async function hasMark(port: Port, gitFolder: string): Promise<boolean> {
  return (await port.readFile(markPath(gitFolder)).catch(() => "")) !== undefined;
}

async function those(folders: readonly string[], test: (folder: string) => Promise<boolean>): Promise<string[]> {
  const passes = await Promise.all(folders.map(test));
  return folders.filter((_, i) => passes[i]);
}

const markedAmong = (port: Port, folders: readonly string[]) =>
  those(folders, (folder) => hasMark(port, `${folder}/.git`));

/** Git is asked only about a checkout whose config holds the project's name. */
async function hasId(port: Port, folder: string, id: string): Promise<boolean> {
  const config = await port.readFile(`${folder}/.git/config`);
  if (!config?.toLowerCase().includes(id.replace(/.*\//, ""))) return false;
  const programs = programsOf(port, 0);
  const repository = await programs.repositoryAt(folder);
  return repository !== undefined && (await idOf(programs, repository)).id === id;
}

async function survey(port: Port, choices: Choices, { id, directory, root, main }: Project) {
  const folders = [...new Set([native(directory), root, main].flatMap(upFrom))];
  const others = choices.folders().filter((folder) => {
    const { enabled, project } = choices.ofFolder(folder);
    return enabled === false && project !== id && !folders.includes(folder);
  });
  const [ids, markedAbove, renamed] = await Promise.all([
    Promise.all(folders.map(async (folder) => [folder, await localId(folder)] as const)),
    markedAmong(
      port,
      folders.filter((folder) => folder !== root && folder !== main),
    ),
    those(others, (folder) => hasId(port, folder, id).catch(() => false)),
  ]);
  return { ids: new Map(ids), markedAbove, renamed };
}

/** Each project is surveyed once. A later `disable` is in the choices. */
const surveys = new WeakMap<Project, ReturnType<typeof survey>>();

export async function readSwitchFacts(port: Port, choices: Choices, project: Project): Promise<SwitchFacts> {
  const [surveying, marked] = [
    surveys.get(project) ?? survey(port, choices, project),
    project.gitFolder && hasMark(port, project.gitFolder),
  ];
  surveys.set(project, surveying);
  const found = await surveying.catch((error) => {
    surveys.delete(project);
    throw error;
  });
  return { ...found, isMarked: Boolean(await marked), markedAbove: await markedAmong(port, found.markedAbove) };
}
