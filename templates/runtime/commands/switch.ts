// `pcgen enable` and `pcgen disable`.

import { Failure } from "../core/base/failure.ts";
import { native, upFrom } from "../core/base/paths.ts";
import { clearPrompts } from "../core/capture/outbox.ts";

import { folderName } from "../core/project/choices.ts";
import type { Project } from "../core/project/project.ts";
import { checkoutOnDisk } from "../core/project/repository.ts";
import { setSwitch, switchOf } from "../core/project/switch.ts";
import { markPath, readSwitchFacts } from "../core/project/switch-facts.ts";
import type { Connection } from "../core/server/connection.ts";
import { removeFile, replaceFile } from "../engine/port.ts";
import { changingChoices } from "./choices.ts";

/** Without Git's help only the folder can be switched off, and not the project's other clones. */
async function disableFolder(connection: Connection, failure: Failure) {
  const root = (await checkoutOnDisk(connection.port, connection.directory)) ?? native(connection.directory);
  await changingChoices(async (choices) => choices.change(folderName(root), { enabled: false, project: undefined }));
  await clearPrompts(connection.port, "disable", ({ project }) => upFrom(project.root).includes(root));
  return { project: "", root, enabled: false, unidentified: failure.message };
}

async function mark({ id, gitFolder }: Project, enabled: boolean): Promise<void> {
  try {
    if (gitFolder && enabled) await removeFile(markPath(gitFolder));
    else if (gitFolder) replaceFile(markPath(gitFolder), `${id}\n`);
  } catch {
    // The checkout may be read-only, or another user's. The choices hold without the mark.
  }
}

export async function setEnabled(connection: Connection, enabled: boolean) {
  const project = await connection
    .project()
    .catch((error) => (error instanceof Failure && !enabled ? error : Promise.reject(error)));
  if (project instanceof Failure) return disableFolder(connection, project);
  const contrary = await changingChoices(async (choices) => {
    const folders = await setSwitch(choices, project, enabled);
    const isOff = async (other: Project) =>
      project.earlierIds.includes(other.id) ||
      switchOf(choices, other, await readSwitchFacts(connection.port, choices, other)).enabled === false;
    if (!enabled) await clearPrompts(connection.port, "disable", (prompt) => isOff(prompt.project).catch(() => true));
    return folders;
  });
  await mark(project, enabled);
  return {
    project: project.id,
    root: project.root,
    enabled,
    [enabled ? "still_off" : "still_on"]: contrary,
    unknown_to_first_release: Boolean(project.refusedId),
  };
}
