// Brings what earlier releases saved in projects.json under today's names. An old name is a digest of a folder, or a
// remote as one checkout spelled it, so it can be resolved only when that project is seen.

import { type Choices, folderName } from "./choices.ts";
import { firstPlaceOf } from "./first-release.ts";
import { foldersAround, localId, type Project } from "./project.ts";

/**
 * Moves the project's old entries to its own, which a command that changes the choices then saves. An "off" is copied
 * instead, as it may stand for another checkout too. Gives the old names, whose "off" only an `enable` may lift.
 */
export async function migrate(choices: Choices, project: Project): Promise<string[]> {
  const { id, firstId, refusedId } = project;
  const isOff = (name: string | undefined) => choices.get(name).enabled === false;
  const names = choices.names().filter((name) => name !== id && !name.startsWith(folderName("")));

  // The second release kept copies under the first one's ids, which name the project that they were made for.
  const oldNames = names.filter((name) => (choices.madeFor(name) ?? (name === firstId && id)) === id);
  for (const name of oldNames) {
    const [own, old] = [choices.get(id), choices.get(name)];
    choices.change(id, {
      enabled: isOff(name) ? false : (own.enabled ?? old.enabled),
      scopes: { ...old.scopes, ...own.scopes },
    });
    choices.change(name, { enabled: isOff(name) ? false : undefined, scopes: undefined });
  }

  // The first release's `disable` kept a remote's letters outside ASCII, which its plugin encoded.
  const unencoded = names.filter(
    (name) => /^git:.*[^ -~]/.test(name) && `git:${firstPlaceOf(`https://${name.slice(4)}`)}` === firstId,
  );
  if (choices.get(id).enabled === undefined && [refusedId, ...unencoded].some(isOff))
    choices.change(id, { enabled: false });

  // It saved a folder's choice under the folder's id alone.
  for (const folder of names.some((name) => name.startsWith("local:")) ? foldersAround(project) : []) {
    if (choices.ofFolder(folder).enabled === undefined && isOff(await localId(folder)))
      choices.change(folderName(folder), { enabled: false });
  }
  return oldNames;
}
