// OpenCode keeps its sessions in SQLite, in other tables on 2.x than on 1.x. One database can have both.

import { isObject, member, parseJsonFile, stringAt } from "../core/base/json.ts";
import { resolved, upFrom } from "../core/base/paths.ts";
import { typedWords } from "../core/privacy/typed-words.ts";
import { textOf, variable } from "../engine/models/places.ts";
import { doubtBy, templatesIn } from "./expansions.ts";
import { filesBelow, folderOf, selected } from "./files.ts";
import { type Finder, type OnDamage, type PastPrompt, timeOf } from "./source.ts";

/** SQLite gives up a whole query at one text that is not JSON. */
const at = (row: string, path: string) => `iif(json_valid(${row}.data), ${row}.data ->> '${path}', NULL)`;

const sessionsIn = (table: string) => `
  SELECT json_object('id', id, 'folder', directory, 'at', time_created) FROM ${table} WHERE parent_id IS NULL ORDER BY id`;

/** By the table of sessions. On 2.x only an answer names the model. */
const promptQueries = {
  session: `
    SELECT json_object(
      'at', coalesce(${at("m", "$.time.created")}, m.time_created),
      'provider', ${at("m", "$.model.providerID")}, 'model', ${at("m", "$.model.modelID")},
      'text', (SELECT group_concat(${at("p", "$.text")}, char(10) ORDER BY p.id) FROM part p
        WHERE p.message_id = m.id AND ${at("p", "$.type")} = 'text'
          AND NOT coalesce(${at("p", "$.synthetic")}, 0) AND NOT coalesce(${at("p", "$.ignored")}, 0)))
    FROM message m WHERE m.session_id = ? AND ${at("m", "$.role")} = 'user' ORDER BY m.time_created, m.id`,
  session_v2: `
    SELECT json_object(
      'at', coalesce(${at("m", "$.time.created")}, m.time_created), 'text', ${at("m", "$.text")},
      'provider', ${at("a", "$.model.providerID")}, 'model', ${at("a", "$.model.id")})
    FROM session_message m LEFT JOIN session_message a ON a.id = (
      SELECT id FROM session_message WHERE session_id = m.session_id AND type = 'assistant' AND seq > m.seq ORDER BY seq LIMIT 1)
    WHERE m.session_id = ? AND m.type = 'user' ORDER BY m.seq`,
};

/** The user's and the project's commands, as files and in the config. */
function templatesFor(folder: string): string[] {
  const own = [`${folderOf("XDG_CONFIG_HOME", ".config")}/opencode`, folderOf("OPENCODE_CONFIG_DIR", ".opencode")];
  const folders = [...own, ...upFrom(folder).map((up) => `${up}/.opencode`)];
  const configured = [...folders, ...upFrom(folder)]
    .flatMap((one) => [`${one}/opencode.json`, `${one}/opencode.jsonc`])
    .map((path) => parseJsonFile(textOf(path)))
    .flatMap((config) => [member(config, "command"), member(config, "commands")].filter(isObject))
    .flatMap((commands) => Object.values(commands).flatMap((command) => stringAt(command, "template") ?? []));
  return [...configured, ...templatesIn(folders.flatMap((one) => [`${one}/command`, `${one}/commands`]))];
}

function* promptsOf(rows: ReturnType<typeof selected>, folder: string): Iterable<PastPrompt> {
  const doubt = doubtBy(templatesFor(folder));
  for (const row of rows) {
    const [written = "", provider, id] = ["text", "provider", "model"].map((name) => stringAt(row, name));
    const text = typedWords(written);
    if (text) yield { at: timeOf(row.at), text, model: id ? { provider, id } : undefined, isDoubtful: doubt(text) };
  }
}

/** Each release channel has a database of its own. */
function databases(): string[] {
  const data = `${folderOf("XDG_DATA_HOME", ".local/share")}/opencode`;
  const [named, usual] = [variable("OPENCODE_DB"), filesBelow(data, ".db", 1).map(({ path }) => resolved(data, path))];
  const own = named && named !== ":memory:" ? [resolved(data, named)] : [];
  return [...new Set([...own, ...usual.filter((path) => /[\\/]opencode[^\\/]*$/.test(path))])];
}

function sourcesIn(path: string, onDamage: OnDamage) {
  const tables = [...selected(path, "SELECT json_object('name', name) FROM sqlite_master", [], onDamage)];
  return Object.entries(promptQueries)
    .filter(([table]) => tables.some(({ name }) => name === table))
    .flatMap(([table, query]) =>
      [...selected(path, sessionsIn(table), [], onDamage)].map((row) => {
        const [session = "", folder = ""] = [stringAt(row, "id"), stringAt(row, "folder")];
        const prompts = () => promptsOf(selected(path, query, [session], onDamage), folder);
        return { session, folder, startedAt: timeOf(row.at), prompts };
      }),
    );
}

export const openCode: Finder = (onDamage) => databases().flatMap((path) => sourcesIn(path, onDamage));
