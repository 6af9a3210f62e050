// Recall for a host that stores what a plugin adds. The conversation itself is the record of what it holds,
// so a resume, a rewind or a /clear needs no bookkeeping.

import { pause } from "../../core/base/time.ts";
import { type Earlier, recallFirst } from "../../core/conversation/earlier.ts";
import { type Held, heldIn } from "../../core/conversation/held.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import { type Block, newIn, textOf } from "../../core/recall/block.ts";
import { type Briefing, briefingHeading } from "../../core/recall/briefing.ts";
import type { Row } from "./api.ts";
import type { Session } from "./session.ts";

const summaryStart = "This session is being continued from a previous conversation";

const requestLeadMs = 2;

const hasBriefing = (frames: Iterable<string>) => [...frames].some((frame) => frame.includes(`\n${briefingHeading}\n`));

/** Claude Code records a summary as a user message. */
const textsIn = (rows: readonly Row[]): Earlier[] =>
  rows.filter(({ role }) => role === "user").map(({ text }) => ({ text, isSummary: text.startsWith(summaryStart) }));

/** One conversation's recall. */
export class StoredRecall {
  readonly #session: Pick<Session, "rows" | "sent">;
  /** Earlier turns may have run without memory. */
  #mayBeResumed = true;
  /** The newest prompt that the Server had something on. */
  #subject: string | undefined;
  /** What the next summary replaces. Undefined once that has its text, as more rows follow it. */
  #compacted: readonly Earlier[] | undefined;
  /** "given" is checked against the conversation, since a rewind or a refused prompt takes a briefing along. */
  #briefing: "owed" | "given" | "needless" = "owed";
  #lastHeld: Held | undefined;

  constructor(session: Pick<Session, "rows" | "sent">) {
    this.#session = session;
  }

  async #held(): Promise<Held> {
    const prompts = (await this.#session.sent()).filter(({ role }) => role === "user");
    const texts = prompts.flatMap(({ content }) => content.flatMap((block) => block.text ?? []));
    this.#lastHeld = heldIn(texts, this.#lastHeld);
    return this.#lastHeld;
  }

  /** The text to add to a prompt: what the Server knows and the conversation lacks. It may be empty. */
  async forPrompt(memory: Memory, text: string, since: number): Promise<string> {
    // The conversation is read while the Server works. The pause lets the request leave first, since Claude Code does
    // nothing else while it copies a long conversation.
    const beside = memory.isAnswering ? pause(requestLeadMs).then(() => this.#held()) : undefined;
    const owed = this.#briefing === "owed";
    let [found, briefing, held] = await Promise.all([
      memory.recall(text, since),
      owed ? memory.brief(since) : undefined,
      beside,
    ]);
    if (found) this.#subject = text;
    else if (this.#mayBeResumed && memory.isAnswering) {
      found = await recallFirst(memory, await memory.subjects(textsIn(await this.#session.rows())), since);
    }
    this.#mayBeResumed &&= !memory.isAnswering;
    if (!found && !briefing && !held) return "";
    held ??= await this.#held();
    if (this.#briefing === "given" && !hasBriefing(held.keys())) {
      this.#briefing = "owed";
      briefing = await memory.brief(since);
    }
    const added = this.#add(held, briefing, found);
    memory.announce(added, found);
    return textOf(added);
  }

  #add(held: Held, briefing: Briefing | undefined, found: Block | undefined): Block[] {
    const added = newIn([...held.values()].flat(), [briefing, found]);
    if (briefing && !briefing.isPartial) {
      this.#briefing = hasBriefing([...held.keys(), textOf(added)]) ? "given" : "needless";
    }
    return added;
  }

  beforeCompaction(rows: readonly Row[]): void {
    this.#compacted = textsIn(rows);
  }

  /** The text for the work that was just compacted. It asks again, as the old blocks may be outdated. */
  async forSummary(memory: Memory): Promise<string> {
    const texts = this.#compacted;
    if (!texts) return "";
    this.#compacted = undefined;
    const subjects = [...(this.#subject ? [this.#subject] : []), ...(await memory.subjects(texts))];
    this.#briefing = "owed";
    const [found, briefing] = await Promise.all([recallFirst(memory, subjects, Date.now()), memory.brief()]);
    return textOf(this.#add(new Map(), briefing, found));
  }
}
