// Gemini CLI starts `pcgen hook` for each prompt, and `pcgen mcp` for the session.

import { stringAt } from "../../core/base/json.ts";
import { upFrom } from "../../core/base/paths.ts";
import type { Port } from "../../core/base/port.ts";
import { gitVariable, setsCapture, veto, widened } from "../../core/settings/trust.ts";
import { call } from "../../engine/calls.ts";
import { type Adapter, answer, takePrompt } from "../mcp/adapter.ts";

/** The host joins the files that a prompt names with @ to its end. */
const filesStart = /\n?--- Content from referenced files ---|\nContent from @/;
/** What one of ours, or its own /init, expands to. */
const command = /^\s*(?:<pcgen-command>|You are an AI agent that brings the power of Gemini)/;
/** No hook tells of a compaction or a rewind, but the transcript shows both. */
const signsOfCut = ["<state_snapshot>", '{"$rewindTo"'];

/** Each `.env` that the host may have read, but the user's own. Its settings decide which. */
async function projectEnvs(port: Port, directory: string): Promise<{ file: string; text: string }[]> {
  const [home, folders] = [await port.home(), upFrom(directory)];
  const below = folders.includes(home) ? folders.slice(0, folders.indexOf(home)) : folders;
  const files = below.flatMap((folder) => [`${folder}/.gemini/.env`, `${folder}/.env`]);
  // A folder of that name is common, and holds a Python environment.
  return Promise.all(files.map(async (file) => ({ file, text: (await port.readFile(file).catch(() => "")) ?? "" })));
}

async function variablesFrom(port: Port, text: string): Promise<{ [name: string]: string }> {
  const variables: { [name: string]: string } = {};
  for (const [, name = ""] of text.matchAll(/([\w.-]+)\s*[=:]/g)) {
    const value = await port.env(name);
    // The file overrides no variable, so one with a value that it lacks is the user's. An escape can hide a value.
    if (value && (text.includes(value) || /[\r\n]/.test(value))) variables[name] = value;
  }
  return variables;
}

export const geminiCli: Adapter = {
  restart: "restart Gemini CLI",
  hasBriefHooks: true,
  ownArgument: "wait_for_previous",

  async guard({ plan, port, directory }) {
    const rules = plan.settings["gemini-cli"];
    let isCaptureOffHere = false;
    for (const { file, text } of await projectEnvs(port, directory)) {
      if (!text) continue;
      const variables = await variablesFrom(port, text);
      const moved = Object.keys(variables).find((name) => name.toUpperCase() === "GEMINI_CLI_HOME");
      const name = moved ?? gitVariable(variables) ?? (await widened(rules, port, variables));
      isCaptureOffHere ||= setsCapture(rules, variables);
      if (name) return { veto: veto(name, file), isCaptureOffHere };
    }
    return { isCaptureOffHere };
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
    const isCommand = command.test(text);
    return answer(conversation, "BeforeAgent", await takePrompt(conversation, { text, isCommand }));
  },
};
