// What earlier releases did not record, and pcgen adds when it meets their home.

import { writeRecord } from "../core/base/records.ts";
import { firstReleaseKey } from "../core/project/first-release.ts";
import { markOf } from "../core/project/marks.ts";
import type { Connection } from "../core/server/connection.ts";
import { readingChoices } from "./choices.ts";
import { placeMark } from "./switch.ts";

export async function upgradeHome({ port }: Connection, hasFirstRelease: boolean): Promise<void> {
  if (hasFirstRelease) await writeRecord(port, firstReleaseKey, { until: Date.now() });
  const disabled = await readingChoices(async (choices) =>
    choices.folders().filter((folder) => choices.ofFolder(folder).enabled === false),
  ).catch(() => []);
  // Reading fails on a folder, and gives nothing where there is none.
  const exists = async (path: string) => (await port.readFile(path).catch(() => "")) !== undefined;
  for (const folder of disabled) {
    const isRepository = (await exists(`${folder}/.git`)) || (await exists(markOf(folder, folder).path));
    if (!isRepository && (await exists(folder))) await placeMark(markOf(folder));
  }
}
