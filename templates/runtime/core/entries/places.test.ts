import { expect, test } from "bun:test";
import { matchesOf, matchOf } from "./by-file.ts";
import { cardOf } from "./catalog.ts";
import { globMatches } from "./glob.ts";
import { pathsNamedIn } from "./named-paths.ts";
import { covers, pathIn, reaches } from "./places.ts";

test.each([
  ["/srv/app", "a.ts", "web/a.ts"],
  ["/srv/app", "../api/./b.ts", "api/b.ts"],
  ["/srv/app", "..", ""],
  ["/srv/app", "/srv/app/c.ts", "c.ts"],
  ["/srv/app", "/srv/apple/c.ts", undefined],
  ["/srv/app", "../../c.ts", undefined],
  ["C:\\app", "src\\d.ts", "web/src/d.ts"],
])("in %s/web, %s is %s", (root, path, wanted) => {
  expect(pathIn({ root, directory: `${root}/web` }, path)).toBe(wanted);
});

test.each([
  ["web", "web/src/a.ts web", "website/a.ts api/web/a.ts"],
  ["./web/", "web/a.ts", "a.ts"],
  ["web/**", "web web/src/a.ts", "website"],
  ["web/**/* api/*", "web api/a.ts", "lib/web"],
  ["./*.md", "a.md", "docs/a.md"],
  ["*.proto", "a.proto api/v1/b.proto", "a.protobuf"],
  ["src/*.ts", "src/a.ts", "src/deep/a.ts lib/src/a.ts"],
  ["src/**/*.{ts,tsx}", "src/a.ts src/x/y/b.tsx", "src/a.js"],
  ["{api,lib/{a,b}}/**", "api api/x lib/b/y", "lib/c/y"],
  ["packages/*/test", "packages/ui/test/a.ts", "packages/ui/src/test.ts"],
  ["v?/**", "v1/a", "v10/a v/a"],
  ["app/[id]/(auth)/*.tsx", "app/[id]/(auth)/page.tsx", "app/i/auth/page.tsx"],
  ["web !web/vendor !*.min.js", "web/a.js", "web/vendor/a.js web/x/a.min.js"],
  ["!vendor", "a.go", "vendor/a.go"],
  ["a}{b,c", "a}{b,c", "ab"],
  ["{{a,b}*", "{a.ts", "a.ts"],
  ["文档/*.md", "文档/说明.md", "说明.md"],
])("%s covers %s, and not %s", (paths, inside, outside) => {
  const all = `${inside} ${outside}`.split(" ");
  const covered = all.filter((file) => covers(paths.split(" "), file));
  expect(covered).toEqual(inside.split(" "));
  // The index loses none of them.
  expect(all.filter((file) => matchesOf([{ id: "a", paths: paths.split(" ") }], file, "/srv").length > 0)).toEqual(
    covered,
  );
});

test.each([
  ["web/src", ["", "web", "web/src/ui"], ["api", "web/test"]],
  ["web/**/*.ts", ["web", "web/deep"], ["api"]],
  ["*.proto", ["api"], []],
  ["!vendor", ["api"], ["vendor", "vendor/x"]],
])("work reaches %s from some folders", (path, from, notFrom) => {
  expect([...from, ...notFrom].filter((folder) => reaches([path], folder))).toEqual(from);
});

test("patterns that would make a regular expression backtrack without end are matched", () => {
  const file = `${"a/".repeat(40)}${"a".repeat(200)}`;
  for (const glob of [
    "*a".repeat(60),
    "**/a/".repeat(30),
    "{a,*}".repeat(60),
    `${"{".repeat(3000)}a${"}".repeat(3000)}`,
  ])
    expect(covers([`${glob}b`], file)).toBe(false);
  expect(covers(["*a".repeat(60)], file)).toBe(true);
});

test("random patterns never throw, match as a regular expression does, and are found by the index", () => {
  let seed = 7;
  const pick = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  const some = (items) => Array.from({ length: pick([1, 2, 3, 4, 5]) }, () => pick(items));
  const meanings = {
    "a*": "a[^/]*",
    "/**/": "/(?:.*/)?",
    "?": "[^/]",
    "{a,b/}": "(?:a|b/)",
    ".a": "\\.a",
    "/": "/",
    b: "b",
  };
  for (let round = 0; round < 5000; round++) {
    const [parts, file] = [some(Object.keys(meanings)), some(["a", "b", "ab", "a.a", "b.a"]).join("/")];
    const pattern = new RegExp(`^${parts.map((part) => meanings[part]).join("")}(?:/|$)`);
    expect([parts, file, globMatches(parts.join(""), file)]).toEqual([parts, file, pattern.test(file)]);
    const odd = some([..."{},*?/![(\\ab", ".a"]).join("");
    for (const card of [{ paths: [odd] }, { paths: [parts.join("")] }, { patterns: [parts.join("")] }])
      expect([card, file, matchesOf([card], file, "/srv").length]).toEqual([
        card,
        file,
        matchOf(card, file, "/srv") ? 1 : 0,
      ]);
  }
});

test.each([
  ["Do not reorder chunks.py.", "chunks.py"],
  ["See `src/chunks.py:120-140`, and ./Makefile (or Dockerfile)", "src/chunks.py Makefile Dockerfile"],
  [
    "tests/test_a.py::test_b is flaky; **conftest.py**'s fixture and __init__.py too",
    "tests/test_a.py conftest.py __init__.py",
  ],
  ["Handlers in api/ return errors, e.g. at v1.4.1, 24/7 and/or never", "api/"],
  ["[The guide](docs/guide.md#setup) is at https://example.com/guide.md", "docs/guide.md"],
  ["Never edit *.pb.go or .env by hand", "*.pb.go .env"],
  ["app/(auth)/[id]/page.tsx is static (see src\\a.ts)", "app/(auth)/[id]/page.tsx src/a.ts"],
  ["Use pnpm... The profile is big", ""],
])("%s names %s", (text, names) => {
  expect(pathsNamedIn(text).join(" ")).toBe(names);
});

test.each([
  ["src/a.py", 0],
  ["/api/src/a.py", 0],
  ["/srv/app/api/src/a.py", 0],
  ["a.py", 1],
  ["src/", 3],
  ["api/src", 3],
  ["/srv/app/api/", 3],
  ["src/*.py", 3],
  ["rc/a.py", undefined],
  ["api/a.py", undefined],
  ["/src/a.py", undefined],
  ["/api/", undefined],
  ["/srv/app/", undefined],
  ["/srv/other/api/src/a.py", undefined],
])("an entry that names %s bears on api/src/a.py in tier %p", (name, tier) => {
  const card = cardOf({ kind: "decision", text: `Mind ${name} here` });
  expect(matchesOf([card], "api/src/a.py", "/srv/app")[0]?.tier).toBe(tier);
});

test("a name is found in a language without spaces", () => {
  expect(pathsNamedIn("不要修改chunks.py文件。")).toContain("chunks.py");
});
