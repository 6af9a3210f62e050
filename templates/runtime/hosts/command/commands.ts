// What pcgen asks of the core. Each command gives facts, and pcgen prints them.

import type { Block } from "../../core/block.ts";
import { fetchBriefing } from "../../core/briefing.ts";
import { Capture } from "../../core/capture.ts";
import { withBinding } from "../../core/choices.ts";
import { Failure } from "../../core/failure.ts";
import { firstReleaseKey } from "../../core/first-release.ts";
import type { Access, Link } from "../../core/link.ts";
import { markOf } from "../../core/memory.ts";
import { Outbox } from "../../core/outbox.ts";
import { waitFully } from "../../core/patience.ts";
import { fetchRecall, queryOf } from "../../core/recall.ts";
import { writeRecord } from "../../core/records.ts";
import { clientsPath } from "../../core/settings.ts";
import { changeProject, scopeBoundTo } from "../../core/switch.ts";
import { within } from "../../core/time.ts";
import { typedWords } from "../../core/typed.ts";
import { parseServerUrl } from "../../core/url.ts";
import { changingChoices, placeOfFault, readingChoices } from "./choices.ts";
import { Problem, Unfinished } from "./problem.ts";
import { nextScope, noSuchScope, type ShownScope, scopeToBind, titleOf } from "./scope.ts";
import { setEnabled } from "./switch.ts";

function badSettings({ settings }: Link, remedy = ""): Problem {
  return new Problem(settings.warnings.map(({ message }) => message).join("\n"), remedy, true);
}

function connected(link: Link) {
  const { client, settings } = link;
  if (!client || !settings.server) throw badSettings(link);
  return { client, server: settings.server };
}

/** The project's fields in a command's result, and the Scope that the user chose for it. */
async function projectOf(link: Link) {
  const project = await link.project();
  const { server } = link.settings;
  return readingChoices(async (choices) => {
    const { enabled, offAt } = await link.switchOf(choices, project);
    const chosen = await link.chosenScope(choices, project);
    const isOutranked = chosen?.from === "variable" && server && scopeBoundTo(choices, project, server) !== undefined;
    return { project, chosen, isOutranked, facts: { project: project.id, root: project.root, enabled, off_at: offAt } };
  });
}

/** Sends the prompts that wait for this Server, now that it has answered, and tells how many are left. */
async function sendWaiting(link: Link): Promise<number> {
  const capture = new Capture(link);
  capture.follow(true);
  await within(link.settings.httpBudgetMs, capture.settle());
  capture.stop();
  return capture.outbox.size;
}

function scopeFacts({ secrets }: Link, scope: ShownScope | undefined) {
  return { scope_id: scope?.id, scope_title: secrets.hideToken(scope?.title ?? ""), scope_from: scope?.from };
}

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
      authorization: settings.authorization,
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

  dropWaiting: (link: Link) => new Outbox(link).drop(({ host }) => host === link.host.name),

  setEnabled,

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
