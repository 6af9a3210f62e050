// Gemini CLI starts `pcgen hook` for each prompt, and `pcgen mcp` for the session.

import { stringAt } from "../../core/json.ts";
import type { Port } from "../../core/port.ts";
import { gitVariable, setsCapture, veto, widened } from "../../core/trust.ts";
import { type Adapter, answer, takePrompt } from "../command/adapter.ts";
import { call } from "../command/engine.ts";

/** The host joins the files that a prompt names with @ to its end. */
const filesStart = /\n?--- Content from referenced files ---|\nContent from @/;
/** No hook tells of a compaction or a rewind, but the transcript shows both. */
const signsOfCut = ["<state_snapshot>", '{"$rewindTo"'];

/** The one `.env` that the host has read, unless it is the user's own. */
async function projectEnv(port: Port, directory: string): Promise<{ file: string; text: string } | undefined> {
  const home = await port.home();
  for (let [folder, below] = [directory, ""]; folder !== home && folder !== below; ) {
    for (const file of [`${folder}/.gemini/.env`, `${folder}/.env`]) {
      // A folder of that name is common, and holds a Python environment.
      const text = await port.readFile(file).catch(() => "");
      if (text !== undefined) return { file, text };
    }
    [folder, below] = [folder.replace(/[\\/][^\\/]*$/, ""), folder];
  }
  return undefined;
}

export const geminiCli: Adapter = {
  restart: "restart Gemini CLI",
  hasBriefHooks: true,
  ownArgument: "wait_for_previous",

  async guard({ plan, port, directory }) {
    const { file = "", text = "" } = (await projectEnv(port, directory)) ?? {};
    const variables: { [name: string]: string } = {};
    for (const [, name = ""] of text.matchAll(/([\w.-]+)\s*[=:]/g)) {
      const value = await port.env(name);
      // The file overrides no variable, so one with a value that it lacks is the user's. An escape can hide a value.
      if (value && (text.includes(value) || /[\r\n]/.test(value))) variables[name] = value;
    }
    const rules = plan.settings["gemini-cli"];
    const moved = Object.keys(variables).find((name) => name.toUpperCase() === "GEMINI_CLI_HOME");
    const name = moved ?? gitVariable(variables) ?? (await widened(rules, port, variables));
    return { veto: name ? veto(name, file) : undefined, isCaptureOffHere: setsCapture(rules, variables) };
  },

  async hook(event, conversation) {
    const { notes } = conversation.noted;
    const [prompt = "", path = ""] = ["prompt", "transcript_path"].map((key) => stringAt(event, key));
    const seen = call<{ size: number; found: boolean }>("search", {
      path,
      from: notes.bytesSeen ?? 0,
      texts: signsOfCut,
    });
    if (seen.found) conversation.noted.forget();
    notes.bytesSeen = seen.size;
    const text = prompt.includes("Content from ") ? (prompt.split(filesStart, 1)[0] ?? "") : prompt;
    const isCommand = text.startsWith("<pcgen-command>");
    return answer(conversation, "BeforeAgent", await takePrompt(conversation, { text, isCommand }));
  },
};
