// The token of the Server that `pcgen server` runs, which needs no variable.

import { member, parseJsonFile, stringAt } from "../base/json.ts";
import type { Port } from "../base/port.ts";
import { stateFolder, usualStateFolder } from "../base/state-folder.ts";
import type { ServerUrl } from "../base/url.ts";

/** The owner's token, or "" when the address is not that of their Server. */
export async function readOwnerToken(port: Port, { base, loopback }: ServerUrl): Promise<string> {
  if (!loopback) return "";
  // pcgen leaves a link in the usual folder.
  const folders = await Promise.all([stateFolder(port), usualStateFolder(port)].map((found) => found.catch(() => "")));
  for (const folder of new Set(folders.filter(Boolean))) {
    const access = parseJsonFile((await port.readFile(`${folder}/server/access.json`).catch(() => "")) ?? "");
    if (member(access, "version") === 1 && stringAt(access, "url") === byNumber(base))
      return stringAt(access, "token") ?? "";
  }
  return "";
}

/** Another account could listen on the IPv6 address of "localhost", and pass the challenge on. */
export const byNumber = (base: string) => base.replace(/^http:\/\/localhost\b/, "http://127.0.0.1");
