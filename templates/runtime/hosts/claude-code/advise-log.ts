// The advisor's records. The sandbox cannot append, so each session has a file of its own that is written whole.

import { recordsFolder } from "../../advisor/metrics.ts";
import { member, parseJson } from "../../core/json.ts";
import type { Port } from "../../core/port.ts";
import type { Session } from "./session.ts";

export class AdviceLog {
  readonly #session: Pick<Session, "writeFile">;
  #writing: Promise<void> = Promise.resolve();

  constructor(session: Pick<Session, "writeFile">) {
    this.#session = session;
  }

  /** The requests that a session has made, in this process or before a resume. */
  async consultations(port: Port, id: string): Promise<number> {
    const text = await port.readFile(await fileOf(port, id)).catch(() => "");
    return (text ?? "").split("\n").filter((line) => Number(member(parseJson(line), "transcriptChars")) > 0).length;
  }

  /** Never throws: advice that was paid for must not be lost over its record. */
  append(port: Port, id: string, line: string): Promise<void> {
    this.#writing = this.#writing
      .then(async () => {
        const file = await fileOf(port, id);
        await this.#session.writeFile(file, ((await port.readFile(file)) ?? "") + line);
      })
      .catch((error) => port.log("warn", `The advisor's record was not written: ${error}`));
    return this.#writing;
  }
}

async function fileOf(port: Port, id: string): Promise<string> {
  return `${await recordsFolder(port)}/claude-code-${id.replace(/[^\w-]/g, "_")}.jsonl`;
}
