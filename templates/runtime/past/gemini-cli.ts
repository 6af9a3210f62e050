// Gemini CLI keeps each conversation as JSON lines in `tmp/NAME/chats/`. Its adapter reads a new prompt's row in the same way.

import { isArray, member, parseJsonFile, stringAt } from "../core/base/json.ts";
import type { Json } from "../core/base/plan.ts";
import type { Row } from "../core/capture/unconfirmed.ts";
import { typedWords } from "../core/privacy/typed-words.ts";
import { textOf } from "../engine/models/places.ts";
import { filesBelow, firstRowIn, folderOf, type Pick, rowsIn } from "./files.ts";
import { type Finder, type OnDamage, type PastPrompt, timeOf } from "./source.ts";

/** The host joins the files that a prompt names with @ to its end. */
const filesStart = /\n?--- Content from referenced (?:files|context) ---|\nContent from @/;
/** What the host puts before a hint that was typed during a turn. */
const steering = "User steering update:";

const textsIn = (parts: Json | undefined) => (isArray(parts) ? parts : []).map((part) => stringAt(part, "text") ?? "");
export const withoutFiles = (text: string) =>
  text.includes("Content from ") ? (text.split(filesStart, 1)[0] ?? "") : text;

/** `end` is where the prompt's own parts end. */
export function promptIn(row: Json | undefined, end?: number): Row | undefined {
  const [message, shown] = [stringAt(row, "id"), member(row, "displayContent")];
  if (stringAt(row, "type") !== "user" || !message) return undefined;
  const text = textsIn(member(row, "content")).slice(0, end).join("");
  if (!shown) return { message, text, toStore: typedWords(withoutFiles(text)), isPlain: true };
  // It is what was typed, or in a retry what began the turn. The host rewrites a prompt from its first @ on.
  const [typed = "", ...more] = textsIn(shown);
  const start = typed.trim().replace(/@[\s\S]*/, "@");
  const isPrompt = start.startsWith("/") ? text.startsWith(start) : text.includes(start) && !typed.startsWith(steering);
  return { message, text, toStore: isPrompt && more.length === 0 ? typedWords(typed) : "" };
}

const heading = { with: ['"sessionId":'], fields: ["sessionId", "startTime", "kind"] };
const picks: Pick[] = [
  { with: ['"type":"gemini"'], fields: ["type", "model"] },
  {
    with: ['"type":"user"'],
    without: ['"functionResponse":'],
    fields: ["type", "id", "timestamp", "content", "displayContent"],
  },
];

/** The transcript has a shell's output, a script's prompt and a hook's retry as the user's too. This list has none. */
function typedInTerminal(home: string): Set<string> {
  const list = parseJsonFile(textOf(`${home}/logs.json`));
  return new Set((isArray(list) ? list : []).map((one) => typedWords(stringAt(one, "message") ?? "").trim()));
}

function* promptsIn(path: string, typed: Set<string>, onDamage: OnDamage): Iterable<PastPrompt> {
  /** A prompt that a hook has stopped is recorded too, and no answer follows it. */
  let unanswered: Omit<PastPrompt, "model"> | undefined;
  for (const row of rowsIn(path, picks, onDamage)) {
    const [id, last = ""] = [stringAt(row, "model"), textsIn(row.content).at(-1)];
    if (id && unanswered) yield { ...unanswered, model: { id } };
    const text = promptIn(row, last.trimStart().startsWith("<hook_context>") ? -1 : undefined)?.toStore;
    if (id || text) unanswered = undefined;
    if (text && !text.startsWith("<session_context>"))
      unanswered = { at: timeOf(row.timestamp), text, isDoubtful: !typed.has(text.trim()) };
  }
  // An erase must see it, as its answer may yet come.
  if (unanswered) yield { ...unanswered, model: undefined };
}

export const geminiCli: Finder = (onDamage) =>
  filesBelow(`${folderOf("GEMINI_CLI_HOME", "")}/.gemini/tmp`, ".project_root", 2).flatMap(({ path: rootFile }) => {
    const [home, folder] = [rootFile.slice(0, -"/.project_root".length), textOf(rootFile).trim()];
    let typed: Set<string> | undefined;
    return filesBelow(`${home}/chats`, ".jsonl", 1).flatMap(({ path }) => {
      const first = firstRowIn(path, heading, onDamage);
      const [session, kind = "main"] = [stringAt(first, "sessionId"), stringAt(first, "kind")];
      if (!session || !folder || kind !== "main") return [];
      const prompts = () => {
        typed ??= typedInTerminal(home);
        return promptsIn(path, typed, onDamage);
      };
      return { session, folder, startedAt: timeOf(first?.startTime), prompts };
    });
  });
