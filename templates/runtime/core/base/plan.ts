// What the generator hands the runtime. An adapter imports the values from "#plan".

import type { AdvisorRules } from "./advisor-rules.ts";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

export type JsonType = "null" | "boolean" | "integer" | "number" | "string" | "array" | "object";

/**
 * The contract's rule for a value. Keywords mean what they do in JSON Schema 2020-12, and all that
 * are present apply. The generator has already turned `nullable` into a "null" type or an `anyOf`.
 */
export interface Schema {
  /** A key of `Plan.schemas`. */
  readonly $ref?: string;
  readonly type?: readonly JsonType[];
  readonly enum?: readonly Json[];
  /** Counted in code points. */
  readonly minLength?: number;
  readonly maxLength?: number;
  /** Unanchored, and valid with the `u` flag. */
  readonly pattern?: string;
  readonly format?: "date" | "date-time";
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly multipleOf?: number;
  readonly items?: Schema;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: boolean;
  readonly properties?: { readonly [name: string]: Schema };
  readonly required?: readonly string[];
  readonly additionalProperties?: false | Schema;
  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly not?: Schema;
  /** The property that tells the choices of `oneOf` apart. It only picks whose faults to report. */
  readonly discriminator?: string;
  /** What the Server assumes. The runtime does not fill it in. */
  readonly default?: Json;
}

export interface Route {
  readonly operation: string;
  readonly method: string;
  /** May hold `{name}` parameters. */
  readonly path: string;
}

/** One value of a request, and where it comes from. */
export interface Field {
  /** Starts with "path", "query", "header" or "body". Objects on the way are made as needed. */
  readonly at: readonly string[];
  /** The model's argument that supplies it. */
  readonly arg?: string;
  /** Supplied by the runtime. "digest" is an id that is the same for the same call in one session. */
  readonly bind?: "scope" | "session" | "digest";
  /** A pinned value or, beside `arg`, the one sent when the model gives none. */
  readonly value?: Json;
  /** The argument is a text, and each of its lines becomes the `text` of an item with these other fields. */
  readonly lines?: JsonObject;
}

export interface Call extends Route {
  /** Used only when the model gave this argument. */
  readonly when?: string;
  /** A body is sent, `{}` if no field fills it. */
  readonly hasBody: boolean;
  readonly fields: readonly Field[];
  /** The rule for the whole request, `{ path, query, header, body }`, with all four present. */
  readonly checked: Schema;
}

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly write: boolean;
  /** Asks the user unless a rule says otherwise: every write, and a read that the policy tightens. */
  readonly asks: boolean;
  /** Waits for the Server's model, so it gets the longer time limit. */
  readonly modelBacked: boolean;
  /** Success makes the recalled entries that the call names wrong, so they are no longer replayed. */
  readonly outdatesRecall: boolean;
  /** Its hits include what recall finds for the argument `query`. */
  readonly addsRecall?: boolean;
  /** It sends nothing new when an entry has the argument `text` already. */
  readonly savesOnce?: boolean;
  /** The argument `more` has further entries, which are saved under the same approval. */
  readonly savesSeveral?: boolean;
  /** What the runtime does around the request. */
  readonly role?: "saves" | "revises" | "notes" | "handsOff" | "continues";
  /** The field of the Server's capabilities without which it fails, and what the model should then do. */
  readonly capability?: string;
  readonly withoutModel?: string;
  /** The properties, at any depth, whose objects are shown as JSON in a string. */
  readonly jsonText?: readonly string[];
  /** The JSON Schema that the model is shown. */
  readonly shown: {
    readonly type: "object";
    readonly properties: { readonly [name: string]: JsonObject };
    readonly required?: readonly string[];
  };
  /** The first whose `when` holds is made; the last has no `when`. A tool that works on this machine has none. */
  readonly calls: readonly Call[];
}

