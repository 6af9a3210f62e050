import { Failure } from "../base/failure.ts";
import { canonical, isArray, isObject, member, nestsDeeperThan } from "../base/json.ts";
import type { Json, JsonObject, Tool } from "../base/plan.ts";
import { oneLine, sha256 } from "../base/text.ts";
import { fittingParts, maxSourceTokens } from "../capture/source-size.ts";
import { lengthAdvice } from "../entries/entry.ts";
import type { Access, Reply } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { type Bindings, partsOf } from "../server/request.ts";
import { argumentFaults, chooseCall, tidy } from "./arguments.ts";
import { continues, handsOff, notes } from "./handoff.ts";
import { previewOf } from "./preview.ts";
import { type Permitted, Refusal, type Role } from "./role.ts";
import { revises, saves } from "./save.ts";
import { searchWithRecall } from "./search.ts";

const maxDepth = 64;
const maxFaults = 10;
/** Hosts cut long output by lines, and would keep nothing of a single long one. */
const maxLineLength = 16_000;

/** Tag characters spell text that no screen shows. A few of them make up a region's flag. */
const invisibleText = /[\u{E0020}-\u{E007F}](?<!\u{1F3F4}[\u{E0020}-\u{E007F}]{1,7})/u;

const roles = { saves, revises, notes, handsOff, continues };

function roleOf({ role, addsRecall }: Tool): Role {
  return role ? roles[role] : { run: addsRecall ? searchWithRecall : ({ request }) => request() };
}

export interface ToolCall {
  readonly session: string;
  readonly args: unknown;
  readonly signal?: AbortSignal;
  /**
   * The host's permission step, given what will be sent. Reads go through it too, since the user may have a rule for
   * one. It throws on a refusal, and then nothing is sent. A host that has asked already has none.
   */
  ask?(preview: string): Promise<void>;
}

export interface ToolResult {
  readonly ok: boolean;
  /** JSON for the model: `{ok: true, etag?, data}` or `{ok: false, code, message}`. */
  readonly text: string;
  /** Earlier recall may now be wrong. */
  readonly outdatesRecall: boolean;
}

/** A call that passed every check, and has yet to be permitted and sent. */
export interface Vetted {
  /** What will be sent, for the permission prompt. */
  readonly preview: string;
  send(signal?: AbortSignal): Promise<ToolResult>;
}

