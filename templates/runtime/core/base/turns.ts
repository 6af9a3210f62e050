// Taking turns between processes. Claude Code's sandbox has no file locks, so this needs only the store.

import type { Port } from "./port.ts";
import { Problem } from "./problem.ts";
import { keysOf, writeRecord } from "./records.ts";
import { pause } from "./time.ts";

/** No turn takes this long, so a claim of this age was left by a process that died. */
const abandonedAfterMs = 10_000;
const maxPauseMs = 500;

/** Each writes its claim before it looks for others, so of two at once at least one steps back. */
export async function inTurn<T>(port: Port, work: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    const claim = `claim-${Date.now()}-${crypto.randomUUID()}` as const;
    if (!(await writeRecord(port, claim, {})))
      throw new Problem("pcgen's state folder cannot be written", "Run `pcgen doctor`.");
    try {
      const others = (await keysOf(port, "claim-")).filter((key) => key !== claim);
      const abandoned = others.filter((key) => !(Math.abs(Date.now() - Number(key.split("-")[1])) < abandonedAfterMs));
      for (const key of abandoned) await port.store.remove(key);
      if (others.length === abandoned.length) return await work();
    } finally {
      await port.store.remove(claim);
    }
    await pause(Math.random() * Math.min(20 * tries, maxPauseMs));
  }
}
