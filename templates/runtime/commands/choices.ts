// Reading and changing projects.json for a command, which says what is wrong with a file where a plugin only stays off.

import { strictJson } from "../core/base/json.ts";
import { Problem } from "../core/base/problem.ts";
import { BadChoices, Choices, choicesPath } from "../core/project/choices.ts";
import { lock, port, replaceFile } from "../engine/port.ts";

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

function problemOf({ fault }: BadChoices, path: string, text: string): Problem {
  if (fault === "newer") return new Problem(`${path} was written by a newer pcgen`, "Upgrade pcgen", true);
  const causes = {
    "not JSON": `${placeOfFault(text)}: not valid JSON: look for a missing comma, quote or bracket`,
    "no version": ' is empty, or lacks "version": 1',
    "bad entry": ': "projects" must be like {"PROJECT": {"enabled": false, "scopes": {"URL": "ID"}}}',
  };
  const remedy = "Correct the file, or delete it to forget what enable, disable and --bind saved";
  return new Problem(path + causes[fault], remedy, true);
}

export async function readingChoices<T>(work: (choices: Choices) => Promise<T>): Promise<T> {
  const path = await choicesPath(port);
  const text = await port.readFile(path).catch((error: Error) => {
    throw new Problem(error.message, "Make the file readable: memory is off in every project until then");
  });
  try {
    return await work(new Choices(text));
  } catch (error) {
    throw error instanceof BadChoices ? problemOf(error, path, text ?? "") : error;
  }
}

/** A file that cannot be understood is never overwritten. */
export async function changingChoices<T>(change: (choices: Choices) => Promise<T>): Promise<T> {
  const path = await choicesPath(port);
  await lock(path);
  return readingChoices(async (choices) => {
    const result = await change(choices);
    replaceFile(path, choices.text());
    return result;
  });
}
