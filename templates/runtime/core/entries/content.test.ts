import { expect, test } from "bun:test";
import { SecretFilter } from "../privacy/secrets.ts";
import { changed, faultOf, joinedTriggers, storedForm, tidied } from "./content.ts";
import { splitFields, withFields } from "./stored-text.ts";

const stamp = "pcgen1_20260102T030405Z_agent";
const pieces = [
  ...["\n", "\n\n", "\r\n", "\r\n\r\n", " ", "\t", "\u2028", "Use pnpm", "When: ", "When: x", "Only in: web", "; "],
  ...[stamp, `\n\n${stamp}`, `\n\nWhen: a\nOnly in: b\n${stamp}`, "pcgen1_", "pcgen2_x", "データベースを", "构😀", "{"],
];

test("any text comes back from its stored form with its fields, whatever it ends in", () => {
  let seed = 23;
  const below = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const some = (most) => Array.from({ length: below(most + 1) }, () => pieces[below(pieces.length)]).join("");
  const line = () => `w${some(3).replace(/\s+/g, " ")}`.trim();
  for (let round = 0; round < 5000; round++) {
    const text = `T${some(8)}`.trim();
    const fields = { ...(below(2) && { when: line() }), ...(below(2) && { paths: [line(), `${line()}/x`] }) };
    const stored = withFields(text, fields, new Date("2026-03-04T05:06:07.890Z"), "file");
    expect(splitFields(stored)).toEqual({ text, ...fields, savedAt: "2026-03-04T05:06:07Z", source: "file" });
    if (!text.includes(stamp)) expect(splitFields(text)).toEqual({ text });

    const { kind, ...content } = tidied({ kind: "decision", text, ...fields });
    expect(splitFields(storedForm({ kind, text, ...fields }).text)).toMatchObject(content);
    expect(splitFields(content.text).savedAt).toBeUndefined();
  }
});

test("the stored form is the one that the manual shows", () => {
  const at = new Date("2026-01-02T03:04:05Z");
  expect(withFields("Use pnpm", { when: "install", paths: ["web", "a b"] }, at, "agent")).toBe(
    `Use pnpm\n\nWhen: install\nOnly in: web\nOnly in: a b\n${stamp}`,
  );
  expect(withFields("データベースはサーバーに置く", { when: "移行" }, at, "agent")).toEndWith(
    `\n\nWhen: 移行\nWhen: データベース サーバー\n${stamp}`,
  );
  expect(withFields("データベースはサーバーに置く", {}, at, "agent")).toEndWith(`く\n\n${stamp}`);
});

test("a file's name comes back from the stamp, which stays one word", () => {
  for (const file of ["AGENTS.md", "a_f/b c/_x1%41~(é)构😀\n.md", "/feedback_tests.md"]) {
    const provenance = { file, commit: "0123456789ab", digest: "00ff00ff00", checkout: "abc", forgottenIn: 3 };
    const stored = storedForm({ kind: "decision", text: "Use pnpm", source: "file", provenance }).text;
    expect(stored).toMatch(/^Use pnpm\n\npcgen1_\w+$/);
    expect(splitFields(stored).provenance).toEqual(provenance);
    expect(splitFields(stored.replace("_x3", "_x3_zlater")).provenance).toEqual(provenance);
    expect(storedForm({ kind: "decision", text: "a".repeat(8150), provenance }).text).toEndWith("Z_unknown");
  }
  expect(splitFields(`A\n\n${stamp}_d00_fa_FF`)).toMatchObject({ text: "A", provenance: { file: undefined } });
});

test("the secret filter reads each field, and takes neither a stamp nor a trigger for a secret", () => {
  const secrets = new SecretFilter("");
  const fault = (fields) => faultOf(secrets, { kind: "decision", text: "Sessions last a day", ...fields });
  expect(fault({ when: "DB_PASSWORD=k8Zr41mQx" })).toContain("secret");
  expect(fault({ paths: ["web", "<private>x</private>"] })).toContain("secret");
  for (const end of ["password", "the password is", "API_KEY=", "token:", "Authorization: Bearer", "secret:"]) {
    for (const fields of [{}, { when: `oauth2, ${end}` }, { paths: ["src/k8s/Secret2Store.ts"] }]) {
      const content = { kind: "decision", text: `Ask Ann for ${end}`, ...fields };
      expect([end, fault(content), fault(storedForm(content))]).toEqual([end, undefined, undefined]);
    }
  }
});

test("a change keeps what it does not name, and the source of a text that stays", () => {
  const entry = { kind: "decision", text: "Use pnpm", when: "install", paths: ["web"], source: "file" } as const;
  expect(changed(entry, { kind: "constraint", source: "person" })).toEqual({ ...entry, kind: "constraint" });
  expect(changed(entry, { text: "Use bun", when: "", paths: [], source: "agent" })).toEqual({
    kind: "decision",
    text: "Use bun",
    source: "agent",
  });
});

test("a text that stays keeps its date, and is given no source that it did not have", () => {
  const old = { kind: "decision", text: "Use pnpm", savedAt: "2020-01-02T03:04:05.678901Z" };
  const stored = (change) => storedForm(changed(old, { ...change, source: "person" })).text;
  expect(stored({ when: "install" })).toBe("Use pnpm\n\nWhen: install\npcgen1_20200102T030405Z_unknown");
  expect(splitFields(stored({}))).toEqual({ text: "Use pnpm", savedAt: "2020-01-02T03:04:05Z" });
  expect(stored({ text: "Use bun" })).toMatch(/pcgen1_(?!2020)\w+_person$/);
});

test("repeated saves add each word once", () => {
  const saves = ["ship", "ship,release", "ship release rollout", "Rollout; go live, live"];
  expect(saves.reduce((old, more) => joinedTriggers(old, more))).toBe("ship, release, rollout, go live");
});
