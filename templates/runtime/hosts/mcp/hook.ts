// One event of a host that starts pcgen, on its way through the conversation.

import { confirmPrompts, type Ending, expectPrompt, type Place } from "../../core/capture/unconfirmed.ts";
import type { Conversation } from "../../core/conversation/conversation.ts";
import type { Memory } from "../../core/conversation/memory.ts";
import type { StoredLedger } from "../../core/conversation/stored-ledger.ts";
import { splitPrivate } from "../../core/privacy/private-parts.ts";
import type { Adapter, HookEvent } from "./adapter.ts";
import { notePrivatePrompt } from "./private-prompts.ts";
import { linesWith, rowsAt, sizeOf } from "./transcript.ts";
import { noteTurn } from "./turns.ts";

/** What one event leaves for the next. */
export interface Carried {
  /** Where the newest prompt was expected. */
  place: Place;
  hasTurnEnded: boolean;
  /** While subagents run whose tool calls the host does not tell apart: how many, and a name for them. */
  delegated: { readonly count: number; readonly agent: string } | undefined;
}

export type Stored = Conversation<StoredLedger<Carried>>;

export const confirm = (adapter: Adapter, { connection, captures }: Memory, ending?: Ending) =>
  confirmPrompts(connection, captures, (place) => rowsAt(adapter, place), ending);

/** Tells the conversation what has become of it since the last prompt, and gives that prompt's row. */
async function catchUp(adapter: Adapter, conversation: Stored, transcript: string | undefined) {
  const [{ ledger }, { undo, removal, compaction }] = [conversation, adapter.signs];
  const { place } = ledger.progress;
  if (!place) return undefined;
  const shows = (sign: string | undefined) => sign !== undefined && linesWith(place, sign).length > 0;
  const [row, wasCompacted] = [place.mark ? rowsAt(adapter, place).at(-1) : undefined, shows(compaction)];
  // Codex goes on in a new file after a revert.
  if (transcript !== place.transcript || sizeOf(place.transcript) < place.from || shows(undo)) {
    ledger.clear();
    conversation.onUndone();
  } else if (place.mark && (!row || (!wasCompacted && shows(removal)))) {
    ledger.dropLast();
    conversation.onUndone();
  }
  if (wasCompacted) await conversation.onCompacted();
  return row;
}

async function onPrompt(
  adapter: Adapter,
  conversation: Stored,
  event: HookEvent & { kind: "prompt" },
  transcript?: string,
) {
  const [{ id, memory, ledger }, { text, mark: given, plainRows = false }] = [conversation, event];
  const last = await catchUp(adapter, conversation, transcript);
  const turn = await conversation.onTyped("", { text });
  const mark = turn ? (given ?? `pcgen turn ${crypto.randomUUID().slice(0, 8)}`) : "";
  const place = transcript ? { transcript, from: sizeOf(transcript), mark } : undefined;
  // A retry comes only after the end of a turn.
  const mayBeRetry = ledger.progress.hasTurnEnded && !ledger.isResumed;
  // Gemini CLI can send a command's expansion again, and then records it as typed.
  const isResent = last?.text === text && !last.toStore;
  Object.assign(ledger.progress, { place, hasTurnEnded: false, delegated: undefined });
  if (!turn) {
    // The advisor works while memory is off, and must know who calls it.
    if (memory.connection.plan.advisor.enabled) await noteTurn(adapter, memory.connection, id, false);
    return "";
  }
  const note = async (place: Place) => {
    // The turn before this one is over, even if it never told of its end.
    await confirm(adapter, memory, ({ session }) => (session === id ? "" : undefined));
    const provider = adapter.providerOf(memory.connection.directory, place.transcript);
    const model = { provider, id: event.model ?? "" };
    if (!isResent) await expectPrompt(memory.connection, id, place, mayBeRetry ? plainRows : Boolean(plainRows), model);
    if (splitPrivate(text).hidden.length > 0) await notePrivatePrompt(memory.connection, place);
  };
  const added = await conversation.onPrompt(turn, turn.message, async () => {
    await noteTurn(adapter, memory.connection, id, false);
    if (place) await note(place);
  });
  // Where the host keeps nothing of a conversation, no word of it is kept here either.
  if (!transcript) ledger.progress.subject = undefined;
  return [added, place && !given ? mark : ""].filter(Boolean).join("\n");
}

/** Gives the text to add to the conversation. Without a transcript, nothing shows that a prompt was accepted. */
export async function onEvent(
  adapter: Adapter,
  conversation: Stored,
  event: HookEvent,
  transcript?: string,
): Promise<string> {
  const { id, memory, ledger } = conversation;
  if (event.kind === "prompt") return onPrompt(adapter, conversation, event, transcript);
  if (event.kind === "compaction") return conversation.onCompacted("summary");
  if (event.kind === "delegation") {
    const { count = 0, agent = crypto.randomUUID() } = ledger.progress.delegated ?? {};
    const running = count + (event.hasEnded ? -1 : 1);
    ledger.progress.delegated = running > 0 ? { count: running, agent } : undefined;
    return "";
  }
  if (event.kind === "tool") {
    await confirm(adapter, memory);
    return conversation.onFileOpened("", event.paths);
  }
  await confirm(adapter, memory, ({ session }) => (session === id ? event.prompt : undefined));
  ledger.progress.hasTurnEnded = true;
  await noteTurn(adapter, memory.connection, id, true);
  // The host may kill this process as soon as it exits. The Server finishes a flush by itself.
  await conversation.onTurnEnd(false);
  return "";
}
