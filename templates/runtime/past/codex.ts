// Codex keeps each thread as JSON lines below `sessions/`. Its adapter reads a new prompt's row in the same way.

import { isArray, member, stringAt } from "../core/base/json.ts";
import type { Json } from "../core/base/plan.ts";
import type { Row } from "../core/capture/unconfirmed.ts";
import { privateTag, splitPrivate } from "../core/privacy/private-parts.ts";
import { typedWords } from "../core/privacy/typed-words.ts";
import { filesBelow, firstRowIn, folderOf, type Pick, rowsIn } from "./files.ts";
import { type Finder, type OnDamage, type PastPrompt, timeOf } from "./source.ts";

/** One of ours, or what its own /init expands to. */
const command = /^\$pc-[a-z]+\b|^Generate a file named AGENTS\.md that serves/;

/** `codex exec` puts piped input after the request. Its editors put files and selected code before a heading. */
export function requestIn(prompt: string): string {
  const [own = ""] = prompt.endsWith("</stdin>") ? prompt.split("\n\n<stdin>\n", 1) : [prompt];
  // People write the shorter heading too, but an editor's part always opens with a title.
  const heading = /^\s*# /.test(own) ? /^## My request(?: for Codex)?:/m : /^## My request for Codex:/m;
  const parts = own.includes("## My request") ? own.split(heading) : [own];
  const request = parts.pop() ?? "";
  if (parts.length === 0) return own;
  // The end of a private part must not pass for the request. Selected code may hold a tag that never closes.
  return splitPrivate(parts.join("")).isUnclosed && request.match(privateTag)
    ? own.slice(own.search(privateTag))
    : request.trim();
}

function rowOf(message: string, prompt: string): Row {
  const text = requestIn(prompt);
  return { message, text, toStore: command.test(text) ? "" : typedWords(text) };
}

export function promptIn(row: Json | undefined): Row | undefined {
  const item = member(row, "payload", "item");
  const [message, content] = [stringAt(item, "id"), member(item, "content")];
  if (stringAt(item, "type") !== "UserMessage" || !message || !isArray(content)) return undefined;
  return rowOf(message, content.map((part) => stringAt(part, "text") ?? "").join(""));
}

const inPayload = (...names: string[]) => ["timestamp", "type", ...names.map((name) => `payload.${name}`)];
const heading = {
  with: ['"type":"session_meta"'],
  fields: inPayload("id", "cwd", "source", "thread_source", "model_provider"),
};
const picks: Pick[] = [
  { with: ['"type":"turn_context"'], fields: inPayload("cwd", "model") },
  { with: ['"type":"thread_settings_applied"'], fields: inPayload("thread_settings.model_provider_id") },
  { with: ['"type":"UserMessage"'], fields: inPayload("item", "started_at_ms") },
  // The form of earlier releases.
  { with: ['"type":"user_message"'], fields: inPayload("type", "message", "kind") },
];

function* promptsIn(path: string, meta: Json | undefined, onDamage: OnDamage): Iterable<PastPrompt> {
  const isDoubtful = !["cli", "vscode"].includes(stringAt(meta, "source") ?? "");
  let provider = stringAt(meta, "model_provider");
  let turn: Json | undefined;
  /** Earlier releases write a turn's model after its prompt. */
  let early: Omit<PastPrompt, "model" | "folder"> | undefined;
  const inTurn = (prompt: NonNullable<typeof early>) => {
    const id = stringAt(turn, "model");
    return { ...prompt, model: id ? { provider, id } : undefined, folder: stringAt(turn, "cwd") };
  };
  for (const row of rowsIn(path, picks, onDamage)) {
    const { payload } = row;
    provider = stringAt(member(payload, "thread_settings"), "model_provider_id") ?? provider;
    if (row.type === "turn_context") turn = payload;
    const isOld = stringAt(payload, "type") === "user_message" && (stringAt(payload, "kind") ?? "plain") === "plain";
    const text = (isOld ? rowOf("", stringAt(payload, "message") ?? "") : promptIn(row))?.toStore;
    if (early && (text || row.type === "turn_context")) {
      yield inTurn(early);
      early = undefined;
    }
    if (!text || row.type !== "event_msg") continue;
    const prompt = { at: timeOf(member(payload, "started_at_ms") ?? row.timestamp), text, isDoubtful };
    if (turn) yield inTurn(prompt);
    else early = prompt;
  }
  if (early) yield inTurn(early);
}

export const codex: Finder = (onDamage) =>
  ["sessions", "archived_sessions"]
    .flatMap((name) => filesBelow(`${folderOf("CODEX_HOME", ".codex")}/${name}`, ".jsonl", 4))
    .flatMap(({ path }) => {
      const { payload: meta, timestamp } = firstRowIn(path, heading, onDamage) ?? {};
      const [session, folder, author = "user"] = ["id", "cwd", "thread_source"].map((name) => stringAt(meta, name));
      // A subagent's source is an object.
      if (!session || !folder || author !== "user" || typeof member(meta, "source") === "object") return [];
      return { session, folder, startedAt: timeOf(timestamp), prompts: () => promptsIn(path, meta, onDamage) };
    });
