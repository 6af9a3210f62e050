import type { Level } from "../../core/base/port.ts";

export type Toast = ReturnType<typeof toastOf>;

/** A notice as both majors take it, shown for as long as it takes to read. */
export function toastOf(level: Level, message: string) {
  const duration = Math.min(3000 + 40 * message.length, 30_000);
  return { title: "PowerContext", message, variant: level === "warn" ? "warning" : "info", duration } as const;
}
