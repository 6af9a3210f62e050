// internal/engine/languages_test.go tries the languages themselves, as only pcgen has their data.

import { expect, mock, test } from "bun:test";
import { english, languageOf } from "./language.ts";

const german = { code: "de", script: "Latin", accents: "üu", small: " ja weiter ", typed: " en ", endings: "- en" };
const rules = { steering: "", derived: "", prefixes: "", changes: "", never: "", misspelt: "", ...german };
const data = (version = 1) => JSON.stringify({ version, english: "", languages: [rules] });

test("the data is read once, and never for a prompt that is plainly English", async () => {
  const port = { languages: mock(async () => data()) };
  for (const prompt of ["why do the workers die?", "please fix flaky login retries\nthanks", "`ls -la`", ""]) {
    expect(await languageOf(port, prompt)).toBe(english);
  }
  expect(port.languages).not.toHaveBeenCalled();
  expect((await languageOf(port, "ja, weiter")).isSmall("weiter")).toBe(true);
  expect((await languageOf(port, "weiter mit Migrationen")).formsOf("migrationen")).toContain("migration");
  expect(port.languages).toHaveBeenCalledTimes(1);
});

test.each([
  ["missing", async () => undefined],
  ["unreadable", () => Promise.reject(new Error("EACCES"))],
  ["cut short", async () => data().slice(0, 50)],
  ["of a later release", async () => data(2)],
  ["emptied", async () => '{"version":1}'],
  ["edited", async () => '{"version":1,"english":"","languages":[{"code":"de","script":"Latin"}]}'],
])("every prompt is English while the data is %s", async (_, languages) => {
  expect(await languageOf({ languages }, "ja, weiter")).toBe(english);
});
