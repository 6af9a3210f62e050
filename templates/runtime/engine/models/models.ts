// The user's own model on each host, through that host's command line.

import type { HostName } from "../../core/settings/settings.ts";
import type { HostModel } from "../../model/host-model.ts";
import { claudeCodeModel, claudeCodeProvider } from "./claude-code.ts";
import { codexModel } from "./codex.ts";
import { codexProvider } from "./codex-provider.ts";
import { geminiCliModel } from "./gemini-cli.ts";
import { geminiLogin } from "./gemini-login.ts";
import { openCodeModel } from "./opencode.ts";
import { piModel } from "./pi.ts";

const models: { readonly [host in HostName]: (directory: string) => HostModel } = {
  "claude-code": () => claudeCodeModel,
  codex: () => codexModel,
  "gemini-cli": geminiCliModel,
  opencode: openCodeModel,
  pi: piModel,
};

/**
 * `directory` is the project's, whose own settings can put a provider in doubt. Keep the result for several requests, as it
 * remembers the host's models. `readerFor` throws a `ModelError` when it must ask a host that is missing or broken.
 */
export const hostModelOf = (host: HostName, directory: string): HostModel => models[host](directory);

/**
 * The provider as a prompt typed now would record it. `id` is the one that a transcript of Codex, OpenCode or Pi names.
 * Undefined when it is in doubt.
 */
export function providerHere(host: HostName, directory: string, id?: string): string | undefined {
  if (host === "claude-code") return claudeCodeProvider();
  if (host === "gemini-cli") return geminiLogin(directory)?.provider;
  return host === "codex" && id ? codexProvider(id)?.name : id;
}
