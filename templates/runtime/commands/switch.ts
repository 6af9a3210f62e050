// `pcgen enable` and `pcgen disable`.

import { Failure } from "../core/base/failure.ts";
import { native, upFrom } from "../core/base/paths.ts";
import { Problem } from "../core/base/problem.ts";
import { clearPrompts } from "../core/capture/outbox.ts";
import { folderName } from "../core/project/choices.ts";
import { type Mark, markOf, marksOf, present } from "../core/project/marks.ts";
import type { Project } from "../core/project/project.ts";
import { checkoutOnDisk } from "../core/project/repository.ts";
import { insideOf, setSwitch, switchOf } from "../core/project/switch.ts";
import type { Connection } from "../core/server/connection.ts";
import { port, removeFile, replaceFile } from "../engine/port.ts";
import { changingChoices, readingChoices } from "./choices.ts";

/** Gives its path once it is there. The folder may be read-only, or another user's, and the choices hold without it. */
export async function placeMark(mark: Mark): Promise<string | undefined> {
  try {
    // One that came with a download may be a link, which must not be written through.
    await removeFile(mark.path);
    replaceFile(mark.path, "Memory is off here and below, by 'pcgen disable'. 'pcgen enable' removes this file.\n");
  } catch {
    // An earlier one may still be there.
  }
  return (await present(port, [mark]))[0]?.path;
}

async function removeMarks(project: Project): Promise<void> {
  const marks = [markOf(project.root, project.gitFolder), ...[project.root, ...insideOf(project)].flatMap(marksOf)];
  for (const { path } of await present(port, marks)) {
    await removeFile(path).catch((error: Error) => {
      throw new Problem(error.message, "That file keeps memory off. Remove it, or ask its owner to");
    });
  }
}

/** Without Git's help only the folder can be switched off, and not the project's other clones. */
async function disableFolder(connection: Connection, failure: Failure) {
  const checkout = await checkoutOnDisk(port, connection.directory);
  const root = checkout ?? native(connection.directory);
  await changingChoices(async (choices) => choices.change(folderName(root), { enabled: false, project: undefined }));
  await clearPrompts(port, "disable", ({ project }) => upFrom(project.root).includes(root));
  const mark = await placeMark(markOf(root, checkout && `${checkout}/.git`));
  return { project: "", root, enabled: false, unidentified: failure.message, mark, isPlainFolder: !checkout };
}

export async function setEnabled(connection: Connection, enabled: boolean) {
  const project = await connection
    .project()
    .catch((error) => (error instanceof Failure && !enabled ? error : Promise.reject(error)));
  if (project instanceof Failure) return disableFolder(connection, project);
  const { id, root, gitFolder, earlierIds } = project;
  const contrary = await changingChoices(async (choices) => {
    const folders = await setSwitch(choices, project, enabled);
    if (enabled) await removeMarks(project);
    return folders;
  });
  if (enabled) return { project: id, root, enabled, still_off: contrary };
  const mark = await placeMark(markOf(root, gitFolder));
  const isOff = async (other: Project) =>
    earlierIds.includes(other.id) || (await readingChoices((file) => switchOf(port, file, other))).enabled === false;
  await clearPrompts(port, "disable", (prompt) => isOff(prompt.project).catch(() => true));
  return { project: id, root, enabled, still_on: contrary, mark, isPlainFolder: !gitFolder };
}
