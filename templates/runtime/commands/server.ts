import { Problem } from "../core/base/problem.ts";
import type { Connection } from "../core/server/connection.ts";
import { markOf } from "../core/server/status.ts";
import { clientsPath } from "../core/settings/settings.ts";
import { placeOfFault } from "./choices.ts";
import { badSettings, connected } from "./project.ts";

/** The Server that the plugin would reach, and how. */
export async function server(connection: Connection) {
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
}
