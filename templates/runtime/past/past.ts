// What may be read of one host's past conversations in a project: the journal's prompts, and some from the host's own files.

import { Problem } from "../core/base/problem.ts";
import { codePoints, sha256 } from "../core/base/text.ts";
import { partsOf } from "../core/capture/capture.ts";
import { Journal, type ModelName } from "../core/capture/journal.ts";
import type { Connection } from "../core/server/connection.ts";
import type { HostName } from "../core/settings/settings.ts";
import { providerHere } from "../engine/models/models.ts";
import type { Reading, Typed } from "../learning/readings.ts";
import type { Folders } from "./belonging.ts";
import { customEndpoint } from "./claude-code.ts";
import { erasedIn } from "./erased.ts";
import { conversationsOf } from "./finders.ts";
import type { PastPrompt, Source } from "./source.ts";

/** Of one conversation, so that it fits the engine. Its later prompts are left out. */
const maxCharacters = 5_000_000;

/** Why a prompt is left out. "not stored": it was typed since the first setup, and pcgen does not have it. */
export type Omission = "author" | "not stored" | "erased" | "off" | "folder" | "secret" | "too long";

export interface PastTyped extends Typed {
  /** The host's files do not name the provider, so it is taken to be the present one. */
  readonly isAssumed?: boolean;
  /** Its id in the journal, if it is there. */
  readonly id?: string | undefined;
}

export interface Past {
  readonly connection: Connection;
  readonly folders: Folders;
  readonly firstSetup: number;
  /** Calls `read` with each prompt that the Server holds. */
  eachStored(read: (prompt: { host: string; text: string }) => void): Promise<void>;
}

export class HostsPast {
  /** The files and rows that could not be read. */
  damaged = 0;
  readonly #past: Past;
  readonly #host: HostName;
  readonly #sources = new Map<string, Source[]>();
  readonly #journalIds = new Map<string, string[]>();
  /** A fork or a resumed conversation repeats prompts. They count for the first that has them. */
  readonly #firstIn = new Map<string, string>();
  readonly #providers = new Map<string | undefined, string | undefined>();
  #onServer: Promise<Set<string>> | undefined;

  constructor(past: Past, host: HostName) {
    this.#past = past;
    this.#host = host;
  }

