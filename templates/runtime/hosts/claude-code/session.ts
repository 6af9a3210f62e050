// The running Claude Code, as closures: `$` itself may not be kept in an object.

import type { Port } from "../../core/base/port.ts";
import type { HostModel } from "../../model/host-model.ts";
import type { Engine, Row } from "./api.ts";
import { claudeModel, readProvider } from "./model.ts";
import { readOwnMemory } from "./own-memory.ts";
import type { ProjectSettings } from "./project-variables.ts";
import { sentIn } from "./sent.ts";

export interface Session {
  readonly hostModel: HostModel;
  /** Survives a compaction and a resume, and changes at /clear. */
  id(): Promise<string>;
  /** Changes at /cd. */
  root(): Promise<string>;
  model(): Promise<string>;
  provider(): Promise<string | undefined>;
  /** The messages of the main conversation, or of a subagent. */
  rows(agentId?: string): Promise<readonly Row[]>;
  /** The user's texts that the next request to the model starts with. */
  sent(): Promise<readonly string[]>;
  /** The lines of the index of Claude Code's own memory. */
  ownMemory(): Promise<readonly string[]>;
  projectSettings(): Promise<ProjectSettings>;
  /** Reads the environment anew. */
  port(): Promise<Port>;
  writeFile(path: string, text: string): Promise<void>;
  /** Has Claude Code ask again which tools the model gets. */
  offerAgain(): void;
}

export function createSession($: Engine, port: () => Promise<Port>): Session {
  return {
    hostModel: claudeModel($),
    id: () => $.session.id(),
    root: () => $.session.root(),
    model: () => $.session.model(),
    provider: () => readProvider($),
    async rows(agentId) {
      const rows = await $.session.messages(agentId ? { agentId } : {});
      return "deny" in rows ? [] : rows;
    },
    sent: async () => sentIn(await $.session.messages({ as: "api" })),
    ownMemory: () => readOwnMemory($),
    async projectSettings() {
      const [project, local] = await Promise.all([
        $.settings.read({ source: "project" }),
        $.settings.read({ source: "local" }),
      ]);
      return { project, local };
    },
    port,
    writeFile: (path, text) => $.fs.write(path, text),
    offerAgain: () => $.ui.invalidate("tool.offer"),
  };
}
