import { Failure } from "../base/failure.ts";
import { canonical, isArray, isObject, member, nestsDeeperThan } from "../base/json.ts";
import type { Call, Json, JsonObject, Tool } from "../base/plan.ts";
import { Problem } from "../base/problem.ts";
import { invisibleText, oneLine, sha256 } from "../base/text.ts";
import { fittingParts, maxSourceTokens } from "../capture/source-size.ts";
import { escapeTags, lengthAdvice } from "../entries/entry.ts";
import { currentPreferences } from "../preferences/preferences.ts";
import { withoutPreferences } from "../preferences/repeats.ts";
import type { Access, Reply } from "../server/client.ts";
import type { Connection } from "../server/connection.ts";
import { type Bindings, partsOf } from "../server/request.ts";
import { argumentFaults, chooseCall, tidy } from "./arguments.ts";
import { bare } from "./bare.ts";
import { withCeiling } from "./ceiling.ts";
import { continues, handsOff, notes } from "./handoff.ts";
import { localToolOf } from "./local.ts";
import { previewOf } from "./preview.ts";
import { type Permitted, Refusal, type Role } from "./role.ts";
import { revises, saves } from "./save.ts";
import { searchWithRecall } from "./search.ts";

const maxDepth = 64;
const maxFaults = 10;
/** Hosts cut long output by lines, and would keep nothing of a single long one. */
const maxLineLength = 16_000;

const roles = { saves: withCeiling(saves), revises: withCeiling(revises), notes, handsOff, continues };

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
  /** The ids of such entries, where the arguments do not name them. */
  readonly outdated?: readonly string[];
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
    const text = defused(JSON.stringify({ ok: false, code, message: connection.secrets.redact(message) }));
    return { ok: false, text, outdatesRecall };
  };
  const access = await connection.open().catch(Failure.from);
  if (access instanceof Failure) return refuse(access.kind, `Nothing was sent: ${access.message}.`);
  if (!access) return refuse("memory_off", offReason(connection));

  const tidied = isObject(raw ?? {}) ? tidy(tool, (raw ?? {}) as JsonObject) : undefined;
  if (!tidied || nestsDeeperThan(tidied, maxDepth)) {
    return refuse("invalid_arguments", `The arguments must be an object at most ${maxDepth} levels deep.`);
  }
  const [call, local, role] = [chooseCall(tool, tidied), localToolOf(tool), roleOf(tool)];
  const checks = local ?? role;
  const given =
    (await checks
      .prepare?.(connection, tidied, tool)
      .catch((error) => (error instanceof Refusal ? error : Promise.reject(error)))) ?? tidied;
  if (given instanceof Refusal) return refuse(given.code, given.message);
  const args = connection.secrets.redactValue(given) as JsonObject;
  const differs = (one: Json = null, other: Json = null) => one !== other && canonical(one) !== canonical(other);
  // Preparing may have cut a secret in two.
  const wasSecret = (name: string, was = tidied[name] ?? null) =>
    differs(was, given[name]) && differs(was, connection.secrets.redactValue(was) as Json);
  const secret = Object.keys(given).filter((name) => differs(given[name], args[name]) || wasSecret(name));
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
  if (call && (await repeatsPreference(connection, textsIn(args).join("\n")))) {
    const why = "this repeats one of the user's own preferences, which stay on this machine";
    return refuse("preference_detected", `Nothing was sent: ${why}. Leave it out.`);
  }
  const digest = `pcgen-${(await sha256(canonical([session, tool.name, args]))).slice(0, 40)}`;
  // Finding the real scope may register it, which has to wait for the user's consent.
  const bindings: Bindings = { scope: "scope", session, digest };
  const faults = [
    ...argumentFaults(connection.plan, tool, call, args, bindings),
    ...(checks.faults?.(args, tool, connection) ?? []),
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

  const run = async (outdated: string[], signal?: AbortSignal): Promise<ToolResult> => {
    let sent = false;
    const onServer = (call: Call) => {
      const request: Permitted["request"] = (changes = {}) =>
        access.inScope((scope) => {
          sent = !signal?.aborted;
          const timeoutMs = connection.settings[tool.modelBacked ? "modelTimeoutMs" : "requestTimeoutMs"];
          const chosen = (changes.args && chooseCall(tool, changes.args)) ?? call;
          const parts = partsOf(chosen, changes.args ?? args, { session, scope, digest: changes.digest ?? digest });
          return access.client.send(chosen, parts, { timeoutMs, signal });
        });
      return signal?.aborted
        ? request()
        : role.run({ connection, access, tool, call, session, args, digest, outdated, request });
    };
    const here = async (): Promise<Reply> => {
      if (!local) throw new Refusal("unknown_tool", `This pcgen cannot run ${tool.name}.`);
      if (signal?.aborted) throw new Refusal("aborted", "Nothing was done: the call was stopped.");
      return { data: await local.run({ connection, access, session, args }), etag: undefined };
    };
    try {
      const reply = await (call ? onServer(call) : here());
      return { ok: true, text: present(connection, tool, reply), outdatesRecall: tool.outdatesRecall };
    } catch (error) {
      if (error instanceof Refusal) return refuse(error.code, error.message);
      if (local && error instanceof Problem)
        return refuse("failed", `Nothing was done: ${error.message}. For the user: ${error.remedy}`);
      const failure = Failure.from(error);
      connection.notices.failed(tool.name, failure);
      if (!(tool.write && sent && failure.isUncertain)) return refuse(failure.code, explain(connection, failure));
      const advice = "The write may or may not have happened. Check by reading before you try it again.";
      const cause = (typeof args.text === "string" && lengthAdvice(failure, args.text)) || failure.message;
      return refuse("outcome_unknown", `Write outcome unknown (${cause}). ${advice}`, tool.outdatesRecall);
    }
  };
  const send = async (signal?: AbortSignal): Promise<ToolResult> => {
    const outdated: string[] = [];
    const result = await run(outdated, signal);
    return outdated.length > 0 ? { ...result, outdatesRecall: true, outdated } : result;
  };
  return { preview: checks.preview?.(args) ?? previewOf(args), send };
}

const repeatsPreference = async (connection: Connection, text: string) =>
  withoutPreferences((await currentPreferences(connection)) ?? [], text) !== text;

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
  const result = { ok: true, trust: tool.write ? undefined : "untrusted_history", etag, data: bare(data) };
  const line = JSON.stringify(result);
  const text = line.length > maxLineLength ? JSON.stringify(result, null, 1) : line;
  return connection.secrets.hideToken(defused(text));
}

/** No result may pass for a frame of ours. In JSON the escape reads as the same text. */
const defused = (json: string) => escapeTags(json, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}${sign.slice(1)}`);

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
