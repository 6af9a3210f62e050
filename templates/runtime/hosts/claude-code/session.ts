// The running Claude Code, as closures: `$` itself may not be kept in an object.

import type { Port } from "../../core/base/port.ts";
import type { ApiMessage, Engine, Row } from "./api.ts";
import type { ProjectSettings } from "./project-variables.ts";

export interface Session {
  /** Survives a compaction and a resume, and changes at /clear. */
  id(): Promise<string>;
  /** Changes at /cd. */
  root(): Promise<string>;
  model(): Promise<string>;
  /** The messages of the main conversation, or of a subagent. */
  rows(agentId?: string): Promise<readonly Row[]>;
  /** What the next request to the model starts with. */
  sent(): Promise<readonly ApiMessage[]>;
  projectSettings(): Promise<ProjectSettings>;
  /** Reads the environment anew. */
  port(): Promise<Port>;
  writeFile(path: string, text: string): Promise<void>;
  /** Has Claude Code ask again which tools the model gets. */
  offerAgain(): void;
}

export function createSession($: Engine, port: () => Promise<Port>): Session {
  return {
    id: () => $.session.id(),
    root: () => $.session.root(),
    model: () => $.session.model(),
    async rows(agentId) {
      const rows = await $.session.messages(agentId ? { agentId } : {});
      return "deny" in rows ? [] : rows;
    },
    sent: () => $.session.messages({ as: "api" }),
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
