// That one process is at a piece of the learner's work, so that no other pays for the same.

import { numberAt } from "../core/base/json.ts";
import type { Port } from "../core/base/port.ts";
import { keysOf, readRecord, writeRecord } from "../core/base/records.ts";
import { inTurn } from "../core/base/turns.ts";

/** The holder renews it, so the work of a process that was killed is soon free again. */
export const leaseMs = 15_000;

/** Another process is at it. */
export class Busy extends Error {}

export async function leased<T>(port: Port, subject: string, work: () => Promise<T>): Promise<T> {
  const key = `lease-${subject}` as const;
  const renew = () => writeRecord(port, key, { at: Date.now() });
  await inTurn(port, async () => {
    for (const other of await keysOf(port, "lease-")) {
      const age = Date.now() - (numberAt(await readRecord(port, other), "at") ?? 0);
      if (Math.abs(age) >= leaseMs) await port.store.remove(other);
      else if (other === key) throw new Busy();
    }
    await renew();
  });
  let renewing: Promise<unknown> | undefined;
  const keep = () => {
    renewing = renew();
    timer = setTimeout(keep, leaseMs / 3);
  };
  let timer = setTimeout(keep, leaseMs / 3);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    await renewing;
    await port.store.remove(key);
  }
}
