import type { Warning } from "../settings/settings.ts";
import type { Connection } from "./connection.ts";

/** What a loaded plugin tells `pcgen doctor`. It holds no secret. */
export interface Status {
  readonly build: string;
  readonly tools: readonly string[];
  readonly serverUrl: string;
  readonly serverUrlFrom: string;
  readonly hasAuthorization: boolean;
  readonly tokenMark: number;
  readonly hasOwnerToken: boolean;
  readonly scopeId: string;
  readonly capturePrompts: boolean;
  readonly flushOnCapture: boolean;
  readonly warnings: readonly Warning[];
  readonly lastFailure: string | null;
}

/** Sixteen bits, which tell a stale token from a fresh one and cannot give it back. */
export function markOf(authorization: string): number {
  return [...authorization].reduce((mark, letter) => (mark * 257 + letter.charCodeAt(0)) % 65521, 0);
}

export function statusOf({ plan, settings, health }: Connection): Status {
  return {
    build: plan.build,
    tools: plan.tools.map(({ name }) => name),
    serverUrl: settings.server?.base ?? "",
    serverUrlFrom: settings.serverFrom,
    hasAuthorization: settings.authorization !== "",
    tokenMark: markOf(settings.authorization),
    hasOwnerToken: settings.ownerToken !== "",
    scopeId: settings.scopeId,
    capturePrompts: settings.capturePrompts,
    flushOnCapture: settings.flushOnCapture,
    warnings: settings.warnings,
    lastFailure: health.lastFailure,
  };
}
