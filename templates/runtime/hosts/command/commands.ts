// What pcgen asks of the core. Each command gives facts, and pcgen prints them.

import type { Block } from "../../core/block.ts";
import { fetchBriefing } from "../../core/briefing.ts";
import { withBinding } from "../../core/choices.ts";
import { Failure } from "../../core/failure.ts";
import { firstReleaseKey } from "../../core/first-release.ts";
import type { Access, Link } from "../../core/link.ts";
import { markOf } from "../../core/memory.ts";
import { dropSubjects } from "../../core/noted.ts";
import { Outbox } from "../../core/outbox.ts";
import { waitFully } from "../../core/patience.ts";
import { fetchRecall, queryOf } from "../../core/recall.ts";
import { writeRecord } from "../../core/records.ts";
import { clientsPath } from "../../core/settings.ts";
import { changeProject } from "../../core/switch.ts";
import { typedWords } from "../../core/typed.ts";
import { parseServerUrl } from "../../core/url.ts";
import { changingChoices, placeOfFault, readingChoices } from "./choices.ts";
import * as erase from "./erase.ts";
import { followServer } from "./follow.ts";
import * as history from "./history.ts";
import * as memory from "./memory.ts";
import { Problem, Unfinished } from "./problem.ts";
import { badSettings, connected, projectOf, scopeFacts, sendWaiting } from "./project.ts";
import { nextScope, noSuchScope, scopeToBind, titleOf } from "./scope.ts";
import { setEnabled } from "./switch.ts";

/** What the model would be given. It registers no Scope. */
async function given(link: Link, fetch: (access: Access) => Promise<{ block: Block; failure: Failure | undefined }>) {
  const { client } = connected(link);
  const { chosen, facts } = await projectOf(link);
  if (!facts.enabled) return facts;
  const scope = await nextScope(link, client, chosen);
  const known = { ...facts, ...scopeFacts(link, scope) };
  if (scope.from === "none") return { ...known, waiting: await sendWaiting(link) };
  const { block, failure } = await fetch({ client, inScope: (work) => work(scope.id) }).catch((error) => {
    throw Failure.from(error).isMissingScope ? noSuchScope(link, scope) : error;
  });
  const entries = block.entries.map(({ id, kind, text, origin }) => ({ id, kind, text, origin }));
  return { ...known, block: block.text, entries, incomplete: failure?.message, waiting: await sendWaiting(link) };
}

export const commands = {
  ...memory,
  ...history,
  ...erase,

  /** The Server that the plugin would reach, and how. */
  async server(link: Link) {
    const { plan, port, settings } = link;
    const clientsFile = (await clientsPath(port)) ?? "";
    if (!settings.server && settings.serverFrom === "clients.json") {
      const place = placeOfFault((await port.readFile(clientsFile)) ?? "");
      if (place) throw new Problem(`${clientsFile}${place}: not valid JSON`, "Mend the file or remove it", true);
      throw badSettings(link, `Mend ${clientsFile}`);
    }
    const sources: Record<string, string> = {
      setup: "pcgen setup",
      default: "the default",
      "clients.json": clientsFile,
    };
    return {
      url: connected(link).server.base,
      from: sources[settings.serverFrom] ?? settings.serverFrom,
      isForThisHost: !["default", "POWERCONTEXT_CLIENT_SERVER_URL"].includes(settings.serverFrom),
      isDefault: settings.serverFrom === "default",
      isLoopback: connected(link).server.loopback,
      authorization: settings.authorization,
      ownerToken: settings.ownerToken,
      tokenMark: markOf(settings.authorization),
      headers: plan.headers,
    };
  },

  async checkUrl(_: Link, text: string) {
    const server = parseServerUrl(text.trim());
    if (typeof server === "string") throw new Problem(server, "", true);
    return server;
  },

  redact: async (link: Link, text: string) => link.secrets.redact(text),

  async project(link: Link) {
    const waiting = await new Outbox(link).forThisServer();
    return { ...(await projectOf(link)).facts, waiting: waiting.length };
  },

  noteFirstRelease: ({ port }: Link) => writeRecord(port, firstReleaseKey, { until: Date.now() }),

  async dropWaiting(link: Link) {
    await new Outbox(link).drop(({ host }) => host === link.host.name);
    await dropSubjects(link.port);
  },

  setEnabled,
  followServer,

  /** Saves a Scope that the Server has confirmed. An empty name forgets the saved one. */
  async bind(link: Link, name: string) {
    const { client, server } = connected(link);
    const project = await link.project();
    const id = name && (await readingChoices((choices) => scopeToBind(link, client, choices, name)));
    await changingChoices(async (choices) =>
      changeProject(choices, project, (choice) => ({ scopes: withBinding(choice, server, id) })),
    );
    return id;
  },

  /** Gives what is known here even when the Server fails. With memory off, it asks the Server nothing. */
  async scope(link: Link) {
    const { client } = connected(link);
    const { project, chosen, isOutranked, facts } = await projectOf(link);
    const known = { ...facts, ...scopeFacts(link, chosen), scope_outranks_binding: isOutranked };
    if (!facts.enabled) return known;
    try {
      const scope = await nextScope(link, client, chosen);
      const title = chosen ? await titleOf(link, client, chosen.id) : (scope.title ?? "");
      if (title === undefined) throw noSuchScope(link, scope);
      const notes = chosen ? [] : [link.renaming(project), scope.advice].filter(Boolean);
      return { ...known, ...scopeFacts(link, { ...scope, title }), notes, waiting: await sendWaiting(link) };
    } catch (error) {
      throw new Unfinished(known, error);
    }
  },

  recall: (link: Link, prompt: string) =>
    given(link, (access) => {
      const { maxBytes } = link.settings;
      if (maxBytes === undefined) throw badSettings(link);
      return fetchRecall(link, access, queryOf(link, typedWords(prompt)), maxBytes, waitFully);
    }),

  async brief(link: Link) {
    const { isVerbatim, briefBytes, warnings } = link.settings;
    if (warnings.some(({ setting }) => setting.endsWith("BRIEF_BYTES"))) throw badSettings(link);
    const turnedOffBy = isVerbatim ? "RECALL_MODE" : briefBytes === 0 ? "BRIEF_BYTES" : undefined;
    return { ...(await given(link, (access) => fetchBriefing(link, access, waitFully))), turned_off_by: turnedOffBy };
  },
};
