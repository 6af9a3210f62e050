// Small JSON records in the private store.

import { isArray, isObject, member, numberAt, parseJson } from "./json.ts";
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
  /**
   * Whose the journal in the folder of that name is. Like the Server's prompts, a journal outlasts `disable` and
   * `uninstall`, but for the copies of waiting prompts that those drop. `commands/erase-here.ts` erases from it.
   */
  journal: {},
  /** A project's lessons that wait, with their quotes, and whose they are. `commands/erase-here.ts` erases from these two. */
  lessons: {},
  /** The lessons that the person has dropped there, without quotes. */
  dropped: {},
  /** How a model did in the learner's trial. */
  trial: {},
  /** That a process is at a trial, or reads a conversation. */
  lease: {},
  /** When an erase was, and the names of the past conversations that lacked its text. */
  erased: {},
  /** Where a transcript will show whether a prompt was accepted. An erase cannot tell what that prompt says. */
  unconfirmed: { disable: meant, erase: "remove all", uninstall: meant, off: meant },
  /** What a conversation on Codex or Gemini CLI was given, the start of one prompt, and the files that it is owed. */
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
  /** The ids, dates and paths of a Scope's entries, and digests of the files that they name. */
  catalog: { disable: "remove all", erase: "remove all", uninstall: "remove all" },
  /** The ids of the entries that a Scope's last import changed, and the files that they came from. */
  import: { erase: "remove all", uninstall: "remove all" },
  /** What Git has said of the paths that entries name and a checkout lacks, by digests of the names. */
  paths: { disable: "remove all", erase: "remove all", uninstall: "remove all" },
  /** When `memory check` last ran, how much it found, digests of the findings that the person wants no more, and a model's verdicts on pairs of ids. */
  check: { uninstall: "remove all" },
  /** That a process is changing preferences or lessons, or taking a request from the learner's cap. */
  claim: {},
  /** The numbers of the Handoffs that a conversation has continued. */
  continued: {},
  /** The names and tips of a clone's branches that have Handoffs, and which are merged. */
  branches: { erase: "remove all" },
  /** The id of a conversation of Gemini CLI whose turn is under way. */
  turn: {},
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
  /** `consent-learning`: whether the person wants the learner. An uninstall must not turn a no into a yes. */
  consent: {},
  /** `first-release`: that this home had that release. */
  first: {},
} satisfies Record<string, { [occasion in Occasion]?: Fate }>;

export type RecordKey = `${keyof typeof kinds}-${string}`;

/** Sorted. A store that cannot be read has none. */
export const keysOf = async ({ store }: Port, prefix: RecordKey) =>
  (await store.keys(prefix).catch(() => [])) as RecordKey[];

/** Undefined when there is none that this release can read. */
export function recordIn(text = ""): JsonObject | undefined {
  const record = parseJson(text);
  return isObject(record) && record.version === version ? record : undefined;
}

export async function readRecord({ store }: Port, key: RecordKey): Promise<JsonObject | undefined> {
  return recordIn(await store.read(key).catch(() => ""));
}

export const recordText = (record: object) => JSON.stringify({ version, ...record });

/** Tells whether the record was written. */
export function writeRecord(port: Port, key: RecordKey, record: object): Promise<boolean> {
  return port.store.write(key, recordText(record)).then(
    () => true,
    () => {
      port.log("warn", "pcgen's state folder cannot be written.");
      return false;
    },
  );
}

/** Drops the older half, by their member `at`, once there are too many. */
export async function pruneRecords(port: Port, prefix: RecordKey, most: number): Promise<void> {
  const keys = await keysOf(port, prefix);
  if (keys.length <= most) return;
  const dated = await Promise.all(
    keys.map(async (key) => ({ key, at: numberAt(await readRecord(port, key), "at") ?? 0 })),
  );
  for (const { key } of dated.sort((a, b) => b.at - a.at).slice(most / 2)) await port.store.remove(key);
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
        if (record?.subject || record?.filesOwed)
          await writeRecord(port, key, { ...record, subject: undefined, filesOwed: undefined });
      } else if (fate === "remove all" || (record && (await isMeant(record, key)))) await port.store.remove(key);
    }
  }
}

export function stringsAt(record: JsonObject | undefined, name: string): string[] {
  const list = member(record, name);
  return isArray(list) ? list.filter((item) => typeof item === "string") : [];
}
