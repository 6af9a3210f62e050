// Pi keeps each session as JSON lines below `sessions/`, with all its branches.

import { member, parseJsonFile, stringAt } from "../core/base/json.ts";
import { resolved, upFrom } from "../core/base/paths.ts";
import type { ModelName } from "../core/capture/journal.ts";
import { typedWords } from "../core/privacy/typed-words.ts";
import { textOf, variable } from "../engine/models/places.ts";
import { doubtBy, templatesIn } from "./expansions.ts";
import { filesBelow, firstRowIn, folderOf, inHome, type Pick, rowsIn, textIn } from "./files.ts";
import { type Finder, type OnDamage, type PastPrompt, timeOf } from "./source.ts";

const heading = { with: ['"type":"session"'], fields: ["id", "cwd", "timestamp"] };
const picks: Pick[] = [
  { with: ['"role":"assistant"'], fields: ["type", "message.role", "message.provider", "message.model"] },
  { with: ['"role":"user"'], fields: ["type", "timestamp", "message.role", "message.content"] },
];

const agentFolder = () => folderOf("PI_CODING_AGENT_DIR", ".pi/agent");

function* promptsIn(path: string, folder: string, onDamage: OnDamage): Iterable<PastPrompt> {
  const doubt = doubtBy(templatesIn([`${agentFolder()}/prompts`, ...upFrom(folder).map((up) => `${up}/.pi/prompts`)]));
  const unanswered: Omit<PastPrompt, "model">[] = [];
  const answeredBy = (model?: ModelName) => unanswered.splice(0).map((prompt) => ({ ...prompt, model }));
  for (const { type, timestamp, message } of rowsIn(path, picks, onDamage)) {
    const [role, provider, id] = ["role", "provider", "model"].map((name) => stringAt(message, name));
    if (type !== "message") continue;
    if (role === "assistant" && id) yield* answeredBy({ provider, id });
    const text = role === "user" ? typedWords(textIn(member(message, "content"))) : "";
    if (text) unanswered.push({ at: timeOf(timestamp), text, isDoubtful: doubt(text) });
  }
  yield* answeredBy();
}

/** The usual one, and those that a variable or a setting names. */
function sessionFolders(directory: string): string[] {
  const settings = [agentFolder(), `${directory}/.pi`].map((at) => parseJsonFile(textOf(`${at}/settings.json`)));
  const named = [variable("PI_CODING_AGENT_SESSION_DIR"), ...settings.map((one) => stringAt(one, "sessionDir"))];
  const pathOf = (name: string) => (name.startsWith("~/") ? inHome(name.slice(2)) : resolved(directory, name));
  return [...new Set([`${agentFolder()}/sessions`, ...named.flatMap((name) => (name ? pathOf(name) : []))])];
}

export const pi: Finder = (onDamage, directory) =>
  sessionFolders(directory)
    .flatMap((sessions) => filesBelow(sessions, ".jsonl", 2))
    .flatMap(({ path }) => {
      const first = firstRowIn(path, heading, onDamage);
      const [session, folder] = [stringAt(first, "id"), stringAt(first, "cwd")];
      if (!session || !folder) return [];
      return { session, folder, startedAt: timeOf(first?.timestamp), prompts: () => promptsIn(path, folder, onDamage) };
    });
