// What `pc_remember` and `pc_memory_revise` do beyond their own request.

import { Failure } from "../base/failure.ts";
import { isArray, member } from "../base/json.ts";
import type { JsonObject, Tool } from "../base/plan.ts";
import { oneLine } from "../base/text.ts";
import { type Content, faultOf } from "../entries/content.ts";
import { Entries } from "../entries/entries.ts";
import { type Reply, strongEtag } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { linesIn } from "../server/request.ts";
import { ScopeRequests } from "../server/scope-requests.ts";
import { previewOf } from "./preview.ts";
import { type Permitted, Refusal, type Role } from "./role.ts";

const maxEntriesAtOnce = 30;

const entriesFor = ({ connection, access }: Permitted) => new Entries(new ScopeRequests(connection, access));

/** A policy may pin the kind, so that the model gives none. */
const contentOf = ({ kind = "memory", text = "" }: JsonObject): Content => ({ kind: String(kind), text: String(text) });

/** The tool's own request, with the stored form in place of those values that the model gave. */
const writeOf =
  ({ request }: Permitted, args: JsonObject) =>
  (stored: JsonObject) =>
    request({ args: Object.fromEntries(Object.entries(args).map(([name, value]) => [name, stored[name] ?? value])) });

async function save(call: Permitted, args: JsonObject): Promise<Reply> {
  const options = { write: writeOf(call, args), mayRepeat: !call.tool.savesOnce };
  const saved = await entriesFor(call).save(contentOf(args), options);
  if ("reply" in saved) return saved.reply;
  const { kind } = saved.entry;
  const otherKind =
    args.kind && args.kind !== kind ? `, with the kind ${kind}. Revise that entry to change its kind` : "";
  const records = [member(saved.hit, "memory") ?? saved.hit];
  return { data: { changed: false, note: `This text is saved already${otherKind}.`, records }, etag: undefined };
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

/** The check of the arguments tells of a text that is missing. */
function faultsOf({ secrets }: Connection, name: string, args: JsonObject): string[] {
  const fault = typeof args.text === "string" && faultOf(secrets, contentOf(args));
  return fault ? [`${name} cannot be saved, as ${fault}`] : [];
}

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
  faults(args, tool, connection) {
    const entries = entriesOf(args, tool);
    if (tool.savesSeveral && typeof (args.more ?? "") !== "string")
      return ["more must be a text, with an entry on each line"];
    if (entries.length > maxEntriesAtOnce) return [`more can have at most ${maxEntriesAtOnce - 1} entries`];
    return entries.flatMap((entry, at) => faultsOf(connection, at === 0 ? "the entry" : `line ${at} of more`, entry));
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
  faults: (args, _, connection) => faultsOf(connection, "the entry", args),
  async run(call) {
    const [entries, id] = [entriesFor(call), String(call.args.artifact_id ?? "")];
    if (await entries.isForgotten(id)) {
      const advice = `Save the text as a new entry, or have the user run \`pcgen memory restore ${id}\`.`;
      throw new Refusal("entry_forgotten", `Nothing was changed: this entry is forgotten. ${advice}`);
    }
    return entries.revise(contentOf(call.args), writeOf(call, call.args));
  },
};
