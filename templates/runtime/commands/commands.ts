// What pcgen asks of the core. Each command gives facts, and pcgen prints them.

import { Failure } from "../core/base/failure.ts";
import { resolved } from "../core/base/paths.ts";
import { Problem } from "../core/base/problem.ts";
import { parseServerUrl } from "../core/base/url.ts";
import { clearPrompts, Outbox } from "../core/capture/outbox.ts";
import { lessonsBlock, lessonsFor } from "../core/conversation/lessons.ts";
import { refreshCatalog } from "../core/entries/catalog.ts";
import { pathIn } from "../core/entries/places.ts";
import { Whereabouts } from "../core/entries/whereabouts.ts";
import { currentPreferences } from "../core/preferences/preferences.ts";
import { typedWords } from "../core/privacy/typed-words.ts";
import { withBinding } from "../core/project/choices.ts";
import { pathByGit } from "../core/project/file-path.ts";
import { migrate } from "../core/project/migration.ts";
import { renaming } from "../core/project/renaming.ts";
import type { Block } from "../core/recall/block.ts";
import { fetchBriefing, prepareBriefing } from "../core/recall/briefing.ts";
import { fetchForFiles, matchesFor } from "../core/recall/files.ts";
import { fetchRecall, queryOf } from "../core/recall/find.ts";
import { preferencesBlock } from "../core/recall/preferences-block.ts";
import type { Access } from "../core/server/client.ts";
import type { Connection } from "../core/server/connection.ts";
import { waitFully } from "../core/server/health.ts";
import { learningChoice, saveLearningChoice } from "../core/settings/learning.ts";
import { allowVariables, variablesToAllow } from "./allow.ts";
import * as catchUp from "./catch-up.ts";
import { entriesToCheck, mendPaths, noteCheck } from "./check.ts";
import { changingChoices, readingChoices } from "./choices.ts";
import * as erase from "./erase.ts";
import * as eraseHere from "./erase-here.ts";
import { experiences } from "./experiences.ts";
import { followServer } from "./follow.ts";
import { closeHandoffs, handoffs } from "./handoffs.ts";
import * as history from "./history.ts";
import * as importing from "./import.ts";
import * as importChanges from "./import-changes.ts";
import { learningOffBy, learningUsage } from "./learning-status.ts";
import { log } from "./log.ts";
import * as memory from "./memory.ts";
import * as preferences from "./preferences.ts";
import { Unfinished } from "./problem.ts";
import { badSettings, connected, projectOf, scopeFacts, sendWaiting } from "./project.ts";
import * as review from "./review.ts";
import { followHistory, nextScope, noSuchScope, scopeToBind, titleOf } from "./scope.ts";
import { server } from "./server.ts";
import { setEnabled } from "./switch.ts";
import { upgradeHome } from "./upgrade.ts";

/** What the model would be given. It registers no Scope. */
async function given(
  connection: Connection,
  fetch: (access: Access) => Promise<{ block: Block; failure: Failure | undefined }>,
) {
  const { client } = connected(connection);
  const { chosen, facts } = await projectOf(connection);
  if (!facts.enabled) return facts;
  const scope = await nextScope(connection, client, chosen);
  const known = { ...facts, ...scopeFacts(connection, scope) };
  if (scope.from === "none") return { ...known, waiting: await sendWaiting(connection) };
  Whereabouts.of(connection).isPatient = true;
  const { block, failure } = await fetch({ client, inScope: (work) => work(scope.id) }).catch((error) => {
    throw Failure.from(error).isMissingScope ? noSuchScope(connection, scope) : error;
  });
  const entries = block.entries.map(({ id, kind, text, origin, stale }) => ({ id, kind, text, origin, stale }));
  return { ...known, block: block.text, entries, incomplete: failure?.message, waiting: await sendWaiting(connection) };
}

/** The id of the Scope that `--bind` or `--join` names. */
const scopeNamed = (connection: Connection, name: string) =>
  readingChoices((choices) => scopeToBind(connection, connected(connection).client, choices, name));