  /** The names of the project's conversations. Those in the host's files come first, the oldest first. */
  async list(signal: AbortSignal): Promise<string[]> {
    const [{ connection, folders }, journal] = [this.#past, await this.#journal()];
    const onDamage = (count: number) => {
      this.damaged += count;
    };
    for (const [name, all] of await conversationsOf(this.#host, connection.directory, onDamage)) {
      signal.throwIfAborted();
      const own: Source[] = [];
      for (const source of all) if ((await folders.placeOf(source.folder)) !== "elsewhere") own.push(source);
      if (own.length > 0) this.#sources.set(name, own);
    }
    // It is not known whose those files are.
    this.damaged = 0;
    for (const { id, conversation } of await journal.list())
      this.#journalIds.set(conversation, [...(this.#journalIds.get(conversation) ?? []), id]);
    for (const [name, ids] of this.#journalIds) {
      const [first] = await journal.readAll(ids.slice(0, 1));
      if (first?.host !== this.#host && !this.#sources.has(name)) this.#journalIds.delete(name);
    }
    return [...new Set([...this.#sources.keys(), ...this.#journalIds.keys()])];
  }

  async read(conversation: string): Promise<{ reading: Reading; omitted: Omission[] }> {
    const [kept, omitted, erasedUntil] = [new Map<string, PastTyped>(), [] as Omission[], await this.#erased()];
    let characters = 0;
    const keep = (prompt: PastTyped) => {
      characters += prompt.text.length;
      if (characters > maxCharacters) omitted.push("too long");
      else kept.set(prompt.text.trim(), prompt);
    };
    const journal = await this.#journal();
    for (const id of this.#journalIds.get(conversation) ?? []) {
      const [prompt] = await journal.readAll([id]);
      if (prompt) keep({ id, at: prompt.at, text: prompt.text, model: prompt.model });
    }
    for (const [prompt, folder] of promptsOf(this.#sources.get(conversation) ?? [])) {
      const [stored, typedTo] = [kept.get(prompt.text.trim()), this.#typedTo(prompt.model)];
      const isFirst = this.#claim(conversation, prompt);
      // Earlier releases have left the provider out of the journal, and Gemini CLI tells a plugin no model.
      const provider = stored?.model?.provider;
      const named = provider ? { model: { provider, id: prompt.model?.id ?? stored.model.id } } : typedTo;
      if (stored) kept.set(prompt.text.trim(), { ...stored, ...named });
      if (stored || !isFirst) continue;
      const omission = prompt.at <= erasedUntil(conversation) ? "erased" : await this.#omissionOf(prompt, folder);
      if (omission) omitted.push(omission);
      else keep({ at: prompt.at, text: prompt.text, ...typedTo });
    }
    const prompts = [...kept.values()].sort((a, b) => a.at - b.at);
    const isStillHeld = async () => {
      const until = (await this.#erased())(conversation);
      for (const { id, at } of prompts) if (id ? !(await journal.readAll([id]))[0] : at <= until) return false;
      return true;
    };
    return { reading: { host: this.#host, conversation, prompts, isOld: true, isStillHeld }, omitted };
  }

  async #omissionOf({ at, text, folder, isDoubtful }: PastPrompt, begunIn: string): Promise<Omission | undefined> {
    const { connection, folders, firstSetup } = this.#past;
    const limit = connection.plan.limits.capture;
    for (const place of [await folders.placeOf(begunIn), await folders.placeOf(folder ?? begunIn)])
      if (place !== "here") return place === "off" ? "off" : "folder";
    if (text.length > limit && codePoints(text) > limit) return "too long";
    // A time that cannot be read is not before the first setup, and may be before an erase.
    if (!(at > 0) || (at >= firstSetup && !(await this.#isOnServer(text)))) return "not stored";
    if (at < firstSetup && isDoubtful) return "author";
    return connection.secrets.finds(text) ? "secret" : undefined;
  }

  #typedTo(model: ModelName | undefined): Pick<PastTyped, "model" | "isAssumed"> {
    if (!model) return {};
    const [host, { id, provider: named }] = [this.#host, model];
    if (!this.#providers.has(named))
      this.#providers.set(named, providerHere(host, this.#past.connection.directory, named));
    const present = this.#providers.get(named);
    if (host === "gemini-cli") return { model: { id, provider: present }, isAssumed: true };
    // Codex's files name a provider, and its settings may have given that another address since.
    const isAssumed = host === "codex" && present?.includes("@");
    if (host !== "claude-code") return { model: { id, provider: named && present }, ...(isAssumed && { isAssumed }) };
    if (named !== customEndpoint) return { model };
    // A model of another maker may have been one on this machine.
    const isLikely = id.includes("claude") && present !== undefined && /[.:@]/.test(present);
    return { model: { id, provider: isLikely ? present : undefined }, isAssumed: true };
  }

  #claim(conversation: string, { at, text }: PastPrompt): boolean {
    const key = `${at} ${text.length} ${text.slice(0, 20)}`;
    if (!this.#firstIn.has(key)) this.#firstIn.set(key, conversation);
    return this.#firstIn.get(key) === conversation;
  }

  async #isOnServer(text: string): Promise<boolean> {
    this.#onServer ??= this.#listServer();
    for (const part of partsOf({ message: "", text }))
      if (!(await this.#onServer).has(await sha256(part.text.trim()))) return false;
    return true;
  }

  async #listServer(): Promise<Set<string>> {
    const digests: Promise<string>[] = [];
    await this.#past
      .eachStored(({ host, text }) => host === this.#host && digests.push(sha256(text.trim())))
      .catch((error) => {
        // An older Server cannot list its prompts.
        if (!(error instanceof Problem)) throw error;
      });
    return new Set(await Promise.all(digests));
  }

  async #journal(): Promise<Journal> {
    const { connection } = this.#past;
    return Journal.of(connection.port, (await connection.lastProject()).id);
  }

  async #erased() {
    const { id, earlierIds } = await this.#past.connection.lastProject();
    return erasedIn(this.#past.connection.port, [id, ...earlierIds]);
  }
}

/** With the folder that its conversation began in. It settles the doubt about a prompt that is alone. */
function* promptsOf(sources: readonly Source[]): Iterable<[PastPrompt, string]> {
  let [first, count]: [[PastPrompt, string] | undefined, number] = [undefined, 0];
  const among = ([prompt, folder]: [PastPrompt, string]): [PastPrompt, string] => [
    { ...prompt, isDoubtful: prompt.isDoubtful === true },
    folder,
  ];
  for (const { folder, prompts } of sources) {
    for (const prompt of prompts()) {
      if (!prompt.text.trim()) continue;
      if (++count === 1) first = [prompt, folder];
      if (count === 2 && first) yield among(first);
      if (count > 1) yield among([prompt, folder]);
    }
  }
  if (first && count === 1) yield first;
}
