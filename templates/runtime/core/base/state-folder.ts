import { isAbsolute } from "./paths.ts";
import { otherVariables, type Port } from "./port.ts";

export async function stateFolder(port: Pick<Port, "env" | "home">): Promise<string> {
  const state = await port.env(otherVariables.stateHome);
  // A relative path would lie inside the project, where a cloned repository could supply the file.
  return `${state && isAbsolute(state) ? state : `${await port.home()}/.local/state`}/pcgen`;
}

/** The state folder without `XDG_STATE_HOME`, which a terminal may have and a desktop lack. */
export const usualStateFolder = (port: Port) => stateFolder({ ...port, env: async () => undefined });
