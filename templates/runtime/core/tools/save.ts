// What `pc_remember` and `pc_memory_revise` do beyond their own request.

import { Failure } from "../base/failure.ts";
import { isArray, member } from "../base/json.ts";
import type { Json, JsonObject, Tool } from "../base/plan.ts";
import { byteLength, keepEnds, oneLine } from "../base/text.ts";
import { maxEntryBytes, wordsOf } from "../entries/entry.ts";
import { entryIn } from "../entries/list.ts";
import type { Access } from "../server/client.ts";
import { type Reply, strongEtag } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { itemsIn, lookUp, stringIn } from "../server/lookup.ts";
import { linesIn } from "../server/request.ts";
import { previewOf } from "./preview.ts";
import { type Permitted, Refusal, type Role } from "./role.ts";

const maxEntriesAtOnce = 30;

/** The search's hit for the entry that has this text already. */
export async function findSaved({ plan }: Connection, access: Access, text: string) {
  const { plainSearch } = plan.lookups;
  if (!plainSearch) return undefined;
  const reply = await lookUp(access, plainSearch, { query: keepEnds(text, plan.limits.query) });
  const hit = itemsIn(reply, plainSearch).find(
    (item) => wordsOf(stringIn(item, plainSearch, "text") ?? "") === wordsOf(text),
  );
  return hit && { hit, entry: entryIn(hit, plainSearch) };
}

/** Each project's last save. Saves take turns, since a model can ask for the same one twice in a step. */
const lastSave = new WeakMap<Connection, Promise<unknown>>();

/** Saves a text unless an entry has it. When that cannot be told it is saved, as a repeat does less harm than a loss. */
function save({ connection, access, tool, request }: Permitted, args: JsonObject): Promise<Reply> {
  if (!tool.savesOnce) return request({ args });
  const saving = Promise.allSettled([lastSave.get(connection)]).then(async () => {
    const found = await findSaved(connection, access, String(args.text)).catch(() => undefined);
    if (!found) return request({ args });
    const { kind } = found.entry;
    const otherKind =
      args.kind && args.kind !== kind ? `, with the kind ${kind}. Revise that entry to change its kind` : "";
    const records = [member(found.hit, "memory") ?? found.hit];
    return { data: { changed: false, note: `This text is saved already${otherKind}.`, records }, etag: undefined };
  });
  lastSave.set(connection, saving);
  return saving;
}

/** The lines of a text, each with those that are indented below it. */
function itemsOf(text: string): string[] {
  const lines = text.split("\n").filter((line) => line.trim());
  const margin = lines[0]?.search(/\S/) ?? 0;
  const items: string[] = [];
  for (const line of lines) {
    if (line.search(/\S/) > margin) items.push(`${items.pop()}\n${line.trim()}`);
    else items.push(...linesIn(line));
  }
  return items;
}

/** The arguments for each entry. A line of `more` that starts with no known kind has the first entry's. */
function entriesOf(args: JsonObject, { savesSeveral, shown }: Tool): JsonObject[] {
  const { more, ...first } = args;
  if (!savesSeveral || typeof more !== "string") return [args];
  const kinds = member(shown.properties, "kind", "enum");
  const others = itemsOf(more).map((line) => {
    const [, word = "", text = ""] = /^[[*`]*(\w+(?:[ -]\w+)?)[*`]*(?:\]:?|:)[*`]*\s+(.+)/s.exec(line) ?? [];
    const kind = word.toLowerCase().replace(/[ _]/, "-");
    return { ...first, ...(isArray(kinds) && kinds.includes(kind) ? { kind, text } : { text: line }) };
  });
  return [first, ...others];
}

const tooLong = (name: string, text: Json | undefined) =>
  typeof text === "string" && byteLength(text) > maxEntryBytes
    ? [`${name} must be at most ${maxEntryBytes} bytes`]
    : [];

/** An entry that the Server refuses holds up no other. Any other failure would meet the rest too. */
async function saveAll(call: Permitted, entries: readonly JsonObject[]): Promise<Reply> {
  const outcomes: string[] = [];
  let [failures, isStopped] = [0, false];
  for (const entry of entries) {
    const reply: Reply | Failure | undefined = isStopped ? undefined : await save(call, entry).catch(Failure.from);
    let outcome = "not saved";
    if (reply instanceof Failure) {
      outcome = `${reply.isUncertain ? "perhaps saved" : "not saved"} (${reply.message})`;
      isStopped = !reply.isAboutContent;
      failures++;
    } else if (reply) outcome = member(reply.data, "changed") === false ? "there already" : "saved";
    outcomes.push(`${outcome}: ${oneLine(String(entry.text), 80)}`);
  }
  if (failures > 0)
    throw new Refusal("not_all_saved", `Tell the user which entries were saved.\n${outcomes.join("\n")}`);
  return { data: { entries: outcomes }, etag: undefined };
}

export const saves: Role = {
  faults(args, tool) {
    const entries = entriesOf(args, tool);
    if (tool.savesSeveral && typeof (args.more ?? "") !== "string")
      return ["more must be a text, with an entry on each line"];
    if (entries.length > maxEntriesAtOnce) return [`more can have at most ${maxEntriesAtOnce - 1} entries`];
    return entries.flatMap(({ text }, at) => tooLong(at === 0 ? "text" : `line ${at} of more`, text));
  },
  preview(args, tool) {
    const entries = entriesOf(args, tool);
    return entries.length > 1
      ? entries.map(({ kind, text }) => oneLine(`[${kind}] ${text}`, Infinity)).join("\n")
      : previewOf(args);
  },
  run(call) {
    const entries = entriesOf(call.args, call.tool);
    return entries.length > 1 ? saveAll(call, entries) : save(call, entries[0] ?? call.args);
  },
};

export const revises: Role = {
  prepare: async (_, args) => (typeof args.etag === "string" ? { ...args, etag: strongEtag(args.etag) } : args),
  faults: ({ text }) => tooLong("text", text),
  async run({ connection, access, args: { artifact_id }, request }) {
    const { entryState } = connection.plan.lookups;
    const reply =
      entryState && artifact_id && (await lookUp(access, entryState, { artifact_id }).catch(() => undefined));
    // The Server would take the new text, and still never recall it.
    if (entryState && reply && stringIn(reply, entryState, "state") === "forgotten") {
      const advice = `Save the text as a new entry, or have the user run \`pcgen memory restore ${artifact_id}\`.`;
      throw new Refusal("entry_forgotten", `Nothing was changed: this entry is forgotten. ${advice}`);
    }
    return request();
  },
};
