// What Pi loads. It would compile the plugin with Babel, for two seconds after each setup and each reboot, but leaves
// a package of the type "module" to the runtime. That keeps a module for good, so `/reload` needs a new name for a new file.

import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Pi } from "./api.ts";

export default async function (pi: Pi): Promise<void> {
  const name = "./extension.js";
  const changedAt = statSync(fileURLToPath(new URL(name, import.meta.url))).mtimeMs;
  const extension: typeof import("./extension.ts") = await import(`${name}?${Math.round(changedAt)}`);
  extension.default(pi);
}
