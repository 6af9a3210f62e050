// The variables of a project's own files that the user has allowed with `pcgen enable`.

import type { Port } from "../base/port.ts";
import { readRecord, writeRecord } from "../base/records.ts";
import { sha256 } from "../base/text.ts";
import type { ProjectVariable } from "../settings/settings.ts";
import type { Project } from "./project.ts";

/** The user's word is for one value in one checkout and its worktrees. The value may be a token, so it is not kept. */
const keyOf = async ({ id, main }: Project, { name, value }: ProjectVariable) =>
  `allowed-${await sha256(JSON.stringify([id, main, name, value]))}` as const;

export const isAllowed = async (port: Port, project: Project, variable: ProjectVariable) =>
  (await readRecord(port, await keyOf(project, variable))) !== undefined;

/** Tells whether it was recorded. */
export const allow = async (port: Port, project: Project, variable: ProjectVariable) =>
  writeRecord(port, await keyOf(project, variable), {});
