// What `pc_remember` and `pc_memory_revise` do beyond their own request.

import { Failure } from "../base/failure.ts";
import { isArray, isObject, member, stringAt } from "../base/json.ts";
import type { Json, JsonObject, Tool } from "../base/plan.ts";
import { Problem } from "../base/problem.ts";
import { oneLine } from "../base/text.ts";
import { type Content, changed, faultOf, tidied } from "../entries/content.ts";
import { Entries, type Saved } from "../entries/entries.ts";
import { readPaths } from "../entries/given-paths.ts";
import { replace } from "../entries/replace.ts";
import { type Reply, strongEtag } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { ScopeRequests } from "../server/scope-requests.ts";
import { isFiller, listAsText } from "./arguments.ts";
import { fieldsOf } from "./bare.ts";
import { entriesIn } from "./more.ts";
import { previewOf } from "./preview.ts";
import { entriesQuoted, nearestNote, quoteIn, replacedNote } from "./replace.ts";
import { type Permitted, Refusal, type Role } from "./role.ts";

const maxEntriesAtOnce = 30;
const everywhere = /^\(?(?:all|any|everywhere|global|(?:the )?(?:whole|entire) (?:project|repo\w*))\)?$/i;

const entriesFor = ({ connection, access }: Permitted) => new Entries(new ScopeRequests(connection, access));

/** A policy may pin the kind, so that the model gives none. */
const contentOf = ({ kind = "memory", text = "", when, paths }: JsonObject): Content => ({
  kind: String(kind),
  text: String(text),
  when: typeof when === "string" ? when : undefined,
  paths: isArray(paths) ? paths.map(String) : undefined,
  source: "agent",
});

/** With `when` as one line, `paths` as they are stored and `replaces` bare, or without them where they say nothing. */
async function withFieldsRead(connection: Connection, args: JsonObject): Promise<JsonObject> {
  const { when, paths, replaces, ...rest } = args;
  const textOf = (name: string, value: Json = null, separator = ", ") => {
    const text = listAsText(value ?? "", separator);
    if (typeof text !== "string") throw new Refusal("invalid_arguments", `Nothing was sent: ${name} must be a text.`);
    return isFiller(text) ? "" : text.trim();
  };
  const [triggers, written] = [textOf("when", when), textOf("paths", paths, "\n")];
  const quote = quoteIn(replaces);
  const entry = { ...rest, ...(triggers && { when: triggers }), ...(quote && { replaces: quote }) };
  if (!written) return entry;
  const project = await connection.project();
  const read = await readPaths(connection.port, project, written.split("\n"), project.root);
  if (read.outside.length > 0) {
    const advice = "Give paths from the project's top, or none.";
    throw new Refusal("invalid_arguments", `Nothing was sent: ${read.outside[0]} lies outside this project. ${advice}`);
  }
  return { ...entry, paths: read.missing.length > 0 && everywhere.test(written) ? [] : read.paths };
}

/** What a person is shown of an entry's fields. A text may also bring some at its end. */
function fieldsShown(args: JsonObject) {
  const { when, paths } = tidied(contentOf(args));
  return { when: when ?? null, paths: paths?.join(", ") ?? (args.paths ? "the whole project" : null) };
}

const previewOfOne = ({ more: _, ...args }: JsonObject) => previewOf({ ...args, ...fieldsShown(args) });

/** The tool's own request, with the stored form in place of those values that the model gave. */
const writeOf =
  ({ request }: Permitted, args: JsonObject) =>
  (stored: JsonObject) =>
    request({ args: Object.fromEntries(Object.entries(args).map(([name, value]) => [name, stored[name] ?? value])) });

type Outcome = Reply & { outcome: string };

function outcomeOf(saved: Saved, args: JsonObject): Outcome {
  if (saved.reply) return { ...saved.reply, outcome: "saved" };
  const { kind, id, revision = null, text, when = "", address } = saved.entry;
  const otherKind =
    args.kind && args.kind !== kind ? `, with the kind ${kind}. Revise that entry to change its kind` : "";
  const note = `This text is saved already${otherKind}.`;
  if (saved.triggers === "added") {
    const data = { changed: true, note: `${note} It was given the new triggers.`, artifact_id: id, when };
    return { data, etag: undefined, outcome: "there already, and given the new triggers" };
  }
  const full = saved.triggers ? " It has no room for the new triggers. Revise it to replace its own." : "";
  const name: JsonObject = address.citation
    ? { citation: address.citation }
    : { artifact: { artifact_id: id, revision } };
  const data = { changed: false, note: note + full, records: [{ ...name, kind, text, ...fieldsOf(saved.entry) }] };
  return {
    data,
    etag: undefined,
    outcome: full ? "there already, with no room for the new triggers" : "there already",
  };
}

async function save(call: Permitted, args: JsonObject): Promise<Outcome & { saved: Saved }> {
  const [entries, content, write] = [entriesFor(call), contentOf(args), writeOf(call, args)];
  if (typeof args.replaces !== "string") {
    const saved = await entries.save(content, { write, mayRepeat: !call.tool.savesOnce });
    return { ...outcomeOf(saved, args), saved };
  }
  const olds = await entriesQuoted(entries, args.replaces, content.paths);
  const replaced = await replace(entries, olds, content, write).catch((error) => {
    throw error instanceof Problem ? new Refusal("invalid_arguments", `Nothing was changed: ${error.message}.`) : error;
  });
  const { failure } = replaced;
  if (!failure || Failure.from(failure).isUncertain) call.outdated.push(...olds.map(({ id }) => id));
  if (failure) {
    const cause = `The new entry is saved, but the old one may still be in force (${Failure.from(failure).message})`;
    throw new Refusal("not_replaced", `${cause}. The same call again finishes that.`);
  }
  const note = replacedNote(olds[0], replaced);
  const data = { changed: true, artifact_id: replaced.entry.id, note };
  return { data, etag: undefined, outcome: `saved (${note})`, saved: replaced };
}

