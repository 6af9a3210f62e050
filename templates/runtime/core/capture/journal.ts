// The person's own stored prompts, with when and where they were typed, which the Server does not keep.
//
// Each project has a folder in the store, and each prompt is one record there. Adding one reads and rewrites no
// other, so processes need no lock.

import { stringAt } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { keysOf, type RecordKey, readRecord, recordIn, recordText, writeRecord } from "../base/records.ts";
import { digestOf, sha256 } from "../base/text.ts";
import type { Project } from "../project/project.ts";

/** For each project. The oldest prompts are dropped down to these once a day. */
export const maxPrompts = 20_000;
export const maxCharacters = 20_000_000;

/** As the host names it. The provider is left out when it is in doubt, and Gemini CLI tells no id, which is then empty. */
export interface ModelName {
  readonly provider?: string | undefined;
  readonly id: string;
}

/** A host for which the name takes time gives a function, which is called only if the prompt is stored. */
export type TypedTo = ModelName | (() => Promise<ModelName>) | undefined;

/** How things stood when a prompt was typed. */
export interface Moment {
  readonly at: number;
  /** Empty outside Git, and on a detached head. */
  readonly branch: string;
  readonly model?: ModelName | undefined;
  /** Learning was on. */
  readonly mayTeach?: boolean | undefined;
}

export interface JournalPrompt extends Moment {
  readonly host: string;
  /** The host's ids for the conversation and the message. */
  readonly session: string;
  readonly message: string;
  readonly text: string;
}

/** What a prompt's id tells, so that choosing by time or conversation reads no record. */
export interface Listed {
  /** `<time>-<conversation>-<message>-<length>`. It never changes, and ids sort by the time of typing. */
  readonly id: string;
  readonly at: number;
  readonly conversation: string;
}

/** That a conversation has made a revision of the Handoff. `scope` is a digest of the Scope's name. */
export interface HandoffMade {
  readonly conversation: string;
  readonly scope: string;
  readonly revision: number;
}

/** Whose a journal is. `scopeId` is the value of `SCOPE_ID`, or "". */
export interface Owner extends Pick<Project, "id" | "serverId"> {
  readonly scopeId: string;
}

export const stampOf = (time: number) => String(Math.max(time, 0)).padStart(13, "0");

export const conversationName = async (host: string, session: string) =>
  (await sha256(`${host}\0${session}`)).slice(0, 12);

export async function idOf({ at, host, session, message, text }: JournalPrompt): Promise<string> {
  return [stampOf(at), await conversationName(host, session), digestOf(message), text.length].join("-");
}

export class Journal {
  readonly #port: Port;
  /** The name of the folder, and the key of the record that says whose it is. */
  readonly #name: RecordKey;
  readonly #store: Port["store"];
  readonly #handoffs: Port["store"];

  private constructor(port: Port, name: RecordKey) {
    this.#port = port;
    this.#name = name;
    this.#store = port.store.folder(name);
    this.#handoffs = port.store.folder(`handoffs-of-${name}`);
  }

  static async of(port: Port, project: string): Promise<Journal> {
    return new Journal(port, `journal-${(await sha256(project)).slice(0, 32)}`);
  }

  static async all(port: Port): Promise<Journal[]> {
    return (await keysOf(port, "journal-")).map((name) => new Journal(port, name));
  }

  async owner(): Promise<Owner> {
    const record = await readRecord(this.#port, this.#name);
    const [id = "", serverId = "", scopeId = ""] = ["id", "serverId", "scopeId"].map((name) => stringAt(record, name));
    return { id, serverId, scopeId };
  }

  /** Tells whether it is the day's first prompt, after which the journal is to be trimmed. */
  async add({ id, serverId, scopeId }: Owner, prompt: JournalPrompt): Promise<boolean> {
    const heading = { id, serverId, scopeId, day: new Date().toISOString().slice(0, 10) };
    const known = await readRecord(this.#port, this.#name);
    const isCurrent = known?.day === heading.day && known.scopeId === scopeId;
    // An erase finds a journal by this record, so that comes first.
    if (isCurrent || (await writeRecord(this.#port, this.#name, heading))) await this.write(await idOf(prompt), prompt);
    return known?.day !== heading.day;
  }

  write(id: string, prompt: JournalPrompt): Promise<void> {
    return this.#store.write(id, recordText(prompt));
  }

  /** A prompt that is gone stays gone. */
  async change(id: string, changes: Partial<Omit<Moment, "at">>): Promise<void> {
    const [prompt] = await this.readAll([id]);
    if (prompt) await this.write(id, { ...prompt, ...changes });
  }

  /** The oldest first. */
  async list(since = 0): Promise<Listed[]> {
    const ids = await this.#store.keys("", stampOf(since));
    return ids.map((id) => ({ id, at: Number(id.slice(0, 13)), conversation: id.slice(14, 26) }));
  }

  /** Undefined for one that is gone, damaged, or of a later release. */
  async readAll(ids: readonly string[]): Promise<(JournalPrompt | undefined)[]> {
    const records = (await Promise.all(ids.map((id) => this.#store.read(id)))).map((text) => recordIn(text));
    return records.map((record) =>
      typeof record?.text === "string" ? (record as unknown as JournalPrompt) : undefined,
    );
  }

  async remove(id: string): Promise<void> {
    await this.#store.remove(id);
  }

  addHandoff({ conversation, scope, revision }: HandoffMade): Promise<void> {
    return this.#handoffs.write(`${conversation}-${scope}-${revision}`, recordText({}));
  }

  async handoffs(): Promise<HandoffMade[]> {
    return (await this.#handoffs.keys("")).map((key) => {
      const [conversation = "", scope = "", revision] = key.split("-");
      return { conversation, scope, revision: Number(revision) };
    });
  }

  /** Drops the oldest prompts past the bounds, and what is known of conversations that have none left. */
  async trim(): Promise<void> {
    const kept = new Set<string>();
    let [count, characters] = [0, 0];
    for (const { id, conversation } of (await this.list()).reverse()) {
      characters += Number(id.slice(id.lastIndexOf("-") + 1));
      if (++count > maxPrompts || characters > maxCharacters) await this.remove(id);
      else kept.add(conversation);
    }
    for (const key of await this.#handoffs.keys(""))
      if (!kept.has(key.split("-")[0] ?? "")) await this.#handoffs.remove(key);
  }

  /** Takes over another's prompts. Each is written before it is removed, so a second run finishes an interrupted one. */
  async takeOver(other: Journal, { id, serverId, scopeId }: Owner): Promise<void> {
    const prompts = await other.list();
    if (prompts.length === 0) return;
    if (!(await this.owner()).id) await this.#port.store.write(this.#name, recordText({ id, serverId, scopeId }));
    for (const prompt of prompts) {
      const text = await other.#store.read(prompt.id);
      if (text !== undefined) await this.#store.write(prompt.id, text);
      await other.remove(prompt.id);
    }
  }

  async clear(): Promise<void> {
    for (const store of [this.#store, this.#handoffs]) for (const key of await store.keys("")) await store.remove(key);
    await this.#port.store.remove(this.#name);
  }
}
