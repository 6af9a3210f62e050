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
  hybridSearch: lookup("hybridSearch", { ...list, distance: ["distance"] }, "query"),
  wordSearch: lookup("wordSearch", { ...list, score: ["score"] }, "query"),
  plainSearch: lookup("plainSearch", { ...fields, items: ["hits"] }, "query"),
  pinned: lookup("pinned", list),
  constraints: lookup("constraints", list, "cursor"),
  current: lookup("current", list, "kind"),
  entries: lookup("entries", list, "cursor"),
  handoff: lookup("handoff", { text: ["objective"], nextStep: ["next"], state: ["state"], savedAt: ["at"] }),
  dates: lookup("dates", { items: ["items"], more: ["next"], id: ["id"], savedAt: ["at"] }, "cursor"),
  entryAt: lookup("entryAt", { kind: ["kind"], text: ["text"], savedAt: ["at"] }, "id", "revision"),
  entryState: lookup("entryState", { revision: ["revision"], state: ["state"] }, "artifact_id"),
};

const pageSize = 100;
const page = (items, from) => ({
  items: items.slice(from, from + pageSize),
  next: items.length > from + pageSize ? String(from + pageSize) : null,
});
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

  /** A hit's score is the number of the query's words that it has, in its kind too. */
  search(query, least = 1) {
    const asked = new Set(wordsOf(query));
    return this.all
      .map((entry) => ({
        ...entry,
        score: -wordsOf(`${entry.kind} ${entry.text}`).filter((word) => asked.has(word)).length,
      }))
      .filter(({ state, score }) => state === "active" && -score >= least)
      .sort((a, b) => a.score - b.score);
  }

  /** The status and the body. */
  serve(name, { query, id: named, artifact_id = named, scope_id, kind: wanted, cursor = 0 }) {
    const active = this.all.filter(({ state, scope = scope_id }) => state === "active" && scope === scope_id);
    const found = (body) => (body ? [200, body] : [404, { error: { code: "artifact_not_found" } }]);
    if (name === "hybridSearch" && !this.hasEmbeddings) return [422, { error: { code: "not_supported" } }];
    if (name === "hybridSearch") {
      const items = active.map((entry) => ({ ...entry, distance: Math.sqrt(2 - 2 * (entry.cosine ?? 0)) }));
      return found({ items: items.sort((a, b) => a.distance - b.distance).slice(0, 48) });
    }
    if (name === "plainSearch") return found({ hits: this.search(query, Math.min(2, wordsOf(query).length)) });
    if (name.endsWith("Search")) return found({ items: this.search(query).slice(0, 24) });
    if (name === "handoff") return found(this.handoff);
    if (name === "entryState" || name === "entryAt") return found(this.all.find(({ id }) => id === artifact_id));
    const filters = {
      pinned: ({ isPinned }) => isPinned,
      constraints: ({ kind }) => kind === "constraint",
      current: ({ kind }) => kind === wanted,
    };
    return found(page(active.filter(filters[name] ?? Boolean), Number(cursor)));
  }
}
