// Reading and changing projects.json for a command, which says what is wrong with a file where a plugin only stays off.

import { type Choices, type ChoicesFault, choicesIn, choicesPath, withChoices } from "../../core/choices.ts";
import { strictJson } from "../../core/json.ts";
import { lock, port, replaceFile } from "./port.ts";
import { Problem } from "./problem.ts";

/** Where JSON goes wrong, as `:line:column`. */
export function placeOfFault(text: string): string {
  try {
    JSON.parse(strictJson(text));
    return "";
  } catch (error) {
    const { lineNumber, columnNumber } = error as { lineNumber: number; columnNumber: number };
    return `:${lineNumber}:${columnNumber}`;
  }
}

function problemOf(fault: ChoicesFault, path: string, text: string, project: string): Problem {
  if (fault === "newer") return new Problem(`${path} was written by a newer pcgen`, "Upgrade pcgen", true);
  const causes = {
    "not JSON": `${placeOfFault(text)}: not valid JSON: look for a missing comma, quote or bracket`,
    "no version": ' is empty, or lacks "version": 1',
    "bad entry": `: "projects" must be like {${JSON.stringify(project)}: {"enabled": false, "scopes": {"URL": "ID"}}}`,
  };
  const remedy = "Correct the file, or delete it to forget what enable, disable and --bind saved";
  return new Problem(path + causes[fault], remedy, true);
}

async function read(path: string, project: string) {
  const text = await port.readFile(path).catch((error: Error) => {
    throw new Problem(error.message, "Make the file readable: memory is off in every project until then");
  });
  const choices = choicesIn(text, project);
  if (typeof choices === "string") throw problemOf(choices, path, text ?? "", project);
  return { text, choices };
}

export async function readChoices(project: string): Promise<Choices> {
  return (await read(await choicesPath(port), project)).choices;
}

/** A file that cannot be understood is never overwritten. */
export async function changeChoices(project: string, change: (choices: Choices) => Choices): Promise<void> {
  const path = await choicesPath(port);
  await lock(path);
  const { text, choices } = await read(path, project);
  replaceFile(path, withChoices(text, project, change(choices)));
}
