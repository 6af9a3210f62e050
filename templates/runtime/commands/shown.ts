import type { SavedEntry } from "../core/entries/saved.ts";
import type { Connection } from "../core/server/connection.ts";

/** An entry as a command gives it. */
export function shown({ secrets }: Connection, entry: Omit<SavedEntry, "address">) {
  const { id, kind, text, when, paths, source, provenance, isForgotten } = entry;
  return {
    id,
    kind,
    text: secrets.hideToken(text),
    when: when && secrets.hideToken(when),
    paths: paths?.map((path) => secrets.hideToken(path)),
    source,
    file: provenance?.file,
    commit: provenance?.commit,
    state: isForgotten ? "forgotten" : "active",
  };
}
