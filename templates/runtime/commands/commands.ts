// What pcgen asks of the core. Each command gives facts, and pcgen prints them.

import { Failure } from "../core/base/failure.ts";
import { Problem } from "../core/base/problem.ts";
import { parseServerUrl } from "../core/base/url.ts";
import { clearPrompts, Outbox } from "../core/capture/outbox.ts";

import { typedWords } from "../core/privacy/typed-words.ts";
import { withBinding } from "../core/project/choices.ts";
import { migrate } from "../core/project/migration.ts";
import { renaming } from "../core/project/renaming.ts";
import type { Block } from "../core/recall/block.ts";
import { fetchBriefing } from "../core/recall/briefing.ts";
import { fetchRecall, queryOf } from "../core/recall/recall.ts";
import type { Access } from "../core/server/client.ts";
import type { Connection } from "../core/server/connection.ts";
import { waitFully } from "../core/server/health.ts";
import { markOf } from "../core/server/status.ts";
import { clientsPath } from "../core/settings/settings.ts";
import { allowVariables, variablesToAllow } from "./allow.ts";
import { changingChoices, placeOfFault, readingChoices } from "./choices.ts";
import * as erase from "./erase.ts";
import { followServer } from "./follow.ts";
import * as history from "./history.ts";
import * as importing from "./import.ts";
import * as memory from "./memory.ts";
import { Unfinished } from "./problem.ts";
import { badSettings, connected, projectOf, scopeFacts, sendWaiting } from "./project.ts";
import { nextScope, noSuchScope, scopeToBind, titleOf } from "./scope.ts";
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
  const { block, failure } = await fetch({ client, inScope: (work) => work(scope.id) }).catch((error) => {
    throw Failure.from(error).isMissingScope ? noSuchScope(connection, scope) : error;
  });
  const entries = block.entries.map(({ id, kind, text, origin }) => ({ id, kind, text, origin }));
  return { ...known, block: block.text, entries, incomplete: failure?.message, waiting: await sendWaiting(connection) };
}

export const commands = {
  ...memory,
  ...importing,
  ...history,
  ...erase,

  /** The Server that the plugin would reach, and how. */
  async server(connection: Connection) {
    const { plan, port, settings } = connection;
    const clientsFile = (await clientsPath(port)) ?? "";
    if (!settings.server && settings.serverFrom === "clients.json") {
      const place = placeOfFault((await port.readFile(clientsFile)) ?? "");
      if (place) throw new Problem(`${clientsFile}${place}: not valid JSON`, "Mend the file or remove it", true);
      throw badSettings(connection, `Mend ${clientsFile}`);
    }
    const sources: Record<string, string> = {
      setup: "pcgen setup",
      default: "the default",
      "clients.json": clientsFile,
    };
    return {
      url: connected(connection).server.base,
      from: sources[settings.serverFrom] ?? settings.serverFrom,
      isForThisHost: !["default", "POWERCONTEXT_CLIENT_SERVER_URL"].includes(settings.serverFrom),
      isDefault: settings.serverFrom === "default",
      isLoopback: connected(connection).server.loopback,
      authorization: settings.authorization,
      ownerToken: settings.ownerToken,
      tokenMark: markOf(settings.authorization),
      headers: plan.headers,
    };
  },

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

  dropWaiting: ({ port, host }: Connection) => clearPrompts(port, "uninstall", (prompt) => prompt.host === host.name),

  upgradeHome,
  setEnabled,
  variablesToAllow,
  allowVariables,
  followServer,

  /** Saves a Scope that the Server has confirmed. An empty name forgets the saved one. */
  async bind(connection: Connection, name: string) {
    const { client, server } = connected(connection);
    const project = await connection.project();
    const id = name && (await readingChoices((choices) => scopeToBind(connection, client, choices, name)));
    await changingChoices(async (choices) => {
      await migrate(choices, project);
      choices.change(project.id, { scopes: withBinding(choices.get(project.id), server, id) });
    });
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
    given(connection, (access) => {
      const { maxBytes } = connection.settings;
      if (maxBytes === undefined) throw badSettings(connection);
      return fetchRecall(connection, access, queryOf(connection, typedWords(prompt)), maxBytes, waitFully);
    }),

  async brief(connection: Connection) {
    const { isVerbatim, briefBytes, warnings } = connection.settings;
    if (warnings.some(({ setting }) => setting.endsWith("BRIEF_BYTES"))) throw badSettings(connection);
    const turnedOffBy = isVerbatim ? "RECALL_MODE" : briefBytes === 0 ? "BRIEF_BYTES" : undefined;
    return {
      ...(await given(connection, (access) => fetchBriefing(connection, access, waitFully))),
      turned_off_by: turnedOffBy,
    };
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