/** The operations that the runtime calls by itself, not for a tool. */
export interface Routes {
  readonly recall: Route;
  readonly capture: Route;
  readonly flush?: Route;
  /** These two need no token, and every Server has them. */
  readonly live?: Route;
  readonly ready?: Route;
  readonly capabilities?: Route;
  readonly stats?: Route;
  /** Present when the Server owns Scopes. Without it, a derived id is sent as it is. */
  readonly scopes?: {
    readonly resolve: Route;
    readonly create: Route;
    readonly bind: Route;
    readonly read?: Route;
    /** `resolve` takes `allow_default`. Otherwise an unbound key silently gives the Default Scope. */
    readonly canRefuseDefault: boolean;
  };
}

type ReplyValue =
  | ("items" | "more" | "id" | "revision" | "kind" | "text" | "score" | "distance" | "state" | "savedAt")
  | ("nextStep" | "claims" | "sources" | "tags" | "stateVersion" | "citation" | "holder" | "target" | "reason");

/** A request that the runtime fills by itself, as the policy describes it under `lookups` or `actions`. */
export interface Lookup extends Pick<Call, keyof Route | "hasBody" | "fields"> {
  /** Where each value lies. With `items`, all but `more` lie in each item. */
  readonly reply: { readonly [name in ReplyValue]?: readonly string[] };
}

export type LookupName =
  | ("hybridSearch" | "wordSearch" | "plainSearch" | "pinned" | "constraints" | "handoff" | "entries" | "entryState")
  | ("nearSearch" | "experiences" | "experienceAt" | "candidates" | "approve" | "reject")
  | ("current" | "handoffs" | "handoffAt" | "source" | "commitHandoff" | "closeHandoff")
  | ("allEntries" | "entryAt" | "dates" | "sources" | "tags" | "add" | "edit" | "forget" | "restore" | "setTags");

export interface Setting<T> {
  /** Environment variables, first one set wins. A name that ends in `_SECONDS` holds seconds. */
  readonly env: readonly string[];
  readonly default: T;
}

export interface NumberSetting extends Setting<number> {
  readonly min: number;
  readonly max: number;
}

export interface SettingRules {
  readonly baseUrl: Setting<string>;
  readonly allowInsecureHttp: Setting<boolean>;
  readonly authorization: Setting<string>;
  readonly scopeId: Setting<string>;
  readonly capturePrompts: Setting<boolean>;
  readonly learn: Setting<boolean>;
  readonly flushOnCapture: Setting<boolean>;
  readonly notices: Setting<boolean>;
  readonly requestTimeoutMs: NumberSetting;
  readonly httpBudgetMs: NumberSetting;
  readonly modelTimeoutMs: NumberSetting;
  readonly recallMode: Setting<string>;
  readonly maxBytes: NumberSetting;
  readonly briefBytes: NumberSetting;
  readonly flushMaxCalls: NumberSetting;
}

export interface Plan {
  /** A digest of the plan and the runtime: it tells which build a host has loaded. */
  readonly build: string;
  readonly contractVersion: string;
  /** Sent with every request. */
  readonly headers: { readonly [name: string]: string };
  readonly routes: Routes;
  /** Those that the contract can serve. The policy's schema says what each is for. */
  readonly lookups: { readonly [name in LookupName]?: Lookup };
  /** The contract's limits on a recall query and a captured prompt, in code points. */
  readonly limits: { readonly query: number; readonly capture: number };
  readonly tools: readonly Tool[];
  readonly schemas: { readonly [name: string]: Schema };
  /** Joined to the host's system prompt. */
  readonly guidance: string;
  /** Memory stays off in a project until `pcgen enable` is run there. */
  readonly optIn: boolean;
  readonly settings: { readonly [host in "opencode" | "claude-code" | "pi" | "codex" | "gemini-cli"]: SettingRules };
  readonly advisor: AdvisorRules;
  /** What `pcgen setup` was told. Consent to plain HTTP covers this URL only. */
  readonly saved: { readonly serverUrl?: string; readonly allowInsecureHttp?: boolean };
}
