// What a conversation has been given. Hosts differ in where that is kept, so there are three kinds of ledger.

import type { Asked } from "../entries/catalog-keeper.ts";
import type { Entry } from "../entries/entry.ts";
import type { Block } from "../recall/block.ts";

/** A user's message, or a compaction's summary. */
export interface Message {
  readonly text: string;
  readonly isSummary?: boolean;
}

/** What a conversation is owed. It is plain data, so that a ledger can store it. */
export interface Progress extends Asked {
  /** It has had a prompt. */
  hasBegun?: boolean;
  /** When it was given a whole briefing. Undefined or 0 while one is owed. */
  briefedAt?: number;
  /** The key of the newest list of preferences that it was given. */
  preferences?: string | undefined;
  /** The newest prompt that the Server had something on, without secrets. */
  subject?: string | undefined;
  /** A compaction has taken what it was given on that subject. */
  wasCut?: boolean;
  wasEverCut?: boolean;
  /** The Server has been asked about the turns that this process did not see. */
  isCaughtUp?: boolean;
  /** Digests of the entries that an opened file need not ask about again. They go when anything is lost. */
  settled?: string[] | undefined;
  /** The files whose entries could not be read. The next opened file asks for them too. */
  filesOwed?: string[] | undefined;
  /** The Server has failed, so until then no tool call asks it. */
  filesRestUntil?: number | undefined;
}

export interface Ledger {
  readonly progress: Progress;
  /** The most that the host passes on whole. */
  readonly maxBytes?: number | undefined;
  /** Whether the conversation holds an entry with this key. */
  has(key: string): boolean;
  add(message: string, blocks: readonly Block[]): void;
  /** The same for a tool's result, where that differs. */
  addToResult?(call: string, blocks: readonly Block[]): void;
  /** Looks at the conversation, and tells whether it has lost something that it was given. */
  read?(): Promise<boolean>;
  /** The conversation may have lost any of it. A ledger that can see what is left needs no such word. */
  clear?(): void;
  /** The user's messages and the summaries before this message, oldest first. */
  messagesBefore?(message: string): readonly Message[] | Promise<readonly Message[]>;
  /** The entries that can still be taken back, oldest first. */
  entries?(): Entry[];
  takeBack?(entries: readonly Entry[]): void;
}
