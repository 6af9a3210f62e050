import { expect, test } from "bun:test";
import { readPaths } from "./given-paths.ts";

const tree = ["web", "web/src", "web/src/app.ts", "web/docs", "docs", "api", "my notes", "a,b", "app", "app/[id]"];
const port = { home: async () => "/srv", readFile: async (path) => (tree.includes(path.slice(9)) ? "" : undefined) };
const read = (folder, written, from = `/srv/app${folder}`) =>
  readPaths(port, { root: "/srv/app", directory: `/srv/app${folder}` }, [written].flat(), from);

test.each([
  ["", ["web", "web/", "./web", ".\\web\\", "/srv/app/web", "~/app/web", "/web", '"web"', "api/../web"], ["web"]],
  ["", ["web, api", "web;api", "web api"], ["web", "api"]],
  ["", [".", "./", "/srv/app", "*", "**/*", "", "web, ."], []],
  ["", ["my notes"], ["my notes"]],
  ["", ["a,b"], ["a,b"]],
  ["", ["app/[id]"], ["app/[id]"]],
  ["", ["web/**/*.{ts,tsx}, *.sql", "web\\**\\*.{ts,tsx} *.sql"], ["web/**/*.{ts,tsx}", "*.sql"]],
  ["", ["., !web/docs/"], ["!web/docs"]],
  ["", ["./*.md", ".\\*.md", "/*.md", "/srv/app/*.md"], ["./*.md"]],
  ["", ["*.md, !./*.md"], ["*.md", "!./*.md"]],
  ["/web", ["../*.md"], ["./*.md"]],
  ["/web", [".", "web", "../web"], ["web"]],
  ["/web", ["src", "web/src", "./src/"], ["web/src"]],
  ["/web", ["docs"], ["web/docs"]],
  ["/web", ["api", "../api"], ["api"]],
  ["/web", ["*.css"], ["web/**/*.css"]],
  ["/web", ["src/*.ts", "web/src/*.ts"], ["web/src/*.ts"]],
])("in the folder %j, each of %j is %j", async (folder, forms, paths) => {
  for (const form of forms) expect(await read(folder, form)).toEqual({ paths, missing: [], outside: [] });
});

test("a path that is not there is taken in its likeliest reading, and named", async () => {
  for (const form of ["src/new.ts", "web/src/new.ts"])
    expect(await read("/web", form)).toEqual({ paths: ["web/src/new.ts"], missing: ["web/src/new.ts"], outside: [] });
});

test("a path outside the project is named as it was written", async () => {
  const outside = ["..", "../app2", "/etc/hosts", "/srv/app2/web", "C:\\web"];
  expect(await read("", outside)).toEqual({ paths: [], missing: [], outside });
});

test("a model's path starts at the top, unless it lies only in the working folder", async () => {
  expect((await read("/web", ["docs", "./src", "*.css"], "/srv/app")).paths).toEqual(["docs", "web/src", "*.css"]);
});
