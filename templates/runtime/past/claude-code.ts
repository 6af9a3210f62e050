// Claude Code keeps each conversation as JSON lines in `projects/NAME/`. Its subagents and side requests lie deeper.

import { member, stringAt } from "../core/base/json.ts";
import type { JsonObject } from "../core/base/plan.ts";
import type { ModelName } from "../core/capture/journal.ts";
import { typedWords } from "../core/privacy/typed-words.ts";
import { filesBelow, firstRowIn, folderOf, type Pick, rowsIn, textIn } from "./files.ts";
import { type Finder, type OnDamage, type PastPrompt, timeOf } from "./source.ts";

/** Stands for an address that the user had set, which the transcript does not name. */
export const customEndpoint = "custom endpoint";

const common = ["type", "timestamp", "cwd", "isSidechain"];
const marks = ["isMeta", "isCompactSummary", "origin", "promptSource", "turnOrigin", "entrypoint", "teamName"];
const picks: Pick[] = [
  { with: ['"type":"api-request-route"'], fields: ["type", "provider"] },
  { with: ['"feedbackTyped":true'], fields: [...common, "feedbackTyped", "userFeedback"] },
  { with: ['"type":"queued_command"'], fields: [...common, "attachment"] },
  { with: ['"type":"assistant"'], fields: ["type", "isSidechain", "requestId", "message.id", "message.model"] },
  { with: ['"type":"user"'], without: ['"tool_use_id":'], fields: [...common, ...marks, "message.content"] },
];

/** What Claude Code itself writes as the user's message. */
const hostsOwn =
  /^\s*(?:<(?:command|local-command|bash|task|teammate|user-memory)-|\[Request interrupted|Implement the following plan|This session is being continued|Caveat: The messages below)/;

/** By the names that `claudeProvider` gives them. */
const routes = new Map([
  ...["anthropic", "bedrock", "vertex", "foundry", "mantle"].map((name) => [name, name] as const),
  ["anthropicAws", "anthropic-aws"],
  ["customEndpoint", customEndpoint],
]);

/** For the releases that record no route. Each provider's ids have a form of their own. */
function providerOfAnswer(row: JsonObject): string | undefined {
  const [id = "", request = ""] = [stringAt(row.message, "id"), stringAt(row, "requestId")];
  if (id.startsWith("msg_bdrk_")) return "bedrock";
  if (id.startsWith("msg_vrtx_")) return "vertex";
  return id.startsWith("msg_01") && request.startsWith("req_01") ? "anthropic" : undefined;
}

function wordsOf(row: JsonObject): { text: string; isDoubtful: PastPrompt["isDoubtful"] } | undefined {
  if (row.type === "attachment") {
    const { attachment } = row;
    const isTyped = member(attachment, "origin", "kind") === "human" && member(attachment, "commandMode") === "prompt";
    return isTyped ? { text: textIn(member(attachment, "prompt")), isDoubtful: false } : undefined;
  }
  if (row.type !== "user" || row.isMeta || row.isCompactSummary) return undefined;
  // What the person said on refusing a tool. The same words in the tool's result could be the tool's own.
  if (row.feedbackTyped) return { text: stringAt(row, "userFeedback") ?? "", isDoubtful: false };
  const [text, origin] = [textIn(member(row, "message", "content")), member(row, "origin", "kind")];
  if (origin) return origin === "human" ? { text, isDoubtful: false } : undefined;
  // Older releases name no origin, and newer ones none for a script.
  const isScripted = row.promptSource || row.turnOrigin || row.teamName || /^sdk/.test(String(row.entrypoint));
  return { text, isDoubtful: isScripted ? true : !row.entrypoint && "if alone" };
}

function* promptsIn(path: string, onDamage: OnDamage): Iterable<PastPrompt> {
  let route: string | undefined;
  let model: ModelName | undefined;
  const unanswered: Omit<PastPrompt, "model">[] = [];
  const answered = () => unanswered.splice(0).map((prompt) => ({ ...prompt, model }));
  for (const row of rowsIn(path, picks, onDamage)) {
    const id = stringAt(row.message, "model");
    if (row.isSidechain) continue;
    if (row.type === "api-request-route" && row.provider !== route) {
      // What is unanswered was not typed to the provider that the conversation is resumed with.
      yield* answered();
      [route, model] = [stringAt(row, "provider"), undefined];
    } else if (row.type === "assistant" && id && id !== "<synthetic>") {
      model = { provider: route ? routes.get(route) : providerOfAnswer(row), id };
      yield* answered();
    }
    const words = wordsOf(row);
    if (!words || hostsOwn.test(words.text)) continue;
    const { text, isDoubtful } = words;
    unanswered.push({ at: timeOf(row.timestamp), text: typedWords(text), folder: stringAt(row, "cwd"), isDoubtful });
  }
  yield* answered();
}

export const claudeCode: Finder = (onDamage) =>
  filesBelow(`${folderOf("CLAUDE_CONFIG_DIR", ".claude")}/projects`, ".jsonl", 2).flatMap(({ path }) => {
    const first = firstRowIn(path, { with: ['"cwd":'], fields: common }, onDamage);
    const [folder, session] = [stringAt(first, "cwd"), /([^\\/]+)\.jsonl$/.exec(path)?.[1]];
    if (!folder || !session || first?.isSidechain) return [];
    return { session, folder, startedAt: timeOf(first?.timestamp), prompts: () => promptsIn(path, onDamage) };
  });
