// The Server matches whole words, so a query names each form in which an entry may have a word.
// A form that is no word matches nothing, so the rules can be rough.

/** Short forms that programmers use in any project. */
const sameWords = [
  "app application",
  "arg argument",
  "attr attribute",
  "auth authentication authorization",
  "config configuration conf cfg",
  "db database",
  "dep dependency",
  "dev development",
  "dir directory folder",
  "doc documentation",
  "env environment",
  "func function fn",
  "init initialize initialise",
  "js javascript",
  "k8s kubernetes",
  "lib library",
  "msg message",
  "param parameter",
  "perf performance",
  "pkg package",
  "postgres postgresql",
  "prod production",
  "repo repository",
  "spec specification",
  "temp temporary tmp",
  "ts typescript",
  "var variable",
].map((words) => words.split(" "));

/** What an English word may be an inflection of. */
export function stemsOf(word: string): string[] {
  const [, stem = "", ending] = /^(.*?[aeiouy].*?)(ie[sd]|ing|ed|es|(?<![siu])s)$/.exec(word) ?? [];
  if (!ending || stem.length < 2) return [word];
  if (ending === "s") return [stem];
  if (ending.startsWith("ie")) return [`${stem}y`];
  if (ending === "es") return /[sxzh]$/.test(stem) ? [stem, `${stem}e`] : [`${stem}e`];
  return [stem, /(.)\1$/.test(stem) ? stem.slice(0, -1) : `${stem}e`];
}

/** The verb of a noun like "migration", and the noun of a verb like "migrate". */
function relativesOf(stem: string): string[] {
  const [, root, suffix] = /^(.{4,}?)(ation|(?<=[st])ion|ment|ate)$/.exec(stem) ?? [];
  if (!root) return [];
  if (suffix === "ate") return [`${root}ation`];
  return suffix === "ation" ? [`${root}ate`, root, `${root}e`] : [root, `${root}e`];
}

function pluralOf(stem: string): string {
  return /[^aeiou]y$/.test(stem) ? `${stem.slice(0, -1)}ies` : `${stem}${/(?:[sxz]|[cs]h)$/.test(stem) ? "es" : "s"}`;
}

function inflectionsOf(stem: string): string[] {
  const roots = [stem.replace(/e$/, "")];
  if (/[^aeiou][aeiou][bdgmnpt]$/.test(stem)) roots.push(stem + stem.at(-1));
  const past = roots.map((root) => `${root.replace(/(?<=[^aeiou])y$/, "i")}ed`);
  return [stem, pluralOf(stem), ...past, ...roots.map((root) => `${root}ing`)];
}

/** A word in lower case, first, and then its other forms. */
export function formsOf(word: string): string[] {
  if (/^\d{3}s$/.test(word)) return [word, word.slice(0, -1)];
  const stems = /^[a-z]{3,}$/.test(word) ? stemsOf(word).filter((stem) => stem.length > 2) : [];
  const same = sameWords.find((words) => words.some((one) => one === word || stems.includes(one))) ?? [];
  return [
    word,
    ...[...stems, ...stems.flatMap(relativesOf)].flatMap(inflectionsOf),
    ...same.flatMap((one) => [one, pluralOf(one)]),
  ];
}
