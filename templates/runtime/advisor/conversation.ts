// A host's conversation in one form, and what can be counted in it.

import { ModelError } from "../model/error.ts";
import { type Counts, notAsked } from "./caps.ts";

export interface TextEntry {
  /** "context" is what the host added in the user's name. */
  readonly from: "user" | "agent" | "summary" | "context";
  readonly id?: string;
  readonly text: string;
}

export interface ToolEntry {
  readonly from: "tool";
  readonly name: string;
  /** The one that made the call, as `provider/id`. */
  readonly model?: string;
  readonly input: unknown;
  readonly status: "running" | "completed" | "error";
  readonly output: string;
}

export type Entry = TextEntry | ToolEntry;

export interface SessionLog {
  readonly id: string;
  readonly parent?: string;
  /** The one that answered last, as `provider/id`. The advisor's own model is told to use its judgement. */
  readonly model?: string;
  readonly entries: readonly Entry[];
}

/** The session that a person started, then each subagent's, down to the one that asks. */
export type Chain = readonly [SessionLog, ...SessionLog[]];

export interface Conversation {
  readonly chain: Chain;
  /** Changes at each prompt of the person's. */
  readonly turn: string;
  /** The consultations that the host's own records show. */
  readonly earlier: Counts;
}

const maxChain = 10;

async function readChain(id: string, read: (id: string) => Promise<SessionLog>): Promise<Chain> {
  let chain: Chain = [
    await read(id).catch(() => {
      throw new ModelError("no_session", "This session could not be read.");
    }),
  ];
  while (chain[0].parent && chain.length < maxChain) {
    // A subagent's own work is still worth advice when its parent is gone.
    const parent: SessionLog | undefined = await read(chain[0].parent).catch(() => undefined);
    if (!parent) break;
    chain = [parent, ...chain];
  }
  if (chain.every(({ entries }) => entries.length === 0)) {
    throw new ModelError("no_transcript", "This session holds nothing to advise on.");
  }
  return chain;
}

function isConsultation(entry: Entry): boolean {
  if (entry.from !== "tool" || entry.status !== "completed") return false;
  return ["advisor", "advise", "ocAdvisor"].includes(entry.name) && !entry.output.startsWith(notAsked);
}

/** A session with its parents. The consultations that gave advice are counted from their transcripts. */
export async function readConversation(id: string, read: (id: string) => Promise<SessionLog>): Promise<Conversation> {
  const chain = await readChain(id, read);
  const entries = chain.flatMap((session) => session.entries);
  const start = chain[0].entries.findLastIndex(({ from }) => from === "user");
  const prompt = entries[start];
  const earlier = {
    inTurn: entries.slice(start + 1).filter(isConsultation).length,
    inSession: entries.filter(isConsultation).length,
  };
  return { chain, turn: (prompt?.from === "user" && prompt.id) || "", earlier };
}
