import { expect, test } from "bun:test";
import { inPlace } from "./in-place.ts";

const entries = Object.entries({ web: ["web/"], billing: ["billing/"], python: ["**/*.py"], all: undefined }).map(
  ([text, paths]) => ({ kind: "decision", text, paths }),
);

test.each([
  ["", "add a dependency", "web billing python all"],
  ["", "add a dependency to billing", "billing python all"],
  ["", "add a dependency, as the billing people want", "web billing python all"],
  ["", "pin it in web and billing", "web billing python all"],
  ["", "tidy web/src/app.ts and/or ./web/b.ts.", "web python all"],
  ["", "share it between web/ and billing/", "web billing python all"],
  ["/web", "add a dependency", "web python all"],
  ["/web/src", "add the billing page", "web python all"],
  ["/web", "do as in ../billing/api.py", "web billing python all"],
  ["/web", "do as in billing\\api.py", "web billing python all"],
  ["/docs", "add a dependency", "python all"],
])("in the folder %j, %j may recall: %s", async (folder, prompt, texts) => {
  const connection = { project: async () => ({ root: "/home/u/app", directory: `/home/u/app${folder}` }) };
  const found = await inPlace(connection, prompt, {
    prepared: entries,
    hits: { byWords: entries, byMeaning: entries },
  });
  for (const list of [found.prepared, found.hits.byWords, found.hits.byMeaning])
    expect(list.map(({ text }) => text).join(" ")).toBe(texts);
});