/** The arguments for each entry. A further one has the first one's kind unless it names another, but not its fields. */
function entriesOf({ more, ...first }: JsonObject): JsonObject[] {
  const { when: _, paths: __, replaces: ___, ...shared } = first;
  return [first, ...(isArray(more) ? more.filter(isObject) : []).map((entry) => ({ ...shared, ...entry }))];
}

/** The check of the arguments tells of a text that is missing. */
function faultsOf({ secrets }: Connection, name: string, args: JsonObject): string[] {
  const fault = typeof args.text === "string" && faultOf(secrets, contentOf(args));
  return fault ? [`${name} cannot be saved, as ${fault}`] : [];
}

/** An entry that the Server refuses holds up no other. Any other failure would meet the rest too. */
async function saveAll(call: Permitted, entries: readonly JsonObject[]): Promise<Reply> {
  const [outcomes, done] = [[] as string[], [] as Saved[]];
  let [failures, isStopped] = [0, false];
  for (const entry of entries) {
    const reply: (Outcome & { saved: Saved }) | Refusal | Failure | undefined = isStopped
      ? undefined
      : await save(call, entry).catch((error) => (error instanceof Refusal ? error : Failure.from(error)));
    let outcome = "not saved";
    if (reply instanceof Failure) {
      outcome = `${reply.isUncertain ? "perhaps saved" : "not saved"} (${reply.message})`;
      isStopped = !reply.isAboutContent;
      failures++;
    } else if (reply instanceof Refusal) {
      outcome = `failed (${reply.message})`;
      failures++;
    } else if (reply) {
      outcome = reply.outcome;
      done.push(reply.saved);
    }
    outcomes.push(`${outcome}: ${oneLine(String(entry.text), 80)}`);
  }
  if (failures > 0)
    throw new Refusal("not_all_saved", `Tell the user which entries were saved.\n${outcomes.join("\n")}`);
  return { data: { entries: outcomes, ...(await nearestNote(call, done)) }, etag: undefined };
}

/** `more` as a list of entries, each with nothing but what an entry has. */
async function furtherEntries(connection: Connection, more: Json, { shown }: Tool): Promise<JsonObject[]> {
  const refusal = (fault: string) => new Refusal("invalid_arguments", `Nothing was sent: ${fault}.`);
  if (typeof more !== "string") throw refusal("more must be a text, with an entry on each line");
  const entries = entriesIn(more, member(shown.properties, "kind", "enum"));
  if (entries.length >= maxEntriesAtOnce) throw refusal(`more can have at most ${maxEntriesAtOnce - 1} entries`);
  if (!shown.properties.replaces && entries.some(({ replaces }) => replaces))
    throw refusal("no entry can be replaced here");
  return Promise.all(
    entries.map(({ kind, text = "", when = null, paths = null, replaces = null }) =>
      withFieldsRead(connection, {
        text,
        when,
        paths,
        replaces,
        ...(typeof kind === "string" && shown.properties.kind && { kind }),
      }),
    ),
  );
}

export const saves: Role = {
  async prepare(connection, args, tool) {
    const first = await withFieldsRead(connection, args);
    return tool.savesSeveral && args.more !== undefined
      ? { ...first, more: await furtherEntries(connection, args.more, tool) }
      : first;
  },
  faults: (args, _, connection) =>
    entriesOf(args).flatMap((entry, at) => faultsOf(connection, at === 0 ? "the entry" : `line ${at} of more`, entry)),
  preview(args) {
    const entries = entriesOf(args);
    const lineOf = (entry: JsonObject) => {
      const { when, paths } = fieldsShown(entry);
      const fields = Object.entries({ when, paths, replaces: entry.replaces });
      const parts = [`[${entry.kind}] ${entry.text}`, ...fields.map(([name, value]) => value && `${name}: ${value}`)];
      return oneLine(parts.filter(Boolean).join(" | "), Infinity);
    };
    return entries.length > 1 ? entries.map(lineOf).join("\n") : previewOfOne(args);
  },
  async run(call) {
    const entries = entriesOf(call.args);
    if (entries.length > 1) return saveAll(call, entries);
    const reply = await save(call, entries[0] ?? call.args);
    return isObject(reply.data)
      ? { ...reply, data: { ...reply.data, ...(await nearestNote(call, [reply.saved])) } }
      : reply;
  },
};

export const revises: Role = {
  prepare: (connection, args) =>
    withFieldsRead(connection, typeof args.etag === "string" ? { ...args, etag: strongEtag(args.etag) } : args),
  faults: (args, _, connection) => faultsOf(connection, "the entry", args),
  preview: previewOfOne,
  async run(call) {
    const { args, connection } = call;
    const [entries, id] = [entriesFor(call), stringAt(args, "artifact_id") ?? stringAt(args.citation, "entry_id")];
    // The Server's own answer says best what is wrong with an id.
    const old = await entries
      .one(id ?? "")
      .catch((error) => (error instanceof Problem ? undefined : Promise.reject(error)));
    if (old?.isForgotten) {
      const advice = `Save the text as a new entry, or have the user run \`pcgen memory restore ${id}\`.`;
      throw new Refusal("entry_forgotten", `Nothing was changed: this entry is forgotten. ${advice}`);
    }
    const content = old ? changed(old, contentOf(args)) : contentOf(args);
    const fault = faultOf(connection.secrets, content);
    if (fault) throw new Refusal("invalid_arguments", `Nothing was changed: the entry cannot be saved, as ${fault}.`);
    return entries.revise(old, content, writeOf(call, args));
  },
};
