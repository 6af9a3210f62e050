// The running Claude Code, as closures: `$` itself may not be kept in an object.

import type { Port } from "../../core/base/port.ts";
import type { Engine, Row } from "./api.ts";
import type { ProjectSettings } from "./project-variables.ts";

export interface Session {
  /** Survives a compaction and a resume, and changes at /clear. */
  id(): Promise<string>;
  /** Changes at /cd. */
  root(): Promise<string>;
  model(): Promise<string>;
  /** The messages of the main conversation, or of a subagent. */
  rows(agentId?: string): Promise<readonly Row[]>;
  /** The user's texts that the next request to the model starts with. */
  sent(): Promise<readonly string[]>;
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
    async sent() {
      const prompts = (await $.session.messages({ as: "api" })).filter(({ role }) => role === "user");
      return prompts.flatMap(({ content }) => content.flatMap(({ text }) => text ?? []));
    },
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
