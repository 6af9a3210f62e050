// Recall for a host that stores what a plugin adds. The conversation itself is the record of what it holds,
// so a resume, a rewind or a /clear needs no bookkeeping.

import { goalOf, recallFirst, subjectsOf } from "../../core/earlier.ts";
import type { Memory } from "../../core/memory.ts";
import { type Held, heldIn, withoutHeld } from "../../core/prepared.ts";
import type { Row } from "./api.ts";
import type { Session } from "./session.ts";

const summaryStart = "This session is being continued from a previous conversation";

const requestLeadMs = 2;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** One conversation's recall. */
export class StoredRecall {
  readonly #session: Pick<Session, "rows" | "sent">;
  /** Earlier turns may have run without memory. */
  #mayBeResumed = true;
  /** The newest prompt that the Server had something on. */
  #subject: string | undefined;
  /** What to ask about for the next summary. */
  #compacted: string[] = [];
  readonly #withheld = new Set<string>();
  #lastHeld: Held | undefined;

  constructor(session: Pick<Session, "rows" | "sent">) {
    this.#session = session;
  }

  /** Keeps a prompt that was written while memory was off from becoming a query later. */
  withhold(text: string): void {
    this.#withheld.add(text.trim());
  }

  /** Claude Code records a summary as a user message, and a slash command and its output as ones in tags. */
  #subjectsIn(rows: readonly Row[]): string[] {
    return subjectsOf(
      rows
        .filter(({ role, text }) => role === "user" && !text.startsWith("<") && !this.#withheld.has(text.trim()))
        .map(({ text }) => (text.startsWith(summaryStart) ? goalOf(text) : text)),
    );
  }

  async #held(): Promise<Held> {
    const prompts = (await this.#session.sent()).filter(({ role }) => role === "user");
    const texts = prompts.flatMap(({ content }) => content.flatMap((block) => block.text ?? []));
    this.#lastHeld = heldIn(texts, this.#lastHeld);
    return this.#lastHeld;
  }

  /** The block to add to a prompt, if the Server knows something that the conversation lacks. */
  async forPrompt(memory: Memory, text: string, since: number): Promise<string | undefined> {
    // The conversation is read while the Server works. The pause lets the request leave first, since Claude Code does
    // nothing else while it copies a long conversation.
    const beside = memory.isAnswering ? pause(requestLeadMs).then(() => this.#held()) : undefined;
    let [found, held] = await Promise.all([memory.recall(text, since), beside]);
    if (found) this.#subject = text;
    else if (this.#mayBeResumed && memory.isAnswering) {
      found = await recallFirst(memory, this.#subjectsIn(await this.#session.rows()), since);
    }
    this.#mayBeResumed &&= !memory.isAnswering;
    if (!found) return undefined;
    const fresh = withoutHeld(found, held ?? (await this.#held()));
    if (fresh) memory.announce(fresh);
    return fresh?.block;
  }

  beforeCompaction(rows: readonly Row[]): void {
    this.#compacted = [...(this.#subject ? [this.#subject] : []), ...this.#subjectsIn(rows)];
  }

  /** The block for the work that was just compacted. It asks again, as the old blocks may be outdated. */
  async forSummary(memory: Memory): Promise<string | undefined> {
    const found = await recallFirst(memory, this.#compacted.splice(0), Date.now());
    if (found) memory.announce(found);
    return found?.block;
  }
}
