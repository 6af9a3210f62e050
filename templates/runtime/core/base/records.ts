// Small JSON records in the private store.

import { isArray, isObject, member, parseJson } from "./json.ts";
import type { JsonObject } from "./plan.ts";
import type { Port } from "./port.ts";

const version = 1;

/** A command, or "off" for a plugin that finds memory or capture to be off. */
export type Occasion = "disable" | "erase" | "uninstall" | "off";
/** The records that a command means are those of its project, its host, or the prompts that it has found. */
const meant = "remove those meant";
type Fate = typeof meant | "remove all" | "drop the subject";

/** Each kind of record, by the start of its key, with what the commands do to it. Where nothing is said, it stays. */
const kinds = {
  /** A prompt that waits for the Server. */
  prompt: { disable: meant, erase: meant, uninstall: meant, off: meant },
  /** Where a transcript will show whether a prompt was accepted. An erase cannot tell what that prompt says. */
  unconfirmed: { disable: meant, erase: "remove all", uninstall: meant, off: meant },
  /** What a conversation on Codex or Gemini CLI was given, and the start of one prompt. */
  conversation: { disable: "drop the subject", erase: "drop the subject", uninstall: "drop the subject" },
  /** When such a host last started in a folder. */
  started: {},
  /** Where its transcript has a prompt with a private part. */
  private: {},
  /** Digests of a folder's prompts that may become queries again. */
  heard: {},
  /** That no summary in a folder may become one. */
  withheld: {},
  /** The ids of a Scope's entries. */
  ids: { erase: "remove all" },
  /** When an address last proved to be a Server. */
  server: {},
  /** The ids that a checkout has had, where it lay before a move, and the random part of a local id. */
  checkout: {},
  clone: {},
  machine: {},
  /** The number of the last repository without a remote that lay in a folder, and a digest of its reflog's start. */
  generation: {},
  /** That the user has allowed a variable of a project's own. */
  allowed: {},
  /** `first-release`: that this home had that release. */
  first: {},
} satisfies Record<string, { [occasion in Occasion]?: Fate }>;

export type RecordKey = `${keyof typeof kinds}-${string}`;

/** Sorted. A store that cannot be read has none. */
export const keysOf = async ({ store }: Port, prefix: RecordKey) =>
  (await store.keys(prefix).catch(() => [])) as RecordKey[];

/** Undefined when there is none that this release can read. */
export async function readRecord({ store }: Port, key: RecordKey): Promise<JsonObject | undefined> {
  const record = parseJson((await store.read(key).catch(() => "")) ?? "");
  return isObject(record) && record.version === version ? record : undefined;
}

/** Tells whether the record was written. */
export function writeRecord(port: Port, key: RecordKey, record: object): Promise<boolean> {
  return port.store.write(key, JSON.stringify({ version, ...record })).then(
    () => true,
    () => {
      port.log("warn", "pcgen's state folder cannot be written.");
      return false;
    },
  );
}

/** Does to each kind of record what it declares for a command. */
export async function clearRecords(
  port: Port,
  occasion: Occasion,
  isMeant: (record: JsonObject, key: RecordKey) => boolean | Promise<boolean>,
): Promise<void> {
  for (const [kind, fates] of Object.entries<{ [occasion in Occasion]?: Fate }>(kinds)) {
    const fate = fates[occasion];
    for (const key of fate ? await keysOf(port, `${kind}-` as RecordKey) : []) {
      const record = await readRecord(port, key);
      if (fate === "drop the subject") {
        if (record?.subject) await writeRecord(port, key, { ...record, subject: undefined });
      } else if (fate === "remove all" || (record && (await isMeant(record, key)))) await port.store.remove(key);
    }
  }
}

export function stringsAt(record: JsonObject | undefined, name: string): string[] {
  const list = member(record, name);
  return isArray(list) ? list.filter((item) => typeof item === "string") : [];
}