export const commands = {
  ...memory,
  ...importing,
  ...importChanges,
  handoffs,
  closeHandoffs,
  ...history,
  ...erase,
  ...preferences,
  ...eraseHere,
  ...catchUp,
  ...review,
  log,
  experiences,
  server,

  async checkUrl(_: Connection, text: string) {
    const server = parseServerUrl(text.trim());
    if (typeof server === "string") throw new Problem(server, "", true);
    return server;
  },

  redact: async (connection: Connection, text: string) => connection.secrets.redact(text),

  async project(connection: Connection) {
    const waiting = await new Outbox(connection).forThisServer();
    return { ...(await projectOf(connection)).facts, waiting: waiting.length };
  },

  learningChoice: async ({ port }: Connection) => (await learningChoice(port)) ?? null,
  chooseLearning: ({ port }: Connection, isOn: boolean) => saveLearningChoice(port, isOn),
  learningOffBy,
  learningUsage,

  dropWaiting: ({ port, host }: Connection) => clearPrompts(port, "uninstall", (prompt) => prompt.host === host.name),

  entriesToCheck,
  mendPaths,
  noteCheck,
  upgradeHome,
  setEnabled,
  variablesToAllow,
  allowVariables,
  followServer,
  scopeNamed,

  /** Saves a Scope that the Server has confirmed. An empty name forgets the saved one. */
  async bind(connection: Connection, name: string) {
    const { server } = connected(connection);
    const project = await connection.project();
    const id = name && (await scopeNamed(connection, name));
    await changingChoices(async (choices) => {
      await migrate(choices, project);
      choices.change(project.id, { scopes: withBinding(choices.get(project.id), server, id) });
    });
    if (id) await followHistory(connection, name);
    return id;
  },

  /** Gives what is known here even when the Server fails. With memory off, it asks the Server nothing. */
  async scope(connection: Connection) {
    const { client } = connected(connection);
    const { project, chosen, isOutranked, facts } = await projectOf(connection);
    const known = { ...facts, ...scopeFacts(connection, chosen), scope_outranks_binding: isOutranked };
    if (!facts.enabled) return known;
    try {
      const scope = await nextScope(connection, client, chosen);
      const title = chosen ? await titleOf(connection, client, chosen.id) : (scope.title ?? "");
      if (title === undefined) throw noSuchScope(connection, scope);
      const notes = chosen ? [] : [renaming(project, connection.secrets), scope.advice].filter(Boolean);
      return {
        ...known,
        ...scopeFacts(connection, { ...scope, title }),
        notes,
        waiting: await sendWaiting(connection),
      };
    } catch (error) {
      throw new Unfinished(known, error);
    }
  },

  recall: (connection: Connection, prompt: string) =>
    given(connection, async (access) => {
      const { maxBytes } = connection.settings;
      if (maxBytes === undefined) throw badSettings(connection);
      return fetchRecall(connection, access, await queryOf(connection, typedWords(prompt)), maxBytes, waitFully);
    }),

  /** What opening a file is given, by a fresh list of the entries. */
  async recallFile(connection: Connection, path: string) {
    const [{ maxBytes, isVerbatim }, project] = [connection.settings, await connection.project()];
    if (maxBytes === undefined) throw badSettings(connection);
    if (
      pathIn(project, path) === undefined &&
      !(await pathByGit(connection.port, project, resolved(project.directory, path)))
    )
      throw new Problem(
        `${path} lies outside the project in ${project.root}`,
        "Run this in the file's own project.",
        true,
      );
    const result = await given(connection, async (access) => {
      const catalog = isVerbatim ? undefined : await refreshCatalog(connection, access);
      const matches = catalog ? await matchesFor(connection, project, catalog, [path]) : [];
      return { ...(await fetchForFiles(connection, access, project, matches.flat())), failure: undefined };
    });
    return { ...result, turned_off_by: isVerbatim ? "RECALL_MODE" : undefined };
  },

  async brief(connection: Connection) {
    const { isVerbatim, briefBytes, warnings } = connection.settings;
    if (warnings.some(({ setting }) => setting.endsWith("BRIEF_BYTES"))) throw badSettings(connection);
    const turnedOffBy = isVerbatim ? "RECALL_MODE" : briefBytes === 0 ? "BRIEF_BYTES" : undefined;
    const result = await given(connection, async (access) => {
      await prepareBriefing(connection, access).catch(() => {});
      return fetchBriefing(connection, access, waitFully);
    });
    const own = result.enabled ? await currentPreferences(connection) : [];
    const [lessons] = result.enabled ? lessonsBlock({ has: () => false }, await lessonsFor({ connection }, "")) : [];
    const preferences = own?.length ? preferencesBlock(own).text : undefined;
    return { ...result, preferences, lessons: lessons?.text, turned_off_by: turnedOffBy };
  },
};

type Name = keyof typeof commands;
type Inputs = { [name in Name]: Parameters<(typeof commands)[name]>[1] };

/** A command with the input that it takes. The Go side declares each as an `installed.Command`. */
export type Call<Of extends Name = Name> = {
  [name in Of]: { readonly command: name; readonly argument: Inputs[name] };
}[Of];

const byName: { [name in Name]: (connection: Connection, input: Inputs[name]) => Promise<unknown> } = commands;

export const runCommand = <Of extends Name>(connection: Connection, { command, argument }: Call<Of>) =>
  byName[command](connection, argument);
