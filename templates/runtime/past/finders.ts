import { conversationName } from "../core/capture/journal.ts";
import type { HostName } from "../core/settings/settings.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { geminiCli } from "./gemini-cli.ts";
import { openCode } from "./opencode.ts";
import { pi } from "./pi.ts";
import type { Finder, OnDamage, Source } from "./source.ts";

const finders: { readonly [host in HostName]: Finder } = {
  "claude-code": claudeCode,
  codex,
  "gemini-cli": geminiCli,
  opencode: openCode,
  pi,
};

export const hostNames = Object.keys(finders) as HostName[];

/** A host's conversations in all projects, the oldest first, by the journal's names. One can lie in several files. */
export async function conversationsOf(host: HostName, directory: string, onDamage: OnDamage) {
  const found = new Map<string, Source[]>();
  for (const source of finders[host](onDamage, directory).sort((a, b) => a.startedAt - b.startedAt)) {
    const name = await conversationName(host, source.session);
    found.set(name, [...(found.get(name) ?? []), source]);
  }
  return found;
}
