import type { SecretFilter } from "../privacy/secrets.ts";
import type { Project } from "./project.ts";

/** Says that the checkout has had another id, whose Memory it no longer sees. */
export function renaming(project: Project, secrets: SecretFilter): string | undefined {
  const { id, earlierIds, refusedId, gitFolder, hadFirstRelease } = project;
  // A folder beside dotfiles had their id. Any other that is refused holds a credential.
  if (hadFirstRelease && gitFolder && refusedId) {
    return "This project's earlier name held a credential, so it has a new one. To go on with its earlier Memory, find that Scope with `powercontext scope list`, and run `pcgen scope --bind ID`.";
  }
  const earlier = earlierIds[0] ?? (hadFirstRelease ? refusedId : undefined);
  if (!earlier || secrets.finds(earlier) || /[^/]@/.test(earlier)) return undefined;
  const name = id.startsWith("local:") ? "a project of its own" : `the project ${id}`;
  return `This folder is now ${name}. To go on with its earlier Memory, run \`pcgen scope --bind ${earlier}\`.`;
}
