// The part of the tests' Server that keeps entries, and the lookups that reach it.

import type { Plan } from "../core/base/plan.ts";

const fields = { id: ["id"], revision: ["revision"], kind: ["kind"], text: ["text"] };
const list = { items: ["items"], more: ["next"], ...fields };

function lookup(name, reply, ...args) {
  const given = args.map((arg) => ({ at: ["body", arg], arg }));
  const scope = { at: ["body", "scope_id"], bind: "scope" } as const;
  return { operation: name, method: "POST", path: `/lookups/${name}`, hasBody: true, fields: [scope, ...given], reply };
}

export const lookups: Plan["lookups"] = {
  hybridSearch: lookup("hybridSearch", list, "query"),
  wordSearch: lookup("wordSearch", { ...list, score: ["score"] }, "query"),
  plainSearch: lookup("plainSearch", { ...fields, items: ["hits"] }, "query"),
  pinned: lookup("pinned", list),
  constraints: lookup("constraints", list),
  entries: lookup("entries", list),
  handoff: lookup("handoff", { text: ["objective"], nextStep: ["next"], state: ["state"], savedAt: ["at"] }),
  entryState: lookup("entryState", { revision: ["revision"], state: ["state"] }, "artifact_id"),
};

const pageSize = 100;
const page = (items) => ({ items: items.slice(0, pageSize), next: items.length > pageSize ? "cursor" : null });
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];

export class Entries {
  all = [];
  handoff;
  hasEmbeddings = false;

  add(text, more = {}) {
    const entry = { id: `art_${this.all.length}_`, revision: 1, kind: "decision", state: "active", text, ...more };
    this.all.push(entry);
    return entry;
  }

  /** Entries that share no word with any prompt. */
  pad(count, more = {}) {
    for (let n = 0; n < count; n++) this.add(`Filler${this.all.length} stands here for a line of ordinary size`, more);
  }

  /** A hit's score is the number of the query's words that it has. */
  search(query, least = 1) {
    const asked = new Set(wordsOf(query));
    return this.all
      .map((entry) => ({ ...entry, score: -wordsOf(entry.text).filter((word) => asked.has(word)).length }))
      .filter(({ state, score }) => state === "active" && -score >= least)
      .sort((a, b) => a.score - b.score);
  }

  /** The status and the body. */
  serve(name, { query, artifact_id, scope_id }) {
    const active = this.all.filter(({ state, scope = scope_id }) => state === "active" && scope === scope_id);
    const found = (body) => (body ? [200, body] : [404, { error: { code: "artifact_not_found" } }]);
    if (name === "hybridSearch" && !this.hasEmbeddings) return [422, { error: { code: "not_supported" } }];
    if (name === "plainSearch") return found({ hits: this.search(query, Math.min(2, wordsOf(query).length)) });
    if (name.endsWith("Search")) return found({ items: this.search(query).slice(0, 24) });
    if (name === "handoff") return found(this.handoff);
    if (name === "entryState") return found(this.all.find(({ id }) => id === artifact_id));
    const filters = { pinned: ({ isPinned }) => isPinned, constraints: ({ kind }) => kind === "constraint" };
    return found(page(active.filter(filters[name] ?? Boolean)));
  }
}
