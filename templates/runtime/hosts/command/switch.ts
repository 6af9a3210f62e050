// `pcgen enable` and `pcgen disable`.

import { folderName } from "../../core/choices.ts";
import { Failure } from "../../core/failure.ts";
import { native, upFrom } from "../../core/folders.ts";
import type { Link } from "../../core/link.ts";
import { markPath, readMarks } from "../../core/marks.ts";
import { dropSubjects } from "../../core/noted.ts";
import { Outbox } from "../../core/outbox.ts";
import type { Project } from "../../core/project.ts";
import { checkoutOnDisk } from "../../core/repository.ts";
import { setSwitch, switchOf } from "../../core/switch.ts";
import { changingChoices } from "./choices.ts";
import { removeFile, replaceFile } from "./port.ts";

/** Without Git's help only the folder can be switched off, and not the project's other clones. */
async function disableFolder(link: Link, failure: Failure) {
  const root = (await checkoutOnDisk(link.port, link.directory)) ?? native(link.directory);
  await changingChoices(async (choices) => choices.change(folderName(root), { enabled: false, project: undefined }));
  await new Outbox(link).drop(({ project }) => upFrom(project.root).includes(root));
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

export async function setEnabled(link: Link, enabled: boolean) {
  if (!enabled) await dropSubjects(link.port);
  const project = await link
    .project()
    .catch((error) => (error instanceof Failure && !enabled ? error : Promise.reject(error)));
  if (project instanceof Failure) return disableFolder(link, project);
  const contrary = await changingChoices(async (choices) => {
    const folders = await setSwitch(choices, project, enabled);
    const isOff = async (other: Project) =>
      project.earlierIds.includes(other.id) ||
      switchOf(choices, other, await readMarks(link.port, choices, other)).enabled === false;
    if (!enabled) await new Outbox(link).drop((prompt) => isOff(prompt.project).catch(() => true));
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