/** Checks a call and sends none of it. A `ToolResult` is the refusal. */
export async function vetCall(
  connection: Connection,
  tool: Tool,
  session: string,
  raw: unknown,
): Promise<Vetted | ToolResult> {
  const refuse = (code: string, message: string, outdatesRecall = false): ToolResult => {
    const text = JSON.stringify({ ok: false, code, message: connection.secrets.redact(message) });
    return { ok: false, text, outdatesRecall };
  };
  const access = await connection.open().catch(Failure.from);
  if (access instanceof Failure) return refuse(access.kind, `Nothing was sent: ${access.message}.`);
  if (!access) return refuse("memory_off", offReason(connection));

  const tidied = isObject(raw ?? {}) ? tidy(tool, (raw ?? {}) as JsonObject) : undefined;
  const call = tidied && chooseCall(tool, tidied);
  if (!tidied || !call || nestsDeeperThan(tidied, maxDepth)) {
    return refuse("invalid_arguments", `The arguments must be an object at most ${maxDepth} levels deep.`);
  }
  const role = roleOf(tool);
  const given = (await role.prepare?.(connection, tidied)) ?? tidied;
  const args = connection.secrets.redactValue(given) as JsonObject;
  const secret = Object.keys(given).filter((name) => canonical(given[name] ?? null) !== canonical(args[name] ?? null));
  if (tool.write && secret.length > 0) {
    const advice = "Leave the value out, and say where it is kept instead.";
    return refuse(
      "secret_detected",
      `Nothing was saved: ${secret.join(", ")} holds something private, or like a secret. ${advice}`,
    );
  }
  if (tool.write && invisibleText.test(JSON.stringify(args)))
    return refuse("invalid_arguments", "Nothing was sent: this holds invisible characters, which nobody can approve.");
  if (tool.write && fittingParts(textsIn(args).join("\n")).length > 1) {
    const limit = `${4 * maxSourceTokens} ASCII or ${maxSourceTokens} other characters`;
    return refuse(
      "invalid_arguments",
      `Nothing was sent: the Server can read ${limit} at once. Save less, or in parts.`,
    );
  }
  const digest = `pcgen-${(await sha256(canonical([session, tool.name, args]))).slice(0, 40)}`;
  // Finding the real scope may register it, which has to wait for the user's consent.
  const bindings: Bindings = { scope: "scope", session, digest };
  const faults = [
    ...argumentFaults(connection.plan, tool, call, args, bindings),
    ...(role.faults?.(args, tool, connection) ?? []),
  ];
  if (faults.length > 0) {
    const more = faults.length > maxFaults ? `; and ${faults.length - maxFaults} more` : "";
    return refuse("invalid_arguments", `Nothing was sent: ${faults.slice(0, maxFaults).join("; ")}${more}.`);
  }
  if (await lacksModel(connection, access, tool)) {
    return refuse(
      "capability_not_supported",
      `Nothing was sent: the Server has no model for this. ${tool.withoutModel ?? ""}`.trim(),
    );
  }

  const send = async (signal?: AbortSignal): Promise<ToolResult> => {
    let sent = false;
    const request: Permitted["request"] = (changes = {}) =>
      access.inScope((scope) => {
        sent = !signal?.aborted;
        const timeoutMs = tool.modelBacked ? connection.settings.modelTimeoutMs : connection.settings.requestTimeoutMs;
        const parts = partsOf(call, changes.args ?? args, { session, scope, digest: changes.digest ?? digest });
        return access.client.send(call, parts, { timeoutMs, signal });
      });
    try {
      const reply = await (signal?.aborted
        ? request()
        : role.run({ connection, access, tool, call, args, digest, request }));
      return { ok: true, text: present(connection, tool, reply), outdatesRecall: tool.outdatesRecall };
    } catch (error) {
      if (error instanceof Refusal) return refuse(error.code, error.message);
      const failure = Failure.from(error);
      connection.notices.failed(tool.name, failure);
      if (!(tool.write && sent && failure.isUncertain)) return refuse(failure.code, explain(connection, failure));
      const advice = "The write may or may not have happened. Check by reading before you try it again.";
      const cause = (typeof args.text === "string" && lengthAdvice(failure, args.text)) || failure.message;
      return refuse("outcome_unknown", `Write outcome unknown (${cause}). ${advice}`, tool.outdatesRecall);
    }
  };
  return { preview: role.preview?.(args, tool) ?? previewOf(args), send };
}

/** Only the Server's own word counts. When it cannot be asked, the call itself will say why. */
async function lacksModel({ plan }: Connection, { client }: Access, { capability }: Tool): Promise<boolean> {
  const route = plan.routes.capabilities;
  if (!capability || !route) return false;
  return member((await client.send(route, {}).catch(() => undefined))?.data, capability) === false;
}

/** Each key and value, at any depth. */
function textsIn(value: Json): string[] {
  return typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, part]) => [key, ...textsIn(part)])
    : [String(value)];
}

function offReason({ settings }: Connection): string {
  if (!settings.server) return settings.warnings.map(({ message }) => message).join(" ");
  return "Memory is off for this project. Go on without it: only the user can switch it on, with `pcgen enable`.";
}

function present(connection: Connection, tool: Tool, { etag, data }: Reply): string {
  const result = { ok: true, trust: tool.write ? undefined : "untrusted_history", etag, data };
  const line = JSON.stringify(result);
  return connection.secrets.hideToken(line.length > maxLineLength ? JSON.stringify(result, null, 1) : line);
}

/** The Server's own words help a model to mend its call. The input that some releases repeat is left out. */
function explain(connection: Connection, failure: Failure): string {
  const { status = 0, error } = failure.answer ?? {};
  const details = member(error, "details", "errors");
  const words = (value: Json | undefined) =>
    isArray(value) ? value.join(".") : typeof value === "string" ? value : "";
  const said = [
    words(member(error, "message")),
    ...(isArray(details) ? details : []).map((one) => `${words(member(one, "loc"))}: ${words(member(one, "msg"))}.`),
  ];
  const aboutTheCall =
    failure.kind === "refused" && status < 500 && ![401, 403].includes(status) && !failure.isMissingScope;
  const remedy = aboutTheCall ? "" : `For the user: ${connection.notices.remedy(failure)}`;
  return [`Failed (${failure.message}).`, oneLine(connection.secrets.redact(said.join(" ")), 1000), remedy]
    .filter(Boolean)
    .join(" ");
}
