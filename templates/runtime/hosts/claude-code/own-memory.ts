// Claude Code has a memory of its own, whose prompt claims corrections too. Its index, MEMORY.md, is in every conversation.

import type { Engine } from "./api.ts";

/** The id of its part of the system prompt, which is absent while it is turned off. */
export const ownMemorySection = "memory";

export const whichMemory =
  "Rules, decisions and corrections go in project memory, which other agents share. Keep your own memory files for what only Claude Code needs, and save nothing in both.";

/** Only Claude Code knows where the index is, as worktrees share one and a setting moves it. Asking makes no request. */
export async function readOwnMemory($: Engine): Promise<string[]> {
  const files = (await $.session.usage({ breakdown: "summary" })).context.breakdown?.memoryFiles ?? [];
  const texts = await Promise.all(files.filter(({ type }) => type === "AutoMem").map(({ path }) => $.fs.read(path)));
  // A line reads `- [Title](file.md) — hook`, and the file's name says nothing.
  return texts.flatMap((text) => text.replace(/\]\([^)]*\)/g, "]").split("\n"));
}
